// The pages that the projector shows in turn.
/** @import { Child } from "../core/dom.js" */
/** @import { Roster } from "./roster.js" */
import { h } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { entryNumber, winsText } from "./roster.js";
import { entrantNotes, podium } from "./standings.js";
import { cardParts, tableCard } from "./tables.js";

/** `inputs` is all that it draws. @typedef {{title: string, inputs: unknown, build: () => Child}} Slide */

const TABLES_TO_A_COLUMN = 4;
const ROWS_TO_A_COLUMN = 8;
/** About how many letters of a name fit on one line, in the widest of the usual fonts. */
const ROOM = { beside: 13, alone: 26, atTable: 18 };

/** Marks of direction take no room. @param {string[]} names @param {number} room */
const fit = (names, room) => names.every((name) => name.replace(/\p{Cf}/gu, "").length <= room);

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
  const names = rows.map((row) => roster.entrant(row.entrant));
  const lines = rows.map((row, n) => [
    num(entryNumber(row.entrant)),
    names[n],
    !roster.isComplete(row) && entrantNotes(roster, row),
  ]);
  const short = fit(names, roster.melee && rows.length > ROWS_TO_A_COLUMN ? ROOM.beside : ROOM.alone);
  return (lines.length > 0 ? pages(lines, ROWS_TO_A_COLUMN * (roster.melee ? 2 : 1)) : [[]]).map((page) => ({
    title,
    inputs: [page, short],
    build: () =>
      h(
        "ul",
        short ? "entered" : "entered long-names",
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
  const teams = cards.flatMap((card) => card.teams);
  const [columns, large] = [
    fit(teams, ROOM.atTable) ? 2 : 1,
    cards.length < TABLES_TO_A_COLUMN && fit(teams, ROOM.alone),
  ];
  return pages(cards, columns * TABLES_TO_A_COLUMN).map((page) => ({
    title: t("contest.tables"),
    inputs: [page, resting, large],
    build: () => [
      h(
        "ul",
        large ? "round-tables large" : "round-tables",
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
  const names = lines.map(({ cells }) => cells[1]);
  const short = fit(names, lines.length > ROWS_TO_A_COLUMN ? ROOM.beside : ROOM.alone);
  /** @param {typeof lines} rows */
  const column = (rows) =>
    h(
      "table",
      short ? "ranks" : "ranks long-names",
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
            cells.map((text) => h("td", "", h("span", "", text))),
          ),
        ),
      ),
    );
  return pages(lines, 2 * ROWS_TO_A_COLUMN).map((page) => ({
    title: t(roster.contest.phase === "over" ? "contest.results" : "contest.standings"),
    inputs: [page, amended.size, short],
    build: () => [
      h("div", "rank-columns", pages(page, ROWS_TO_A_COLUMN).map(column)),
      amended.size > 0 && h("small", "", t("projector.amended")),
    ],
  }));
}
