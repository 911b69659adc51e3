// A deal's score and the game's sheet, in tables and in words. Every figure is the hub's, or a difference of two.
/** @import { Scoreboard, Seating } from "../core/types.js" */
/** @import { SheetRow, Snapshot } from "../net/types.js" */
import { suitSign } from "../art/suits.js";
import { h } from "../core/dom.js";
import { inRow, num, signed, t } from "../core/i18n.js";
import { nameAt, partners, teamName, teamOrder } from "../core/wording.js";

/** @param {SheetRow} score @param {number} team */
const count = (score, team) => score.cards[team] + score.declarations[team] + score.belote[team];

/** @param {SheetRow} score */
const outcomeKey = (score) => (score.capot === null ? score.outcome : "capot");

/** @param {SheetRow} score */
export const headline = (score) => t(`outcome.${outcomeKey(score)}`);

/** @param {SheetRow} score @param {boolean} [last] Whether the game ended with this deal. */
export function explanation(score, last = false) {
  const team = (score.taker ?? 0) % 2;
  const sweepers = score.capot === team ? "explain.capot" : "explain.capotAgainst";
  const counts = { takers: count(score, team), defenders: count(score, 1 - team) };
  if (last && score.outcome === "litige") return t("explain.lapsed", counts);
  return t(score.capot === null ? `explain.outcome.${score.outcome}` : sweepers, counts);
}

/** @param {Snapshot} state */
export function gameOutcome(state) {
  if (state.winner === null) return t("over.abandoned");
  if (state.seat === null) return t("over.winners", { team: partners(state, state.winner) });
  return t(state.seat % 2 === state.winner ? "over.won" : "over.lost");
}

/** @param {Seating} state @param {SheetRow} score */
export const contractLabel = (state, { trump, taker }) =>
  trump &&
  taker !== null &&
  h(
    "span",
    "contract",
    h("span", { role: "img", "aria-label": t(`suit.${trump}`) }, suitSign(trump)),
    nameAt(state, taker),
  );

/** @param {Seating} state */
const teamHeads = (state) =>
  teamOrder(state).map((team, i) => h("th", { scope: "col", class: `side-${i}` }, teamName(state, team)));

/** The rows above the deal's total add up to it. @param {Seating} state @param {SheetRow} score */
export function scoreTable(state, score) {
  /** @param {string} label @param {(team: number) => number} value @param {string} [kind] */
  const row = (label, value, kind = "part") => {
    const values = teamOrder(state).map(value);
    if (kind === "change" && !values.some(Boolean)) return null;
    /** @param {number} points */
    const text = (points) => (points || kind.includes("total") ? (kind === "change" ? signed : num)(points) : "–");
    return h(
      "tr",
      kind,
      h("th", { scope: "row" }, label),
      values.map((points) => h("td", "", text(points))),
    );
  };
  const moved = t(score.outcome === "litige" ? "score.held" : "score.changedHands");
  return h(
    "table",
    "score-table",
    h("thead", "", h("tr", "", h("td"), teamHeads(state))),
    h(
      "tbody",
      "",
      row(t("score.cards"), (team) => score.cards[team] - score.last_trick[team]),
      row(t(score.capot === null ? "table.lastTrick" : "score.capotBonus"), (team) => score.last_trick[team]),
      row(t("plan.declarations"), (team) => score.declarations[team]),
      row(t("score.belote"), (team) => score.belote[team]),
      row(moved, (team) => score.scored[team] - score.collected[team] - count(score, team), "change"),
      row(t("score.collected"), (team) => score.collected[team], "change"),
      row(t("score.deal"), (team) => score.scored[team], "total"),
      row(t("score.game"), (team) => score.totals[team], "game-total"),
    ),
  );
}

/** @param {Scoreboard} state @param {(score: SheetRow) => Seating} [seatingOf] Who sat where in a deal. */
export function scoreSheet(state, seatingOf = () => state) {
  if (state.sheet.length === 0) return h("p", "", t("score.empty"));
  const order = teamOrder(state);
  const rows = state.sheet.map((score, i) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, num(i + 1)),
      h(
        "td",
        "what",
        contractLabel(seatingOf(score), score),
        h("small", "", inRow([headline(score), score.held > 0 && t("tag.held", { points: score.held })])),
      ),
      order.map((team) => h("td", "", num(score.scored[team]))),
    ),
  );
  const heads = [t("score.number"), t("seat.taker")].map((label) => h("th", { scope: "col", class: "what" }, label));
  const total = h(
    "th",
    { scope: "row", colspan: 2 },
    t("score.game"),
    h("small", "", t("tag.target", { target: state.options.target })),
  );
  return h(
    "table",
    "score-table sheet",
    h("thead", "", h("tr", "", heads, teamHeads(state))),
    h(
      "tbody",
      "",
      rows,
      h(
        "tr",
        "total",
        total,
        order.map((team) => h("td", "", num(state.totals[team]))),
      ),
    ),
  );
}
