// A bot for every game, in JavaScript: belote arena "node examples/bot.mjs" random
// The lines that it reads and writes are described in docs/writing-bots.md.

import { createInterface } from "node:readline";

/**
 * The parts of a turn that this bot reads. A card is a rank and a suit, such as "TH".
 * @typedef {{seat: number, card: string}} Play
 * @typedef {{upcard: ?string, trump: ?string, bids: {seat: number, move: string}[], trick: Play[]}} Deal
 * @typedef {{id: number, seat: number, hand: string[], legal: string[], deal: Deal}} Turn
 */

/** The ranks, weakest first. */
const PLAIN_ORDER = "789JQKTA";
const TRUMP_ORDER = "78QKTA9J";
/** The worth of a hand, by `promise`, at which this bot takes or bids. */
const ENOUGH = 10;

/**
 * How high a card is in its suit, from 0 to 7.
 * @param {string} card
 * @param {string} trump A suit, "NT" for no-trump or "AT" for all-trump.
 */
function height(card, trump) {
  return (trump === card[1] || trump === "AT" ? TRUMP_ORDER : PLAIN_ORDER).indexOf(card[0]);
}

/**
 * A rough worth of these cards, were this the trump.
 * @param {string[]} cards
 * @param {string} trump
 */
function promise(cards, trump) {
  const worth = (/** @type {string} */ card) =>
    card[1] === trump ? [2, 2, 2, 2, 2, 2, 3, 5][height(card, trump)] : [0, 0, 0, 0, 0, 0, 1, 2][height(card, trump)];
  return cards.reduce((sum, card) => sum + worth(card), 0);
}

/**
 * Names its best trump if that is good enough, as cheaply as it can, and never over its partner.
 * @param {Turn} turn
 */
function chooseBid({ seat, hand, legal, deal }) {
  const cards = deal.upcard ? [...hand, deal.upcard] : hand;
  const worth = (/** @type {string} */ move) => promise(cards, move.split(":").at(-1) ?? "");
  // "take:H" in Belote, "bid:80:H" in Coinche. The sort is stable, so the lowest bid stays first.
  const [best] = legal.filter((move) => /^(take|bid:(80|90|100)):/.test(move)).sort((a, b) => worth(b) - worth(a));
  const standing = deal.bids.findLast((bid) => bid.move.includes(":"));
  const keen = best && worth(best) >= ENOUGH && standing?.seat !== (seat + 2) % 4;
  // Under one house rule the dealer may not pass.
  return keen || !legal.includes("pass") ? best : "pass";
}

/**
 * The play that is winning a trick.
 * @param {Play[]} trick
 * @param {string} trump
 */
function winner(trick, trump) {
  const led = trick[0].card[1];
  const power = (/** @type {Play} */ { card }) =>
    height(card, trump) + (card[1] === trump ? 20 : card[1] === led ? 10 : 0);
  return trick.reduce((best, play) => (power(play) > power(best) ? play : best));
}

/**
 * Leads its highest card, wins a trick as cheaply as it can, and otherwise plays low.
 * @param {Turn} turn
 * @param {string} trump
 */
function chooseCard({ seat, legal, deal: { trick } }, trump) {
  const cards = [...legal].sort((a, b) => height(a, trump) - height(b, trump));
  if (trick.length === 0) return cards.at(-1);
  if (winner(trick, trump).seat === (seat + 2) % 4) return cards[0];
  return cards.find((card) => winner([...trick, { seat, card }], trump).seat === seat) ?? cards[0];
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.type === "hello") {
    console.log(JSON.stringify({ protocol: 1, rules: 2 }));
  } else {
    const { trump } = message.deal;
    console.log(JSON.stringify({ id: message.id, move: trump ? chooseCard(message, trump) : chooseBid(message) }));
  }
}
