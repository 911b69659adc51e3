// What this browser saw of its latest games, kept so that a reload, or the wait for a Daily's secret, loses nothing.
/** @import { GameOptions } from "../net/types.js" */

/**
 * What was seen of one deal. A deal can be seen twice, if a failover lost its take and another seat then took.
 * `thrownIn` counts the deals before it that were thrown in, where that decides the dealer.
 * @typedef {{index: number, thrownIn?: number, dealer: number, upcard: string | null, taker: number | null, cards: string[][]}} DealSeen
 */

/**
 * @typedef {object} Note
 * @property {string} room
 * @property {boolean} daily
 * @property {string} commitment
 * @property {string[]} seats
 * @property {GameOptions | null} options Null if the game was over when first seen: the table then shows the next game's.
 * @property {string | null} nonce
 * @property {(string | null)[] | null} promises The closed list, if our nonce was revealed against it.
 * @property {DealSeen[]} sights The name is fixed: notes are stored.
 * @property {boolean} played Whether a deal was seen to end.
 * @property {boolean} begunAgain The hub showed it in place of another game that had our nonce, or the reverse.
 * @property {boolean} [seated] Whether we sat at the table when it began, and so were due a part in the shuffle.
 * @property {boolean[]} [passed] For each deal, whether it was thrown in. Only where that decides the dealer.
 * @property {boolean} [moved] Whether the player has made a move in it, until it is seen to end.
 * @property {boolean} [conceded] Whether the player has offered to concede it, until it is seen to end.
 * @property {string} [secret] The game's own secret, once revealed. Never a Daily's.
 */

/**
 * A game that has our nonce, and that the player has neither played out nor left.
 * It counts against the next game in its room, or with `anywhere` in any room.
 * @typedef {{game: string, nonce: string, room: string, anywhere: boolean}} Unfinished
 */

const PREFIX = "belote.1.seen";
// Apart from the notes, which a hub could push out by showing empty games.
const UNFINISHED = "belote.1.unfinished";
// About 3 KB each.
const MOST_GAMES = 200;

export class Notebook {
  /** What `localStorage` refused to keep. @type {Map<string, string>} */
  #unsaved = new Map();

  /** @param {string | null} game @returns {Note | null} */
  read(game) {
    const note = this.#get(`${PREFIX}-${game}`);
    return Array.isArray(note?.sights) ? note : null;
  }

  /** @param {string} game @param {Note} note */
  write(game, note) {
    const games = this.#games();
    if (!games.includes(game)) {
      for (const old of games.splice(MOST_GAMES - 1)) this.#set(`${PREFIX}-${old}`, null);
      this.#set(PREFIX, [game, ...games]);
    }
    this.#set(`${PREFIX}-${game}`, note);
  }

  /** Oldest first, and at most one for each room. @returns {Unfinished[]} */
  get unfinished() {
    const games = this.#get(UNFINISHED);
    return Array.isArray(games) ? games : [];
  }

  set unfinished(games) {
    this.#set(UNFINISHED, games.length > 0 ? games.slice(-MOST_GAMES) : null);
  }

  clear() {
    for (const game of this.#games()) this.#set(`${PREFIX}-${game}`, null);
    this.#set(PREFIX, null);
    this.unfinished = [];
  }

  /** Newest first. @returns {string[]} */
  #games() {
    const games = this.#get(PREFIX);
    return Array.isArray(games) ? games : [];
  }

  /** @param {string} key */
  #get(key) {
    try {
      return JSON.parse(this.#unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  #set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, JSON.stringify(value));
    }
  }
}
