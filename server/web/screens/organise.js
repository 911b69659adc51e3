// Making a contest. The defaults are a club's, so a name is all that it needs.
/** @import { Screen } from "../core/app.js" */
/** @import { Options } from "../core/games.js" */
import { chosenOptions } from "../choosing/chosen.js";
import { houseRuleFields } from "../choosing/fields.js";
import { gamePicker } from "../choosing/game_picker.js";
import { countField, MAX_ROUNDS, MAX_TITLE, rareFields, USUAL_FORMAT } from "../contest/format_fields.js";
import { contestRow, createContest } from "../contest/own_contests.js";
import { choice, field, pageHeader } from "../core/controls.js";
import { h } from "../core/dom.js";
import { mainGame, withoutDefaults } from "../core/games.js";
import { t } from "../core/i18n.js";
import { PRESETS, RANGES } from "../core/rules.js";
import { nameField } from "../dialogs/settings.js";

/** In clubs a contest of Belote is played without declarations. @param {string} game @returns {Options} */
const usualOptions = (game) => ({ ...PRESETS[game === "belote" ? "concours" : game] });

/** @type {Screen} */
export default function organiseScreen(app, signal) {
  const format = { ...USUAL_FORMAT };
  let [game, deals] = [mainGame(chosenOptions(app.prefs)), PRESETS.concours.deals];
  let options = usualOptions(game);
  const day = new Date().toLocaleDateString(document.documentElement.lang, { weekday: "long" });
  const name = h("input", { type: "text", dir: "auto", required: true, maxlength: MAX_TITLE });
  name.value = t("format.usualName", { day });
  const [houseRules, aboutEntry, earlier] = [h("div"), h("small", "about-entry"), h("section", "listings")];

  /** @param {string} chosen */
  const chooseGame = (chosen) => {
    [game, options] = [chosen, usualOptions(chosen)];
    houseRules.replaceChildren(...houseRuleFields(options, (changes) => Object.assign(options, changes)));
  };
  /** @param {typeof format.entry} entry */
  const chooseEntry = (entry) => {
    format.entry = entry;
    aboutEntry.textContent = t(`contest.about.${entry}`);
    form.classList.toggle("melee", entry === "melee");
  };
  const submit = h("button", "button primary", t("format.create"));
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    name.value = name.value.trim();
    if (!name.reportValidity()) return;
    submit.disabled = true;
    await createContest(app, { name: name.value, options: withoutDefaults({ ...options, deals }), format });
    submit.disabled = false;
  };
  /** @type {[typeof format.entry, string][]} */
  const entries = [
    ["pairs", t("contest.entry.pairs")],
    ["melee", t("contest.entry.melee")],
  ];
  const form = h(
    "form",
    { class: "paper contest-form", onsubmit },
    field(t("format.title"), name),
    // Players are told who corrected a result.
    !app.prefs.get("name") && nameField(app),
    gamePicker("contest", game, chooseGame),
    choice(t("format.entry"), entries, format.entry, chooseEntry),
    aboutEntry,
    countField(t("format.rounds"), 1, MAX_ROUNDS, format.rounds, (rounds) => Object.assign(format, { rounds })),
    countField(t("format.deals"), 1, RANGES.deals[1], deals, (count) => {
      deals = count;
    }),
    h("details", "", h("summary", "", t("plan.more")), rareFields(format)),
    h("details", "", h("summary", "", t("plan.houseRules")), houseRules),
    h("div", "actions", submit),
  );
  chooseGame(game);
  chooseEntry(format.entry);
  app.client
    .ask("contests", {}, () => !signal.aborted)
    .then(
      ({ contests }) => {
        const rows = contests.map((contest) => contestRow(app, contest));
        if (rows.length > 0) earlier.append(h("h2", "", t("format.earlier")), ...rows);
      },
      () => {},
    );
  return h("div", "page contest narrow", pageHeader(app, t("home.organise")), form, earlier);
}
