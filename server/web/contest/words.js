// A contest's format and progress, and its tables', in words.
/** @import { ContestSummary, ContestTableFacts } from "../net/types.js" */
/** @import { Contest } from "./following.js" */
/** @import { Roster } from "./roster.js" */
import { inRow, list, num, t } from "../core/i18n.js";
import { optionLabels } from "../core/wording.js";
import { contestGame } from "./own_contests.js";

/** @param {Pick<ContestSummary, "options" | "format">} contest */
export const formatText = ({ options, format }) =>
  inRow([
    contestGame(options),
    ...optionLabels(options).slice(1),
    t(format.rounds === 1 ? "contest.oneRound" : "contest.rounds", { count: format.rounds }),
    t(`contest.entry.${format.entry}`),
  ]);

/** As "4:05". @param {number} ms */
export function countdownText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [minutes, left] = [Math.floor(seconds / 60), seconds % 60];
  return `\u2066${num(minutes)}:${num(Math.floor(left / 10))}${num(left % 10)}\u2069`;
}

/** Empty unless a break is running. @param {Contest} contest @param {number} now */
export const breakText = ({ next_round_at: at, round }, now) =>
  at ? t("contest.nextIn", { round: round + 1, time: countdownText(at - now) }) : "";

/** @param {Roster} roster @param {ContestTableFacts} table */
export function tableStatus(roster, table) {
  const { over, deal, paused, ending, stopped, corrected, forfeits, awaited = [], seats } = table;
  if (over) {
    const absent = forfeits && t("contest.neverCame", { name: list(forfeits.map((each) => roster.entrant(each))) });
    const how = absent || t(stopped ? "contest.endedEarly" : "contest.finished");
    return inRow([how, Boolean(corrected) && t("contest.corrected")]);
  }
  return inRow([
    deal ? t("table.dealOf", { number: deal, count: roster.contest.options.deals ?? 0 }) : t("contest.notBegun"),
    Boolean(paused) && t("contest.paused"),
    Boolean(ending) && t("contest.lastDeal"),
    awaited.length > 0 && t("contest.awaited", { name: list(awaited.map((seat) => roster.person(seats[seat]))) }),
  ]);
}

/** @param {Roster} roster @param {Contest["amendments"][number]} change */
export function amendmentText(roster, change) {
  const common = { round: change.round, table: change.table, by: roster.person(change.by) };
  if (change.kind === "substitution") {
    const people = { name: roster.person(change.player), other: roster.person(change.replaces) };
    return t(change.seated ? "contest.substituted" : "contest.toSubstitute", { ...common, ...people });
  }
  const [before, after] = [change.played, change.totals].map((totals) => totals.map(num).join("–"));
  return t("contest.correction", { ...common, before, after });
}
