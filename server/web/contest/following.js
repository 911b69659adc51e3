// The contest that this page follows. It is followed again after a lost connection, and after a reload.
/** @import { Prefs } from "../core/prefs.js" */
/** @import { Fields } from "../core/types.js" */
/** @import { Client } from "../net/client.js" */
/** @import { ContestReply, Replies, Requests } from "../net/types.js" */
import { Refusal } from "../net/socket.js";

/** @typedef {Omit<ContestReply, "type" | "id">} Contest */
/** @typedef {Exclude<Extract<keyof Requests, `contest_${string}`>, "contest_create">} Act A request that changes a contest. */

export class Following extends EventTarget {
  /** @type {Contest | null} */
  state = null;
  /** As it was typed, until the hub has answered. */
  #code = "";
  #client;
  #prefs;

  /** @param {Client} client @param {Prefs} prefs */
  constructor(client, prefs) {
    super();
    this.#client = client;
    this.#prefs = prefs;
    let { online } = client;
    client.listen({
      status: () => {
        if (client.online && !online && this.state) this.refresh();
        online = client.online;
      },
      switched: () => this.#forget(),
      frame: (frame) => {
        if (frame.type !== "contest" || frame.contest !== this.state?.contest) return;
        // Either a reply overtook it, or the store has gone back. The hub knows which.
        if (frame.seq < this.state.seq) this.refresh();
        else this.#see(frame);
      },
    });
  }

  /** @param {() => unknown} changed @param {AbortSignal} [until] */
  listen(changed, until) {
    this.addEventListener("change", changed, { signal: until });
  }

  /** Rejects with a `Refusal`. @param {string} code @returns {Promise<Contest>} */
  async follow(code) {
    if (code !== this.#code) this.state = null;
    this.#code = code;
    const wanted = () => this.#code === code;
    try {
      const state = await this.#client.ask("contest", { contest: code }, wanted);
      if (wanted()) this.#see(state);
      return state;
    } catch (error) {
      if (error instanceof Refusal && error.code === "unknown_contest" && wanted()) this.#forget(code);
      throw error;
    }
  }

  async refresh() {
    if (!this.#code) return;
    await this.follow(this.#code).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }

  /**
   * Asks for a change, and shows it without waiting for the next frame.
   * @template {Act} K @param {K} type @param {Omit<Fields<K>, "contest">} fields @returns {Promise<Replies[K]>}
   */
  async change(type, fields) {
    const contest = this.#code;
    const whole = /** @type {Fields<K>} */ ({ ...fields, contest });
    try {
      return await this.#client.ask(type, whole, () => this.#code === contest);
    } finally {
      await this.refresh();
    }
  }

  /** @param {Contest} state */
  #see(state) {
    const { contest, phase, you, people } = state;
    [this.state, this.#code] = [state, contest];
    const hasPart = you.entrant || people.some(({ player }) => player === this.#client.me?.player);
    if (hasPart && phase !== "over") this.#prefs.set("contest", contest);
    else if (this.#prefs.get("contest") === contest) this.#prefs.set("contest", "");
    this.dispatchEvent(new Event("change"));
  }

  #forget(code = this.#code) {
    if (this.#prefs.get("contest") === code) this.#prefs.set("contest", "");
    [this.state, this.#code] = [null, ""];
    this.dispatchEvent(new Event("change"));
  }
}
