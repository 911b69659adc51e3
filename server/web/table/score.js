// A deal's score and the game's sheet, in tables. Every figure is the hub's, or a difference of two.
/** @import { Scoreboard, Seating } from "../core/types.js" */
/** @import { ScoreLine, SheetRow } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { has, inRow, num, signed, t } from "../core/i18n.js";
import { lengthLabel, teamName, teamOrder } from "../core/wording.js";
import { contractLabel, doubledText, timesText } from "./bid_words.js";
import { headline } from "./verdict.js";

/** These lines adjust the ones above them, so they have a sign. */
const ADJUSTMENTS = ["double", "held", "collected", "rounding"];

/** A deal that was thrown in does not count. @param {SheetRow[]} sheet */
export const dealsPlayed = (sheet) => sheet.filter(({ outcome }) => outcome !== "passed").length;

/** "Us" or "Them". A spectator sees the partners' faces, since two names do not fit. @param {Seating} state @param {number} team */
export function teamLabel(state, team) {
  const name = teamName(state, team);
  if (state.seat !== null) return h("span", "", name);
  const faces = [team, team + 2].map((seat) => avatar(state.seats[seat]));
  return h("span", { class: "pair", title: name }, faces, h("span", "unseen", name));
}

/** @param {Seating} state */
const teamHeads = (state) =>
  teamOrder(state).map((team, i) => h("th", { scope: "col", class: `side-${i}` }, teamLabel(state, team)));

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

/** Where the deals are counted, they have the numbers that the table gave them. @param {Scoreboard} state @param {SheetRow} score */
export function rowNumber({ options, sheet }, score) {
  const rows = sheet.filter(({ number }) => number <= score.number);
  if (!options.deals) return num(rows.length);
  return score.outcome === "passed" ? "–" : num(dealsPlayed(rows));
}

/**
 * @param {Scoreboard} state
 * @param {{seatingOf?: (score: SheetRow) => Seating, lookBack?: (score: SheetRow) => void}} [extras]
 *   Who sat where in a deal, and what pressing a played deal does.
 */
export function scoreSheet(state, { seatingOf = () => state, lookBack } = {}) {
  if (state.sheet.length === 0) return h("p", "", t("score.empty"));
  const order = teamOrder(state);
  /** @param {SheetRow} score */
  const story = (score) => {
    const words = [
      contractLabel(seatingOf(score), score),
      h("small", "", inRow([headline(score), score.held > 0 && t("tag.held", { points: score.held })])),
    ];
    if (!lookBack || score.outcome === "passed") return words;
    const props = { class: "opens-deal", "data-key": `deal${score.number}` };
    return button([...words, h("small", "link", t("table.lookBack"))], () => lookBack(score), props);
  };
  const rows = state.sheet.map((score) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, rowNumber(state, score)),
      h("td", "what", story(score)),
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
