// A card's face, as an SVG of 200 by 288 units. It holds both decks, and the page's styles show one.
import { h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { figure, LIVERIES, sash } from "./courts.js";
import { group, line, oval, pair } from "./pen.js";
import { pip } from "./suits.js";

/** Indices are strokes, so that they are as large and as clear whatever fonts a phone has. @type {Record<string, string>} */
const INDICES = {
  7: "M2 2H30C20 16 14 28 13 44",
  8: oval(16, 11.5, 11.5, 10) + oval(16, 33, 13.5, 11.5),
  9: `${oval(16, 14.5, 13)}M29 14C30 36 22 46 7 43`,
  10: `M-4 6L1 2V44${oval(24, 23, 10.5, 21)}`,
  J: "M12 2H26V31C26 48 4 48 3 33",
  Q: `${oval(16, 22, 14.5, 20.5)}M18 32L32 46`,
  K: "M4 2V44M29 2L5 27M14 19L31 44",
  A: "M1 44L16 2L31 44M7 32H25",
  V: "M1 2L16 44L31 2",
  D: "M3 2V44H11C37 44 37 2 11 2Z",
  R: "M4 44V2H16C33 2 33 24 16 24H4M17 24L30 44",
};

/** The heights of the two outer columns' pips, then of the middle one's. @type {Record<string, number[][]>} */
// biome-ignore format: one rank a line
const PIPS = {
  7: [[52, 144, 236], [98]],
  8: [[52, 144, 236], [98, 190]],
  9: [[44, 102, 186, 244], [144]],
  T: [[40, 118, 170, 248], [79, 209]],
};

const FRAME =
  "M66 10H182Q190 10 190 18V170Q190 178 182 178H150Q142 178 142 186V270Q142 278 134 278H18Q10 278 10 270V118Q10 110 18 110H50Q58 110 58 102V18Q58 10 66 10Z";

/** @param {SVGElement} part */
const bothWays = (part) => [part, group("rotate(180 100 144)", part.cloneNode(true))];

/** @param {string} suit */
function ace(suit) {
  const leaves = [0, 1, 2, 3, 4, 5].map((i) =>
    group(
      `rotate(${-16 - i * 19}) translate(0 62)`,
      svg("path", { d: "M-6 0q6-11 18-8q-6 9-18 8q12 0 17 9q-12 2-17-9" }),
    ),
  );
  const wreath = svg("g", { fill: "#d3a140" }, pair(...leaves), svg("path", { d: oval(0, 63, 3.5) }));
  return [group("translate(100 146) scale(.78)", wreath), pip(suit, 100, 138, 76)];
}

/** @param {string} card */
function middle(card) {
  const [rank, suit] = card;
  if (rank === "A") return ace(suit);
  if (rank in PIPS) {
    const [outer, inner] = PIPS[rank];
    const places = [...outer.flatMap((y) => [77, 123].map((x) => [x, y])), ...inner.map((y) => [100, y])];
    return places.map(([x, y]) => pip(suit, x, y, 41, y > 144));
  }
  const frame = svg("path", { d: FRAME, fill: LIVERIES[suit][2], stroke: "#d3a140", "stroke-width": 1.5 });
  return [frame, ...bothWays(figure(card)), sash(suit)];
}

/** What the corner says, in the reader's language. @param {string} rank */
function rankIndex(rank) {
  const court = "JQK".indexOf(rank);
  return court >= 0 ? t("cards.indices")[court] : rank.replace("T", "10");
}

/** @param {string} card */
export const cardName = (card) => t("cards.name", { rank: t(`rank.${card[0]}`), suit: t(`suit.${card[1]}`) });

/** @param {string} rank */
const index = (rank) => line(INDICES[rankIndex(rank)], "currentColor", 7.5);

/** @param {string} card */
function illustrated(card) {
  const [rank, suit] = card;
  // Beside pips that are counted, the corner's is too small to be taken for one of them.
  const corner = rank in PIPS ? pip(suit, 30, 79, 24) : pip(suit, 30, 84, 33);
  return svg(
    "g",
    { class: "illustrated" },
    middle(card),
    bothWays(group("", group("translate(14 14)", index(rank)), corner)),
  );
}

/** The rank and the suit fill the corner that the next card leaves showing. @param {string} card */
function largePrint([rank, suit]) {
  const corner = [group("translate(20 14) scale(1.6)", index(rank)), pip(suit, 45, 132, 64)];
  return svg("g", { class: "plain-face" }, corner, pip(suit, 143, 226, 88));
}

/** The picture alone, for a control that has its own label. @param {string} card */
export function cardFace(card) {
  return svg(
    "svg",
    { viewBox: "0 0 200 288", class: `face suit-${card[1]}`, "aria-hidden": true },
    illustrated(card),
    largePrint(card),
  );
}

/** @param {string} card */
export const cardImage = (card) =>
  h("span", { class: "card", role: "img", "aria-label": cardName(card), "data-card": card }, cardFace(card));

/** @param {string[]} cards */
export const cardRow = (cards) => h("span", "card-row", cards.map(cardImage));
