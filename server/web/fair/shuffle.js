// The protocol's hashes and shuffle, and how a deck is dealt. The check of fair deals must not trust the hub, so this
// file repeats those rules. Nothing outside fair/ may use it.
/** @import { GameOptions } from "../net/types.js" */
import { PRESETS } from "../core/rules.js";
import { hex, sha256 } from "./sha256.js";

/** The turned card's place in the deck. */
const UPCARD = 20;

/** @param {(string | number)[]} parts */
const hash = (...parts) => hex(sha256(parts.join("|")));

/** The options that the first form of the commitment has. */
const FIRST_OPTIONS = ["target", "declarations", "tie", "undertrump"];

/** @param {string} label @param {GameOptions} options @param {string[]} seats @param {string} secret */
export function commitment(label, options, seats, secret) {
  /** @type {Record<string, unknown>} */
  const defaults = PRESETS.belote;
  const sealed = Object.entries(options).filter(
    ([name, value]) => FIRST_OPTIONS.includes(name) || value !== defaults[name],
  );
  if (sealed.every(([name]) => FIRST_OPTIONS.includes(name))) {
    const { target, declarations, tie, undertrump } = options;
    return hash("belote-commitment-1", label, target, Number(declarations), tie, Number(undertrump), ...seats, secret);
  }
  sealed.sort(([one], [other]) => (one < other ? -1 : 1));
  const spelled = sealed.map(([name, value]) => `${name}=${typeof value === "boolean" ? Number(value) : value}`);
  return hash("belote-commitment-2", label, spelled.join(","), ...seats, secret);
}

/** @param {string} nonce */
export const promise = (nonce) => hash("belote-promise-1", nonce);

/** @param {string} secret @param {(string | null)[]} nonces */
export const gameSeed = (secret, nonces) => hash("belote-seed-1", secret, ...nonces.map((nonce) => nonce ?? ""));

/** Draws below a bound, without modulo bias. @param {string} seed @param {string} purpose */
function stream(seed, purpose) {
  /** @type {number[]} */
  const bytes = [];
  let block = 0;
  return (/** @type {number} */ bound) => {
    for (;;) {
      if (bytes.length === 0) bytes.push(...sha256(`${seed}|${purpose}|${block++}`));
      const [byte] = bytes.splice(0, 1);
      if (byte < 256 - (256 % bound)) return byte % bound;
    }
  };
}

/** @param {string} seed */
export const firstDealer = (seed) => stream(seed, "dealer")(4);

/** @param {string} seed @param {number} index The deal's place in its game, from 0. */
export function shuffledDeck(seed, index) {
  const deck = [..."SHDC"].flatMap((suit) => [..."789TJQKA"].map((rank) => rank + suit));
  const below = stream(seed, `deck-${index}`);
  for (let i = 31; i > 0; i--) {
    const other = below(i + 1);
    [deck[i], deck[other]] = [deck[other], deck[i]];
  }
  return deck;
}

/**
 * Whether a deal, as far as it was seen, is the one that the seed gives.
 * @param {string} seed @param {GameOptions} options @param {import("./notebook.js").DealSeen} seen
 */
export function dealMatches(seed, options, { index, thrownIn = 0, dealer, upcard, taker, cards }) {
  const deck = shuffledDeck(seed, index);
  const coinche = options.variant === "coinche";
  const changesOfDealer = options.thrown_in === "same_dealer" ? index - thrownIn : index;
  if (dealer !== (firstDealer(seed) + changesOfDealer) % 4 || upcard !== (coinche ? null : deck[UPCARD])) return false;
  const hands = dealtHands(deck, dealer, taker, coinche);
  return cards.every((held, seat) => held.every((card) => hands[seat].includes(card)));
}

/**
 * Each seat's five cards, or its eight once somebody has taken. Coinche deals all eight at once.
 * @param {string[]} deck @param {number} dealer @param {number | null} taker
 */
export function dealtHands(deck, dealer, taker, coinche = false) {
  /** @type {string[][]} */
  const hands = [[], [], [], []];
  const stock = [...deck];
  /** @param {(seat: number) => number} count */
  const round = (count) => {
    for (const seat of [1, 2, 3, 4].map((place) => (dealer + place) % 4)) {
      hands[seat].push(...stock.splice(0, count(seat)));
    }
  };
  round(() => 3);
  round(() => 2);
  if (coinche) round(() => 3);
  if (coinche || taker === null) return hands;
  hands[taker].push(...stock.splice(0, 1));
  round((seat) => (seat === taker ? 2 : 3));
  return hands;
}
