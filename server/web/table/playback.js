// The hub tells of a fourth card, its trick and the score in one breath. This lets them be seen one by one.
/** @import { GameEvent, State } from "../net/types.js" */
import { fold } from "../net/fold.js";

// More than two tricks behind, as after a sleep, catching up matters more than watching.
const MOST_BEHIND = 24;

/**
 * @callback Director Stages one event.
 * @param {GameEvent} event
 * @param {() => State} apply Must be called once: folds the event in and draws the result.
 * @param {(ms: number) => Promise<void>} pause
 * @returns {Promise<void>}
 */

export class Playback {
  /** @type {GameEvent[]} */
  #queue = [];
  #running = false;
  /** Counts resets, so that an event still being staged cannot touch the state that replaced it. */
  #take = 0;
  #skip = () => {};
  #owner;

  /** @param {State} state @param {{direct: Director, draw: () => void, pace: () => number}} owner */
  constructor(state, owner) {
    this.state = state;
    this.#owner = owner;
  }

  /** Drops whatever was still to be shown. @param {State} state */
  reset(state) {
    this.#take++;
    this.#queue = [];
    this.state = state;
    this.#skip();
  }

  /** @param {GameEvent[]} events */
  push(events) {
    this.#queue.push(...events);
    if (this.#hurried()) this.#skip();
    if (!this.#running) this.#run();
  }

  #hurried() {
    return document.hidden || this.#queue.length > MOST_BEHIND;
  }

  async #run() {
    this.#running = true;
    try {
      for (let event = this.#queue.shift(); event; event = this.#queue.shift()) await this.#stage(event);
    } finally {
      this.#running = false;
    }
  }

  /** @param {GameEvent} event */
  #stage(event) {
    const take = this.#take;
    const apply = () => {
      if (take === this.#take) {
        this.state = fold(this.state, event);
        this.#owner.draw();
      }
      return this.state;
    };
    /** @param {number} ms @returns {Promise<void>} */
    const pause = (ms) =>
      new Promise((resume) => {
        this.#skip = resume;
        if (take !== this.#take || this.#hurried()) resume();
        else setTimeout(resume, ms * this.#owner.pace());
      });
    return this.#owner.direct(event, apply, pause);
  }
}
