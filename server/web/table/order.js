// The order on the screen of the seats, and of the cards in a hand.
import { suitOf, suitOrders } from "../core/moves.js";

/** In the order of play, from the viewer: counter-clockwise, unless they prefer. @param {boolean} clockwise */
export const sidesInTurn = (clockwise) =>
  clockwise ? ["south", "west", "north", "east"] : ["south", "east", "north", "west"];

/** A seat's place in that order. @param {number} seat @param {number} viewer */
export const sideOf = (seat, viewer) => (seat - viewer + 4) % 4;

const ALTERNATING_SUITS = [..."SHCD"];

/** @param {string} suit */
export const isRed = (suit) => "HD".includes(suit);

/** During an auction any suit may become trump, so each is ranked as if it were: jack and nine first. */
export const AUCTION_RANKING = "AT";

/**
 * Suits in alternating colours, with trump as far left as that allows, and each from strongest to weakest.
 * @param {string[]} cards @param {string | null} trump
 * @param {string | null} [ranking] The trump that ranks the cards within each suit, if another. It moves no suit.
 */
export function sortHand(cards, trump, ranking = trump) {
  const orders = suitOrders(trump);
  const held = ALTERNATING_SUITS.filter((suit) => cards.some((card) => suitOf(card) === suit));
  held.sort((one, other) => Number(orders[other].trump) - Number(orders[one].trump));
  const like = held.filter((suit) => isRed(suit) === isRed(held[0]));
  const unlike = held.filter((suit) => !like.includes(suit));
  const [outer, inner] = unlike.length > like.length ? [unlike, like] : [like, unlike];
  return [outer[0], inner[0], outer[1], inner[1]]
    .flatMap((suit) => (suit ? [...suitOrders(ranking)[suit].ranks].map((rank) => rank + suit) : []))
    .filter((card) => cards.includes(card));
}
