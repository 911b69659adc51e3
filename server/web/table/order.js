// The order on the screen of the seats, and of the cards in a hand.
/** @import { HandOrder } from "../core/prefs.js" */
import { suitOf, suitOrders } from "../core/moves.js";

/** In the order of play, from the viewer: counter-clockwise, unless they prefer. @param {boolean} clockwise */
export const sidesInTurn = (clockwise) =>
  clockwise ? ["south", "west", "north", "east"] : ["south", "east", "north", "west"];

/** A seat's place in that order. @param {number} seat @param {number} viewer */
export const sideOf = (seat, viewer) => (seat - viewer + 4) % 4;

const ALTERNATING_SUITS = [..."SHCD"];
const SEQUENCE = "AKQJT987";

/** @param {string} suit */
export const isRed = (suit) => "HD".includes(suit);

/** During an auction any suit may become trump, so each is ranked as if it were: jack and nine first. */
export const AUCTION_RANKING = "AT";

/**
 * A hand from left to right. Unless the reader has chosen otherwise, its suits alternate in colour, with trump as far
 * left as that allows, and each goes from strongest to weakest.
 * @param {string[]} cards @param {string | null} trump
 * @param {string | null} [ranking] The trump that ranks the cards within each suit, if another. It moves no suit.
 * @param {Partial<HandOrder>} [order]
 */
export function sortHand(cards, trump, ranking = trump, { suits, ranks } = {}) {
  const held = ALTERNATING_SUITS.filter((suit) => cards.some((card) => suitOf(card) === suit));
  /** @param {string} suit */
  const ranksOf = (suit) => {
    const strongestFirst = [...suitOrders(ranking)[suit].ranks];
    if (ranks === "sequence") return [...SEQUENCE];
    return ranks === "strongRight" ? strongestFirst.reverse() : strongestFirst;
  };
  return sortSuits(held, trump, suits)
    .flatMap((suit) => ranksOf(suit).map((rank) => rank + suit))
    .filter((card) => cards.includes(card));
}

/** @param {string[]} held @param {string | null} trump @param {HandOrder["suits"]} [order] */
function sortSuits(held, trump, order) {
  if (order === "fixed") return held;
  if (!trump || !held.includes(trump)) return alternate(held);
  const plain = held.filter((suit) => suit !== trump);
  if (order !== "trumpLeft" && order !== "trumpRight") return alternate([trump, ...plain]);
  // Next to trump goes a suit of the other colour, if there is one.
  plain.sort((one, other) => Number(isRed(one) === isRed(trump)) - Number(isRed(other) === isRed(trump)));
  const fromTrump = [trump, ...alternate(plain)];
  return order === "trumpLeft" ? fromTrump : fromTrump.reverse();
}

/** Red and black by turns, from the first suit's colour unless there is more of the other. @param {string[]} suits */
function alternate(suits) {
  const like = suits.filter((suit) => isRed(suit) === isRed(suits[0]));
  const unlike = suits.filter((suit) => !like.includes(suit));
  const [outer, inner] = unlike.length > like.length ? [unlike, like] : [like, unlike];
  return [outer[0], inner[0], outer[1], inner[1]].filter(Boolean);
}
