// When a move that leaves no choice is made for the viewer.
/** @import { Prefs } from "../core/prefs.js" */
/** @import { Snapshot } from "../net/types.js" */
import { isPass } from "../core/moves.js";

// In milliseconds. Everybody knows that a last card is forced, and the pass leaves time to read why.
const OBVIOUS_CARD = 500;
const FORCED_PASS = 1400;
/** How long a choice takes, until the viewer's own times are known. */
const USUAL = [1200, 1800, 2500, 3400];
const LONGEST = 6000;
const REMEMBERED = 12;

export class ForcedMoves {
  #thoughts = [...USUAL];
  /** @type {number | null} */
  #choosingSince = null;
  /** A move made for somebody who is away would tell the hub that they are back. */
  #timedOut = false;
  #prefs;

  /** @param {Prefs} prefs */
  constructor(prefs) {
    this.#prefs = prefs;
  }

  /** Call it at the start of each of the viewer's turns. @param {Snapshot} state @param {string[]} legal */
  waitBefore(state, legal) {
    const { hand, seat, seats, solo, settings, practice } = state;
    const pace = this.#prefs.get("pace");
    this.#choosingSince = legal.length > 1 && hand.includes(legal[0]) ? performance.now() : null;
    if (legal.length > 1 || seat === null || seats[seat].stand_in) return null;
    if (isPass(legal[0])) return FORCED_PASS * pace;
    if (hand.length === 1) return OBVIOUS_CARD * pace;
    if (!this.#prefs.get("autoPlay") || this.#timedOut || practice?.lesson) return null;
    if (solo) return OBVIOUS_CARD * pace;
    // As long as one of the viewer's own choices took, or speed would show the others a singleton.
    const thought = this.#thoughts[Math.floor(Math.random() * this.#thoughts.length)];
    return Math.min(thought * (0.85 + 0.3 * Math.random()), 500 * settings.clock || Infinity);
  }

  /** The viewer has made a move. */
  played() {
    if (this.#choosingSince !== null) this.#thoughts.push(Math.min(performance.now() - this.#choosingSince, LONGEST));
    this.#thoughts = this.#thoughts.slice(-REMEMBERED);
    [this.#choosingSince, this.#timedOut] = [null, false];
  }

  /** A bot has moved for the viewer. */
  missed() {
    [this.#choosingSince, this.#timedOut] = [null, true];
  }
}
