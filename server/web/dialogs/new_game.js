/** @import { App } from "../core/app.js" */
/** @import { Options } from "../core/games.js" */
/** @import { GameOptions, RoomSettings } from "../net/types.js" */
import { chooseOptions, chosenOptions } from "../choosing/chosen.js";
import { RulesForm } from "../choosing/rules_form.js";
import { choice, dialog, field, primary, select, toggle } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { everyOption, withoutDefaults } from "../core/games.js";
import { t } from "../core/i18n.js";
import { levelChoices } from "../core/wording.js";
import { requestKey } from "../net/client.js";
import { plannedRanking } from "../seating/ranked.js";

/** @typedef {{options: Options, settings: RoomSettings, sit: boolean}} Plan */

const PUBLIC_CLOCK = 30;
const SIGNALS = /** @type {const} */ (["direct", "indirect", "none"]);

/** A hub of the first release refuses a setting that it does not know. @param {Partial<RoomSettings>} settings */
const withoutUsualSignals = ({ signals, ...others }) => (signals === "direct" ? others : { ...others, signals });

/** Starts a game with bots, with the chosen options. @param {App} app */
export function playSolo(app) {
  const { bots, signals } = app.prefs.get("settings");
  const settings = withoutUsualSignals({ bots, signals });
  return app.enter("solo", { options: withoutDefaults(chosenOptions(app.prefs)), settings, key: requestKey() });
}

/** @param {App} app */
export const soloDialog = (app) => planDialog(app, "solo", remembered(app), () => playSolo(app));

/** @param {App} app */
export const friendsDialog = (app) =>
  planDialog(app, "friends", remembered(app), (plan) => openTableForFriends(app, plan));

/** @param {App} app @param {Plan} [plan] By default the last table's. */
export const openTableForFriends = (app, { options, settings, sit } = remembered(app)) =>
  app.enter("create", {
    options: withoutDefaults(options),
    settings: withoutUsualSignals(settings),
    sit,
    key: requestKey(),
  });

/** `configure` is a patch, so it is sent every option. @param {App} app @param {{options: GameOptions, settings: RoomSettings}} room */
export function changeDialog(app, { options, settings }) {
  const plan = { options: everyOption(options), settings: structuredClone(settings), sit: true };
  planDialog(app, "change", plan, () => app.send("configure", plan));
}

/** The last table's plan, but always private: a table is public only by a choice made for it. @param {App} app @returns {Plan} */
const remembered = ({ prefs }) =>
  structuredClone({
    options: chosenOptions(prefs),
    settings: { ...prefs.get("settings"), visibility: "private" },
    sit: true,
  });

/** Keeps a plan for the next table, without the clock that being public forced on it. @param {App} app @param {Plan} plan */
function remember({ prefs }, { options, settings }) {
  const clock = settings.visibility === "public" ? prefs.get("settings").clock : settings.clock;
  chooseOptions(prefs, options);
  prefs.set("settings", { ...settings, clock, visibility: "private" });
}

/** @param {App} app @param {"solo" | "friends" | "change"} purpose @param {Plan} plan @param {(plan: Plan) => unknown} proceed */
function planDialog(app, purpose, plan, proceed) {
  const { settings } = plan;
  const ranking = h("small", { class: "ranking-note", role: "status" });
  const drawRanking = () => {
    const text = plannedRanking(rules.options, settings, purpose === "solo");
    paint(ranking, text, () => text);
  };
  const rules = new RulesForm(app.prefs, plan.options, drawRanking);
  const extraFields = h("div");
  const drawExtraFields = () =>
    extraFields.replaceChildren(
      ...(purpose === "solo" ? botFields(settings) : tableFields(plan, purpose)),
      signalsField(settings),
    );
  drawExtraFields();
  drawRanking();

  /** @param {boolean} listed */
  const setListed = (listed) => {
    settings.visibility = listed ? "public" : "private";
    // A public table must have a clock.
    if (listed) settings.clock ||= PUBLIC_CLOCK;
    drawExtraFields();
  };
  const submit = () => {
    plan.options = rules.options;
    remember(app, plan);
    node.close();
    proceed(plan);
  };
  const bots = settings.bots.slice(1);
  const node = dialog(
    t(`plan.title.${purpose}`),
    rules.node,
    choice(t("plan.bots"), levelChoices(), new Set(bots).size === 1 ? bots[0] : "", (level) => {
      settings.bots.fill(level);
      drawExtraFields();
    }),
    purpose !== "solo" && toggle(t("plan.public"), settings.visibility === "public", setListed, t("plan.publicHelp")),
    h("details", "more-options", h("summary", "", t("plan.more")), extraFields),
    h("div", "actions", ranking, primary(t(`plan.submit.${purpose}`), submit)),
  );
  node.classList.add("plan");
  node.addEventListener("change", drawRanking);
}

/** @param {RoomSettings} settings */
const botFields = ({ bots }) =>
  [2, 3, 1].map((seat) => {
    const label = t(`plan.bot.${seat}`);
    return field(
      label,
      select(label, levelChoices(), bots[seat], (level) => bots.splice(seat, 1, level)),
    );
  });

/** @param {RoomSettings} settings */
function signalsField(settings) {
  const kinds = SIGNALS.map((kind) => /** @type {[typeof kind, string]} */ ([kind, t(`signals.name.${kind}`)]));
  const help = h("small", "", t(`signals.about.${settings.signals ?? "direct"}`));
  const chooser = select(t("signals.title"), kinds, settings.signals, (signals) => {
    settings.signals = signals;
    help.textContent = t(`signals.about.${signals}`);
  });
  return h("label", "field short-choices", h("span", "", t("signals.title"), help), chooser);
}

/** @param {Plan} plan @param {string} purpose */
function tableFields(plan, purpose) {
  const { settings } = plan;
  /** @type {[number, string][]} */
  const clocks = [...new Set([0, 15, 30, 60, 120, settings.clock])].map((seconds) => [
    seconds,
    seconds ? t("plan.seconds", { seconds }) : t("plan.noClock"),
  ]);
  const clock = select(t("plan.clock"), clocks, settings.clock, (clock) => Object.assign(settings, { clock }));
  clock.options[0].disabled = settings.visibility === "public";
  const fields = [
    field(t("plan.clock"), clock),
    toggle(t("plan.coach"), settings.coach, (coach) => Object.assign(settings, { coach }), t("plan.coachHelp")),
    toggle(t("plan.spectators"), settings.spectators, (spectators) => Object.assign(settings, { spectators })),
  ];
  if (purpose === "friends") fields.push(toggle(t("plan.stand"), !plan.sit, (on) => Object.assign(plan, { sit: !on })));
  return fields;
}
