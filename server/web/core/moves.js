// Reading cards and bids, by the tables that are made from the rules. What is legal comes from the hub.
/** @import { Bid, DealFacts, TrickFacts } from "../net/types.js" */
import { BIDS, CONTRACTS } from "./rules.js";

/** @param {string} card */
export const suitOf = (card) => card[1];

/** Each suit's order and points. @param {string | null} trump Null during the bidding. */
export const suitOrders = (trump) => CONTRACTS[trump ?? "none"];

/** @param {string} card @param {string | null} trump */
export const isTrump = (card, trump) => suitOrders(trump)[suitOf(card)].trump;

/** @param {string} move */
export const isBid = (move) => move in BIDS;

/** @param {string} move */
export const isPass = (move) => BIDS[move]?.kind === "pass";

/** The trump that a bid names. Null for a pass or a card. @param {string} move */
export const trumpOf = (move) => BIDS[move]?.trump ?? null;

/** The points that a bid promises. Null for any other move, and for a take. @param {string} move */
export const bidValue = (move) => BIDS[move]?.value ?? null;

/** By how much a double or a redouble multiplies the stake. 1 for any other move. @param {string} move */
export const multiplierOf = (move) => BIDS[move]?.multiplier ?? 1;

/** Whether a deal has Coinche's auction. A finished game's options are gone, so the deal is asked. @param {{upcard: string | null}} deal */
export const hasAuction = ({ upcard }) => upcard === null;

/** @typedef {{taker: number, trump: string, value?: number | null, multiplier?: number}} Contract */

/** The highest bid or take so far, which is the contract once the bidding is over. @param {Bid[]} bids @returns {Contract | null} */
export function standingBid(bids) {
  const best = bids.filter(({ move }) => trumpOf(move)).at(-1);
  const trump = best && trumpOf(best.move);
  if (!trump) return null;
  const multiplier = Math.max(...bids.map(({ move }) => multiplierOf(move)));
  return { taker: best.seat, trump, value: bidValue(best.move), multiplier };
}

/** A trick's cards, each with the seat that played it. @param {TrickFacts} trick */
export const playsOf = ({ leader, cards }) => cards.map((card, i) => ({ seat: (leader + i) % 4, card }));

/** Every card played so far, each with its seat. @param {DealFacts} deal */
export const allPlays = ({ tricks, trick }) => [...tricks.flatMap(playsOf), ...trick];

/** How often a seat has passed. @param {DealFacts} deal @param {number} seat */
export const passesBy = ({ bids }, seat) => bids.filter((bid) => bid.seat === seat && isPass(bid.move)).length;
