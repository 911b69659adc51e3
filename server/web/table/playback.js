// Shows events one at a time, since the hub sends a fourth card, its trick and the score in a single frame.
/** @import { GameEvent, Snapshot } from "../net/types.js" */
import { fold } from "../net/fold.js";

// With more events than this waiting (about two tricks), as after a phone has slept, the pauses are skipped.
const MOST_BEHIND = 24;
const CLAIM_PACE = 0.5;

/**
 * @callback Presenter Shows one event.
 * @param {GameEvent} event
 * @param {() => Snapshot} apply Must be called once: folds the event in and draws the result.
 * @param {(ms: number) => Promise<void>} pause
 * @returns {Promise<void>}
 */

export class Playback {
  /** @type {GameEvent[]} */
  #queue = [];
  #running = false;
  /** How many of those waiting came with a claim, which is played out in one frame. */
  #claimed = 0;
  /** Counts resets, so that an event still being shown cannot touch the state that replaced it. */
  #resets = 0;
  #endPause = () => {};
  #owner;

  /** @param {Snapshot} state @param {{present: Presenter, draw: () => void, pace: () => number}} owner */
  constructor(state, owner) {
    this.state = state;
    this.#owner = owner;
  }

  /** Drops whatever was still to be shown. @param {Snapshot} state */
  reset(state) {
    this.#resets++;
    this.#queue = [];
    this.state = state;
    this.#endPause();
  }

  /** @param {GameEvent[]} events */
  push(events) {
    this.#queue.push(...events);
    if (events.some(({ event }) => event === "claim")) this.#claimed = events.length;
    if (this.#skipsPauses()) this.#endPause();
    if (!this.#running) this.#run();
  }

  #skipsPauses() {
    return document.hidden || this.#queue.length > MOST_BEHIND + this.#claimed;
  }

  async #run() {
    this.#running = true;
    try {
      for (let event = this.#queue.shift(); event; event = this.#queue.shift()) await this.#show(event);
    } finally {
      this.#running = false;
      this.#claimed = 0;
    }
  }

  /** @param {GameEvent} event */
  #show(event) {
    const resets = this.#resets;
    const apply = () => {
      if (resets === this.#resets) {
        this.state = fold(this.state, event);
        this.#owner.draw();
      }
      return this.state;
    };
    /** @param {number} ms @returns {Promise<void>} */
    const pause = (ms) =>
      new Promise((resume) => {
        this.#endPause = resume;
        if (resets !== this.#resets || this.#skipsPauses()) resume();
        else setTimeout(resume, ms * this.#owner.pace() * (this.#claimed ? CLAIM_PACE : 1));
      });
    return this.#owner.present(event, apply, pause);
  }
}
