// A record, read as positions. Who played a card is who was dealt it, and who won a trick is who leads next.
/** @import { GameRecord } from "../net/types.js" */
import { dealtHands, UPCARD } from "../fair/shuffle.js";

/** @param {GameRecord} record @param {number} index */
export function readDeal({ first_dealer, deals }, index) {
  const deck = deals[index].deck.split(" ");
  const words = deals[index].moves.split(" ");
  const dealer = (first_dealer + index) % 4;
  const take = words.findIndex((word) => word.startsWith("take:"));
  const bids = take < 0 ? words.length : take + 1;
  const taker = take < 0 ? null : (dealer + bids) % 4;
  const full = dealtHands(deck, dealer, taker);
  const moves = words.map((move, i) => ({
    move,
    seat: i < bids ? (dealer + 1 + i) % 4 : full.findIndex((hand) => hand.includes(move)),
  }));
  return { deck, dealer, taker, bids, moves, trump: take < 0 ? null : words[take].slice(-1) };
}

/** The table after so many moves. A full trick stays until the next card. @param {ReturnType<typeof readDeal>} deal @param {number} step */
export function positionAt({ deck, dealer, taker, bids, moves, trump }, step) {
  const taken = taker !== null && step >= bids;
  const played = moves.slice(bids, step);
  const trick = played.slice(-(played.length % 4 || 4));
  const hands = dealtHands(deck, dealer, taken ? taker : null);
  return {
    hands: hands.map((hand) => hand.filter((card) => !played.some(({ move }) => move === card))),
    upcard: taken ? null : deck[UPCARD],
    trump: taken ? trump : null,
    taker: taken ? taker : null,
    trick,
    turn: moves[step]?.seat ?? null,
    winner: trick.length === 4 ? (moves[step]?.seat ?? null) : null,
  };
}
