// How a deal and a game ended, in words.
/** @import { SheetRow, Snapshot } from "../net/types.js" */
import { has, t } from "../core/i18n.js";
import { partners } from "../core/wording.js";

/** @param {SheetRow} score @param {number} team */
const count = (score, team) => score.cards[team] + score.declarations[team] + score.belote[team];

/** @param {SheetRow} score @param {string} item */
const lineOf = (score, item) => score.lines.find((line) => line.item === item);

/** @param {SheetRow} score */
export const headline = (score) => t(`outcome.${score.capot === null ? score.outcome : "capot"}`);

/** Why the contract was made or not. @param {SheetRow} score @param {boolean} [last] Whether the game ended with this deal. */
export function explanation(score, last = false) {
  const key = score.why === "equal" ? tieKey(score, last) : `explain.why.${score.why}`;
  // An older hub gives no reason, and a newer one may give another.
  if (!has(key)) return "";
  const team = (score.taker ?? 0) % 2;
  const why = t(key, { takers: count(score, team), defenders: count(score, 1 - team), bid: score.value ?? 0 });
  const belote = lineOf(score, "belote")?.points;
  const lost = belote?.some((points, team) => points < score.belote[team]);
  return lost ? `${why} ${t("explain.beloteLost")}` : why;
}

/** @param {SheetRow} score @param {boolean} last */
function tieKey(score, last) {
  if (score.outcome !== "litige") return `explain.tie.${score.outcome}`;
  if (!lineOf(score, "held")) return "explain.lastDealTie";
  return last ? "explain.lapsed" : "explain.tie.litige";
}

/** @param {Snapshot} state */
export function gameOutcome(state) {
  const [ours, theirs] = state.totals;
  if (state.winner === null) return t(ours === theirs && ours > 0 ? "over.draw" : "over.abandoned");
  if (state.seat === null) return t("over.winners", { team: partners(state, state.winner) });
  return t(state.seat % 2 === state.winner ? "over.won" : "over.lost");
}
