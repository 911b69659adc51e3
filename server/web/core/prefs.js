// What this browser remembers. Storage can be refused or hold anything, and neither may stop the game.
/** @import { GameOptions, RoomSettings } from "../net/types.js" */

/**
 * @typedef {object} HandOrder
 * @property {"alternating" | "fixed" | "trumpLeft" | "trumpRight"} suits
 * @property {"strongLeft" | "strongRight" | "sequence"} ranks Within a suit. A sequence is as declarations count it.
 */

const DEFAULTS = {
  /** The token in use. */
  token: "",
  /** Every token that this browser holds, in the order to try them, with spaces between. */
  tokens: "",
  /** Who this browser was when it last signed in. */
  player: "",
  /** A copy of the hub's. Only a new guest is given it. */
  name: "",
  /** When the latest recovery key that the reader knows of was made. */
  recoverySeen: 0,
  recoveryDeclined: false,
  /** The room where the reader last sat, unless they left it. So its door can say that the seat has gone. */
  seatedAt: "",
  /** The unfinished contest in which the reader has a part, so that any page can call them to its table. */
  contest: "",
  /** The contests that the reader has taken off Home, with spaces between. */
  hiddenContests: "",
  /** Whether the profile had finished a game when this browser last asked. */
  hasPlayed: false,
  /** Whether the reader has ever asked for a hint in a game. */
  hinted: false,
  /** The guided deals that were finished or declined. @type {Record<string, boolean>} */
  lessons: {},
  language: "",
  fourColours: false,
  largePrint: false,
  /** @type {HandOrder} */
  handOrder: { suits: "alternating", ranks: "strongLeft" },
  oneTap: false,
  autoPlay: false,
  clockwise: false,
  sound: true,
  reactions: true,
  /** The room or contest whose chat was last open, and the time of its latest line then. */
  chatRead: { place: "", at: 0 },
  /** The operator's credential. It is no part of the profile, and only the console sends it. */
  operator: "",
  /** The time of the latest report that the console has shown. */
  reportsSeen: 0,
  /** Whether a page in the background may show notifications. */
  notify: false,
  /** Whether the reader has been offered notifications outside Settings. */
  notifyOffered: false,
  /** Scales every pause at the table. */
  pace: 1,
  /** The next game's. Those that are left out have their defaults. @type {Partial<GameOptions>} */
  options: {},
  /** By game, the options that it had when another was chosen. @type {Record<string, Partial<GameOptions>>} */
  lastOptions: {},
  houseRules: { sets: /** @type {{name: string, options: Partial<GameOptions>}[]} */ ([]) },
  /** @type {RoomSettings} */
  settings: {
    visibility: "private",
    clock: 0,
    coach: false,
    spectators: true,
    bots: Array(4).fill("expert"),
    signals: "direct",
  },
};

/** @typedef {typeof DEFAULTS} Values */

export class Prefs {
  /** @type {Partial<Values>} */
  #unsaved = {};
  #changes = new EventTarget();

  /** @template {keyof Values} K @param {K} key @returns {Values[K]} */
  get(key) {
    const fallback = DEFAULTS[key];
    let value = this.#unsaved[key];
    try {
      value ??= JSON.parse(localStorage.getItem(`belote.1.${key}`) ?? "null");
    } catch {
      return fallback;
    }
    if (value === null || value === undefined || typeof value !== typeof fallback) return fallback;
    return typeof fallback === "object" ? Object.assign({}, fallback, value) : value;
  }

  /** @template {keyof Values} K @param {K} key @param {Values[K]} value */
  set(key, value) {
    try {
      localStorage.setItem(`belote.1.${key}`, JSON.stringify(value));
    } catch {
      this.#unsaved[key] = value;
    }
    this.#changes.dispatchEvent(new Event(key));
  }

  /** Calls back whenever this page sets a preference. @param {keyof Values} key @param {() => void} changed @param {AbortSignal} signal */
  watch(key, changed, signal) {
    this.#changes.addEventListener(key, changed, { signal });
  }
}
