// A finished deal, as the hub tells it with all hands open, cut into one position for each move.
/** @import { OpenDeal } from "../net/types.js" */
import { allPlays, hasAuction, playsOf } from "../core/moves.js";

/** The bids and then the cards, each with its seat. @param {OpenDeal} deal */
export const movesOf = (deal) => [...deal.bids, ...allPlays(deal).map(({ seat, card }) => ({ seat, move: card }))];

/** The place of the trick in which a move was made, or -1 for a bid. @param {OpenDeal} deal @param {string} move */
export const trickOf = ({ tricks }, move) => tricks.findIndex(({ cards }) => cards.includes(move));

/**
 * The table after so many moves. A full trick stays until the next card. `auction` has Coinche's bids so far.
 * @param {OpenDeal} deal @param {number} step
 */
export function positionAt(deal, step) {
  const moves = movesOf(deal);
  const turn = moves[step]?.seat ?? null;
  const auction = hasAuction(deal) ? deal.bids.slice(0, step) : null;
  // The bidding goes round in turn, so these are each seat's last word. They stay until the first card.
  const words = auction && step <= deal.bids.length ? auction.slice(-deal.hands.length) : [];
  if (deal.taker === null || step < deal.bids.length) {
    return {
      hands: deal.hands,
      upcard: deal.upcard,
      trump: null,
      taker: null,
      trick: [],
      turn,
      winner: null,
      auction,
      words,
    };
  }
  const toCome = moves.slice(step);
  const hands = deal.hands.map((_, seat) => toCome.filter((play) => play.seat === seat).map(({ move }) => move));
  const current = deal.tricks[trickOf(deal, moves[step - 1].move)];
  const trick = current ? playsOf(current).filter(({ seat, card }) => !hands[seat].includes(card)) : [];
  // After the last card the score is told instead.
  const won = current && trick.length === current.cards.length && turn !== null;
  return {
    hands,
    upcard: null,
    trump: deal.trump,
    taker: deal.taker,
    trick,
    turn,
    winner: won ? current.winner : null,
    auction,
    words,
  };
}
