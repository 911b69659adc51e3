// A place in a review, as its address holds it: `review=ID&seat=2&deal=3&move=14`.
/** @import { OpenDeal } from "../net/types.js" */
import { movesOf } from "./position.js";

/**
 * @typedef {object} Bookmark
 * @property {number} seat The one at the bottom, from 0.
 * @property {number} deal From 1.
 * @property {number} move How many of that deal's moves are made.
 */

/** @param {string | undefined} text @param {number} least @param {number} most */
function within(text, least, most) {
  const value = /^\d+$/.test(text ?? "") ? Number(text) : Number.NaN;
  return value >= least && value <= most ? value : null;
}

/**
 * The place that an address names. Whatever is missing or impossible gives way to the reader's seat and the beginning.
 * @param {Record<string, string>} params @param {OpenDeal[]} deals @param {number | null} own @returns {Bookmark}
 */
export function readBookmark(params, deals, own) {
  const deal = within(params.deal ?? "1", 1, deals.length);
  const move = deal && within(params.move, 0, movesOf(deals[deal - 1]).length);
  return { seat: within(params.seat, 0, 3) ?? own ?? 0, deal: deal ?? 1, move: move ?? 0 };
}

/** @param {string} game @param {Bookmark} bookmark */
export const addressOf = (game, { seat, deal, move }) => `review=${game}&seat=${seat}&deal=${deal}&move=${move}`;
