/** @import { App } from "../core/app.js" */
/** @import { GameOptions, RoomSettings } from "../net/types.js" */
import { choice, dialog, field, primary, select, toggle } from "../core/controls.js";
import { h } from "../core/dom.js";
import { everyOption } from "../core/games.js";
import { num, t } from "../core/i18n.js";
import { CHOICES, RANKED_TARGETS } from "../core/rules.js";
import { levelChoices } from "../core/wording.js";
import { requestKey } from "../net/client.js";

/** @typedef {{options: GameOptions, settings: RoomSettings, sit: boolean}} Plan */

const SHORT_TARGET = 500;
const PUBLIC_CLOCK = 30;

/** Starts a game with bots, by default with the last game's options. @param {App} app */
export function playSolo(app) {
  const settings = { bots: app.prefs.get("settings").bots };
  return app.enter("solo", { options: app.prefs.get("options"), settings, key: requestKey() });
}

/** @param {App} app */
export const soloDialog = (app) => planDialog(app, "solo", remembered(app), () => playSolo(app));

/** @param {App} app */
export const friendsDialog = (app) =>
  planDialog(app, "friends", remembered(app), (plan) => app.enter("create", { ...plan, key: requestKey() }));

/** @param {App} app @param {{options: GameOptions, settings: RoomSettings}} room */
export function changeDialog(app, { options, settings }) {
  const plan = structuredClone({ options, settings, sit: true });
  planDialog(app, "change", plan, () => app.send("configure", plan));
}

/** The last table's plan, but always private: a table is public only by a choice made for it. @param {App} app @returns {Plan} */
const remembered = ({ prefs }) =>
  structuredClone({
    options: prefs.get("options"),
    settings: { ...prefs.get("settings"), visibility: "private" },
    sit: true,
  });

/** Keeps a plan for the next table, without the clock that being public forced on it. @param {App} app @param {Plan} plan */
function remember({ prefs }, { options, settings }) {
  const clock = settings.visibility === "public" ? prefs.get("settings").clock : settings.clock;
  prefs.set("options", everyOption(options));
  prefs.set("settings", { ...settings, clock, visibility: "private" });
}

/** @param {App} app @param {"solo" | "friends" | "change"} purpose @param {Plan} plan @param {(plan: Plan) => unknown} proceed */
function planDialog(app, purpose, plan, proceed) {
  const { options, settings } = plan;
  /** @type {[number, string][]} */
  const targets = [...new Set([SHORT_TARGET, ...RANKED_TARGETS, options.target])].map((target) => [
    target,
    num(target),
  ]);
  /** @type {[string | number, string][]} */
  const ties = CHOICES.tie.map((tie) => [tie, t(`tie.${tie}`)]);
  const extraFields = h("div");
  const drawExtraFields = () =>
    extraFields.replaceChildren(...(purpose === "solo" ? botFields(settings) : tableFields(plan, purpose)));
  drawExtraFields();

  /** @param {boolean} listed */
  const setListed = (listed) => {
    settings.visibility = listed ? "public" : "private";
    // A public table must have a clock.
    if (listed) settings.clock ||= PUBLIC_CLOCK;
    drawExtraFields();
  };
  const submit = () => {
    remember(app, plan);
    node.close();
    proceed(plan);
  };
  const bots = settings.bots.slice(1);
  const node = dialog(
    t(`plan.title.${purpose}`),
    choice(t("plan.target"), targets, options.target, (target) => Object.assign(options, { target })),
    choice(t("plan.bots"), levelChoices(), new Set(bots).size === 1 ? bots[0] : "", (level) => {
      settings.bots.fill(level);
      drawExtraFields();
    }),
    toggle(
      t("plan.declarations"),
      options.declarations,
      (declarations) => Object.assign(options, { declarations }),
      t("plan.declarationsHelp"),
    ),
    purpose !== "solo" && toggle(t("plan.public"), settings.visibility === "public", setListed, t("plan.publicHelp")),
    h(
      "details",
      "",
      h("summary", "", t("plan.more")),
      extraFields,
      field(
        t("plan.tie"),
        select(t("plan.tie"), ties, options.tie, (tie) => Object.assign(options, { tie })),
      ),
      toggle(
        t("plan.undertrump"),
        options.undertrump,
        (undertrump) => Object.assign(options, { undertrump }),
        t("plan.undertrumpHelp"),
      ),
    ),
    h("div", "actions", primary(t(`plan.submit.${purpose}`), submit)),
  );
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
