// The reader's friends, invitations and blocks, as the hub last told them.
/** @import { Client } from "../net/client.js" */
/** @import { PeopleReply } from "../net/types.js" */

/** @typedef {Omit<PeopleReply, "type" | "id">} People */

/** @type {People} */
const NOBODY = { friends: [], asking: [], asked: [], invitations: [], inviting: [], muted: [], blocked: [] };

export class Circle extends EventTarget {
  state = NOBODY;

  /** @param {Client} client */
  constructor(client) {
    super();
    let wasOnline = false;
    const follow = async () => {
      const arrived = client.online && !wasOnline;
      wasOnline = client.online;
      // A hub of the first release refuses this.
      const reply = arrived && (await client.ask("people", {}, () => true).catch(() => null));
      if (reply) this.#see(reply);
    };
    client.listen({
      status: follow,
      switched: () => this.#see(NOBODY),
      frame: (frame) => frame.type === "people" && this.#see(frame),
    });
  }

  /** @param {() => unknown} changed @param {AbortSignal} [until] */
  listen(changed, until) {
    this.addEventListener("change", changed, { signal: until });
  }

  /** @param {"friends" | "asking" | "asked" | "muted" | "blocked"} list @param {string} player */
  has(list, player) {
    return this.state[list].some((person) => person.player === player);
  }

  /** @param {People} state */
  #see(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}
