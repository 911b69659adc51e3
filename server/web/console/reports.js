// Players' reports, and finding a player.
/** @import { ActFacts, ReportFacts } from "../net/types.js" */
/** @import { Operator } from "./operator.js" */
import { loading } from "../community/loading.js";
import { button } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { personName } from "../core/wording.js";
import { lineForm, rowList, section } from "./parts.js";
import { nameButton } from "./player_file.js";
import { actText, timeText } from "./words.js";

const ASK_EVERY = 15_000;
/** How many of the reported player's lines are shown before the whole chat is unfolded. */
const QUOTED = 3;

/** @param {Operator} operator @param {AbortSignal} signal */
export function reportsPage(operator, signal) {
  const [list, found] = [h("div", "", loading()), h("div", { role: "status" })];
  let start = 0;
  /** @param {number} from */
  const show = async (from) => {
    start = from;
    const page = await operator.ask("admin_reports", { start });
    const log = (page && (await operator.ask("admin_rulings", {}))?.log) ?? [];
    if (!page || from !== start) return;
    const { reports, next } = page;
    if (start === 0) operator.noteSeen(reports);
    paint(list, [reports, next, log], () => [
      ...(reports.length ? reports.map((report) => reportCard(operator, report, log)) : [rowList([])]),
      h(
        "div",
        "guards",
        start > 0 && button(t("console.latest"), () => show(0)),
        next !== null && button(t("console.older"), () => show(next)),
      ),
    ]);
  };
  /** @param {string} text */
  const find = async (text) => {
    const reply = await operator.ask("admin_find", { text });
    if (reply)
      found.replaceChildren(
        rowList(reply.players.map((file) => ({ about: nameButton(operator, file), note: file.player }))),
      );
  };
  operator.keepFresh(() => show(start), signal);
  every(ASK_EVERY, signal, () => document.hidden || list.querySelector("details[open]") || show(start));
  return [
    h("div", "column", section(t("console.reports"), list)),
    h(
      "div",
      "column",
      section(t("console.find"), lineForm(t("console.findHelp"), 64, t("console.search"), find), found),
    ),
  ];
}

/** @param {Operator} operator @param {ReportFacts} report @param {ActFacts[]} log Newest first. */
function reportCard(operator, { at, reporter, reported, reason, place, lines }, log) {
  const answer = log.find((act) => act.subject === reported.player && act.at >= at);
  /** @param {ReportFacts["lines"][number]} line */
  const row = ({ player, name, text }) =>
    h(
      "li",
      player === reported.player ? "theirs" : "",
      h("b", "", h("bdi", "", personName(name))),
      " ",
      h("bdi", "", text),
    );
  const theirs = lines.filter(({ player }) => player === reported.player).slice(-QUOTED);
  return h(
    "article",
    "report",
    h("h3", "", nameButton(operator, reported)),
    h("small", "", inRow([timeText(at), place?.split(":")[1] ?? false])),
    h("p", "names", t("console.reportedBy"), nameButton(operator, reporter)),
    reason && h("p", { dir: "auto" }, reason),
    h("ul", "quoted", theirs.map(row)),
    answer && h("p", "dealt-with", t("console.sinceThen", { act: actText(answer) })),
    lines.length > theirs.length &&
      h(
        "details",
        "",
        h("summary", "", t("console.wholeChat", { count: lines.length })),
        h("ul", "quoted", lines.map(row)),
      ),
  );
}
