// What holds for everybody: the notice, maintenance and the forbidden words. And the bans, and the log.
/** @import { Operator } from "./operator.js" */
import { icon } from "../art/icons.js";
import { button, select, toggle } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { lineForm, rowList, section } from "./parts.js";
import { nameButton } from "./player_file.js";
import { actText, banText, durations, timeText } from "./words.js";

const MAX_NOTICE = 280;
/** In one request. */
const MAX_WORDS = 64;

/** @param {Operator} operator @param {AbortSignal} signal */
export function rulingsPage(operator, signal) {
  const [notice, maintenance, words, bans, log] = [h("div"), h("div"), h("div", "guards words"), h("div"), h("div")];
  const terms = { seconds: /** @type {number | null} */ (86400) };
  let drawn = 0;
  operator.keepFresh(async () => {
    const [now, rulings] = [await operator.ask("admin_overview", {}), await operator.ask("admin_rulings", {})];
    if (!now || !rulings) return;
    const takeDown = button(t("console.takeDown"), () => operator.act({ act: "notice", text: "" }));
    paint(notice, now.notice, () => now.notice && rowList([{ about: h("bdi", "", now.notice), actions: takeDown }]));
    // A switch shows what was pressed, even if that was refused, so it is drawn afresh each time.
    paint(maintenance, drawn++, () => {
      const node = toggle(
        t("console.maintenance"),
        now.maintenance,
        (on) => operator.act({ act: "maintenance", on }),
        t("console.maintenanceHelp"),
      );
      node.querySelector("input")?.setAttribute("data-key", "maintenance");
      return node;
    });
    paint(words, rulings.words, () => rulings.words.map((word) => wordButton(operator, word)));
    paint(bans, rulings.bans, () =>
      rowList(rulings.bans.map((person) => ({ about: nameButton(operator, person), note: banText(person.ban) }))),
    );
    paint(log, rulings.log, () =>
      rowList(
        rulings.log.map((act) => ({
          about: actText(act),
          note: inRow([timeText(act.at), t(act.by === "console" ? "console.title" : "console.command")]),
        })),
      ),
    );
  }, signal);

  const lasting = select(t("console.for"), durations(), terms.seconds, (seconds) => Object.assign(terms, { seconds }));
  const post = lineForm(
    t("console.noticeHelp"),
    MAX_NOTICE,
    t("console.post"),
    (text) => operator.act({ act: "notice", text, ...terms }),
    lasting,
  );
  /** @param {string} text */
  const forbid = async (text) => {
    const typed = text.split(/[,،;]/).filter((word) => word.trim());
    while (typed.length)
      if (!(await operator.act({ act: "words", add: typed.splice(0, MAX_WORDS).map((word) => word.trim()) })))
        return false;
    return true;
  };
  return [
    h(
      "div",
      "column",
      section(t("console.notice"), notice, post, maintenance),
      section(t("console.words"), lineForm(t("console.wordsHelp"), 8000, t("console.forbid"), forbid), words),
      section(t("console.bans"), bans),
    ),
    h("div", "column", section(t("console.log"), log)),
  ];
}

/** @param {Operator} operator @param {string} word */
const wordButton = (operator, word) =>
  button([h("bdi", "", word), icon("close")], () => operator.act({ act: "words", remove: [word] }), {
    "aria-label": t("console.allow", { word }),
    "data-key": word,
  });
