// How a hand is laid out. This decides nothing: what may be played comes from the hub.

const PLAIN = "ATKQJ987";
const TRUMP = "J9ATKQ87";

/** @param {string} suit */
const isRed = (suit) => "HD".includes(suit);

/**
 * Suits in alternating colours, with trump as far left as that allows, and each from strongest to weakest.
 * @param {string[]} cards @param {string | null} trump
 */
export function sortHand(cards, trump) {
  const held = [...new Set(`${trump ?? ""}SHCD`)].filter((suit) => cards.some((card) => card[1] === suit));
  const like = held.filter((suit) => isRed(suit) === isRed(held[0]));
  const unlike = held.filter((suit) => !like.includes(suit));
  const [outer, inner] = unlike.length > like.length ? [unlike, like] : [like, unlike];
  const suits = [outer[0], inner[0], outer[1], inner[1]];
  /** @param {string} card */
  const place = ([rank, suit]) => suits.indexOf(suit) * 8 + (suit === trump ? TRUMP : PLAIN).indexOf(rank);
  return [...cards].sort((one, other) => place(one) - place(other));
}
