// The pages that the projector shows in turn.
/** @import { Child } from "../core/dom.js" */
/** @import { Roster } from "./roster.js" */
import { h } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { entryNumber, winsText } from "./roster.js";
import { entrantNotes, podium } from "./standings.js";
import { cardParts, tableCard } from "./tables.js";

/** `inputs` is all that it draws. @typedef {{title: string, inputs: unknown, build: () => Child}} Slide */

const TABLES_TO_A_PAGE = 8;
const ROWS_TO_A_COLUMN = 8;

/** Pages that are as even as can be. @template T @param {T[]} items @param {number} most */
function pages(items, most) {
  const count = Math.ceil(items.length / most);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, n) => items.slice(n * size, (n + 1) * size));
}

/** @param {Roster} roster @returns {Slide[]} */
export function slides(roster) {
  const { phase } = roster.contest;
  if (phase === "entering") return entrySlides(roster);
  const standings = roster.hasResults ? standingSlides(roster) : [];
  if (phase === "playing") return [...tableSlides(roster), ...standings];
  if (phase === "between") return standings;
  const first = roster.ranking.slice(0, 3);
  return [{ title: t("contest.results"), inputs: first, build: () => podium(roster) }, ...standings];
}

/** @param {Roster} roster @returns {Slide[]} */
function entrySlides(roster) {
  const rows = roster.entries.filter(({ withdrawn }) => !withdrawn);
  const title = t("contest.entries", { count: rows.length });
  const lines = rows.map((row) => [
    num(entryNumber(row.entrant)),
    roster.entrant(row.entrant),
    !roster.isComplete(row) && entrantNotes(roster, row),
  ]);
  return (lines.length > 0 ? pages(lines, ROWS_TO_A_COLUMN * (roster.melee ? 2 : 1)) : [[]]).map((page) => ({
    title,
    inputs: page,
    build: () =>
      h(
        "ul",
        "entered",
        page.map(([number, name, note]) =>
          h("li", "", h("i", "", number), h("span", "", name), note && h("small", "", note)),
        ),
      ),
  }));
}

/** @param {Roster} roster @returns {Slide[]} */
function tableSlides(roster) {
  const { tables, bye } = roster.contest;
  const resting = bye && t("contest.bye", { name: roster.entrant(bye) });
  const cards = tables.map((table) => tableCard(roster, table));
  return pages(cards, TABLES_TO_A_PAGE).map((page) => ({
    title: t("contest.tables"),
    inputs: [page, resting],
    build: () => [
      h(
        "ul",
        `round-tables${page.length > 3 ? " two-columns" : ""}`,
        page.map((card) => h("li", "", cardParts(card))),
      ),
      resting && h("p", "bye", resting),
    ],
  }));
}

/** @param {Roster} roster @returns {Slide[]} */
function standingSlides(roster) {
  const amended = roster.amended();
  const lines = roster.ranking.map(({ rank, entrant, wins, points, withdrawn }) => ({
    cells: [num(rank), roster.entrant(entrant) + (amended.has(entrant) ? " *" : ""), winsText(wins), num(points)],
    withdrawn,
  }));
  const heads = ["", t(roster.melee ? "contest.player" : "contest.pair"), t("contest.wins"), t("contest.points")];
  /** @param {typeof lines} rows */
  const column = (rows) =>
    h(
      "table",
      "ranks",
      h(
        "thead",
        "",
        h(
          "tr",
          "",
          heads.map((text) => h(text ? "th" : "td", "", text)),
        ),
      ),
      h(
        "tbody",
        "",
        rows.map(({ cells, withdrawn }) =>
          h(
            "tr",
            withdrawn ? "withdrawn" : "",
            cells.map((text) => h("td", "", text)),
          ),
        ),
      ),
    );
  return pages(lines, 2 * ROWS_TO_A_COLUMN).map((page) => ({
    title: t(roster.contest.phase === "over" ? "contest.results" : "contest.standings"),
    inputs: [page, amended.size],
    build: () => [
      h("div", "rank-columns", pages(page, ROWS_TO_A_COLUMN).map(column)),
      amended.size > 0 && h("small", "", t("projector.amended")),
    ],
  }));
}
