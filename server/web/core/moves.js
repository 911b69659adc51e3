// Reading cards and bids, by the tables that are made from the rules. What is legal comes from the hub.
/** @import { DealFacts, TrickFacts } from "../net/types.js" */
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

/** A trick's cards, each with the seat that played it. @param {TrickFacts} trick */
export const playsOf = ({ leader, cards }) => cards.map((card, i) => ({ seat: (leader + i) % 4, card }));

/** Every card played so far, each with its seat. @param {DealFacts} deal */
export const allPlays = ({ tricks, trick }) => [...tricks.flatMap(playsOf), ...trick];

/** How often a seat has passed. @param {DealFacts} deal @param {number} seat */
export const passesBy = ({ bids }, seat) => bids.filter((bid) => bid.seat === seat && isPass(bid.move)).length;
