// A deal's score and the game's sheet, in tables. Every figure is the hub's, or a difference of two.
/** @import { Scoreboard, Seating } from "../core/types.js" */
/** @import { ScoreLine, SheetRow } from "../net/types.js" */
import { h } from "../core/dom.js";
import { has, inRow, num, signed, t } from "../core/i18n.js";
import { lengthLabel, nameLabel, teamName, teamOrder } from "../core/wording.js";
import { contractLabel, doubledText, timesText } from "./bid_words.js";
import { headline } from "./verdict.js";

/** These lines adjust the ones above them, so they have a sign. */
const ADJUSTMENTS = ["double", "held", "collected", "rounding"];

/** A deal that was thrown in does not count. @param {SheetRow[]} sheet */
export const dealsPlayed = (sheet) => sheet.filter(({ outcome }) => outcome !== "passed").length;

/** For a spectator, a line for each partner, cut to the column's width. @param {Seating} state */
function teamHeads(state) {
  /** @param {number} team */
  const names = (team) => [team, team + 2].map((seat) => h("span", "partner", nameLabel(state, state.seats[seat])));
  return teamOrder(state).map((team, i) =>
    h("th", { scope: "col", class: `side-${i}` }, state.seat === null ? names(team) : teamName(state, team)),
  );
}

/** @param {SheetRow} score @param {string} item */
function lineLabel(score, item) {
  if (item === "double") return `${doubledText(score)} ${timesText(score.multiplier ?? 1)}`;
  return has(`score.line.${item}`) ? t(`score.line.${item}`) : item;
}

/** The rows above the deal's total add up to it. @param {Seating} state @param {SheetRow} score */
export function scoreTable(state, score) {
  /** @param {string} label @param {(team: number) => number} value @param {string} [kind] */
  const row = (label, value, kind = "part") => {
    const values = teamOrder(state).map(value);
    /** @param {number} points */
    const text = (points) => (points || kind.includes("total") ? (kind === "change" ? signed : num)(points) : "–");
    return h(
      "tr",
      kind,
      h("th", { scope: "row" }, label),
      values.map((points) => h("td", "", text(points))),
    );
  };
  /** @param {ScoreLine} line */
  const rowsOf = ({ item, points }) => {
    if (item !== "cards")
      return [row(lineLabel(score, item), (team) => points[team], ADJUSTMENTS.includes(item) ? "change" : "part")];
    return [
      row(lineLabel(score, item), (team) => points[team] - score.last_trick[team]),
      row(t(score.capot === null ? "table.lastTrick" : "score.capotBonus"), (team) => score.last_trick[team]),
    ];
  };
  return h(
    "table",
    "score-table",
    h("thead", "", h("tr", "", h("td"), teamHeads(state))),
    h(
      "tbody",
      "",
      // During an upgrade the socket may reach an older hub, which sends no lines.
      (score.lines ?? []).flatMap(rowsOf),
      row(t("score.deal"), (team) => score.scored[team], "total"),
      row(t("score.game"), (team) => score.totals[team], "game-total"),
    ),
  );
}

/** @param {Scoreboard} state @param {(score: SheetRow) => Seating} [seatingOf] Who sat where in a deal. */
export function scoreSheet(state, seatingOf = () => state) {
  if (state.sheet.length === 0) return h("p", "", t("score.empty"));
  const order = teamOrder(state);
  // Where the deals are counted, they have the numbers that the table gave them.
  /** @param {SheetRow} score @param {number} i */
  const numberOf = (score, i) => {
    if (!state.options.deals) return num(i + 1);
    return score.outcome === "passed" ? "–" : num(dealsPlayed(state.sheet.slice(0, i + 1)));
  };
  const rows = state.sheet.map((score, i) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, numberOf(score, i)),
      h(
        "td",
        "what",
        contractLabel(seatingOf(score), score),
        h("small", "", inRow([headline(score), score.held > 0 && t("tag.held", { points: score.held })])),
      ),
      order.map((team) => h("td", "", num(score.scored[team]))),
    ),
  );
  const heads = [h("span", "unseen", t("score.number")), t("score.contract")].map((label) =>
    h("th", { scope: "col", class: "what" }, label),
  );
  const total = h("th", { scope: "row", colspan: 2 }, t("score.game"), h("small", "", lengthLabel(state.options)));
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
