// The hub's client. It knows who we are and which room we are in, and restores both after a lost connection.
/** @import { Entering, Fields, PushedFrame } from "../core/types.js" */
/** @import { GameEvent, HelloReply, Replies, Requests, Snapshot } from "./types.js" */
/** @import { Prefs } from "../core/prefs.js" */
import { sleep } from "../core/dom.js";
import { fold } from "./fold.js";
import { backOff, HubSocket, PATIENCE, Refusal } from "./socket.js";

/**
 * @typedef {object} Listener
 * @property {() => void} [status] `online` or `stalled` changed.
 * @property {(state: Snapshot) => void} [snapshot]
 * @property {(events: GameEvent[]) => void} [events] Already folded into `state`.
 * @property {(reason: string) => void} [ejected] A `left` frame's reason, or an error code.
 * @property {(frame: PushedFrame) => void} [frame] Any other frame.
 */

// While the socket is open a turn's clock may be running, so a request is tried again sooner than a connection is.
const MAX_RETRY_WAIT = 1600;

/** After these the outcome is unknown, and every request is safe to repeat. @param {unknown} error */
const inDoubt = (error) => error instanceof Refusal && ["lost", "unavailable"].includes(error.code);

/** Makes a repeated `create` or `solo` give the same room. `randomUUID` is missing on plain HTTP. */
export const requestKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Client {
  /** @type {HelloReply | null} */
  me = null;
  /** @type {Snapshot | null} */
  state = null;
  online = false;
  /** In a room, or on the way into one. */
  inside = false;
  /** The hub is there, but its store is not answering. */
  stalled = false;
  /** @type {Set<Listener>} */
  #listeners = new Set();
  /** @type {{room: string, claim: number | null} | null} */
  #place = null;
  /** Goes up whenever we enter or leave a room, so that requests made for an earlier room stop retrying. */
  #visit = 0;
  /** Counts the snapshots that showed that the store had lost changes, as a failover can. */
  #rewinds = 0;
  #snapshotTimer = 0;
  #clockOffset = 0;
  #prefs;
  #socket = new HubSocket({
    opened: () => this.#resume(),
    frame: (frame) => this.#receive(frame),
    closed: (replaced) => {
      clearTimeout(this.#snapshotTimer);
      this.#setStatus(false, false);
      if (replaced) this.#eject("replaced");
    },
  });

  /** @param {Prefs} prefs */
  constructor(prefs) {
    this.#prefs = prefs;
    this.#socket.wake();
  }

  /** The time by the hub's clock. */
  now = () => Date.now() + this.#clockOffset;

  /** @param {Listener} listener @param {AbortSignal} [until] */
  listen(listener, until) {
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * Sends a request, and again while its outcome is unknown and it is still `wanted`.
   * @template {keyof Requests} K @param {K} type @param {Fields<K>} [fields] @param {() => boolean} [wanted]
   * @returns {Promise<Replies[K]>}
   */
  async ask(type, fields, wanted = this.#thisVisit()) {
    for (let failures = 0; ; failures++) {
      while (!this.online) await this.#next("status");
      if (!wanted()) throw new Refusal("dropped");
      try {
        return await this.#request(type, fields);
      } catch (error) {
        if (!inDoubt(error)) throw error;
        if (this.online) await sleep(backOff(failures, MAX_RETRY_WAIT));
      }
    }
  }

  /**
   * Plays a move. If its reply is lost, the next snapshot says whether to send it again: only while
   * that turn is still open, and not if a failover lost changes, since the turn may then have other cards.
   * @param {number} turn @param {string} move
   */
  async move(turn, move) {
    const rewinds = this.#rewinds;
    const open = () => this.state?.turn?.number === turn && this.#rewinds === rewinds;
    const here = this.#thisVisit();
    await this.ask("move", { turn, move }, () => here() && open());
  }

  /**
   * Enters a room, and waits for its snapshot.
   * @template {Entering} K @param {K} type @param {Fields<K>} fields @returns {Promise<Snapshot>}
   */
  async enter(type, fields) {
    this.#beginVisit(true);
    const here = this.#thisVisit();
    while (here() && !this.state) {
      await this.ask(type, fields, here).catch((error) => {
        if (here()) this.inside = false;
        throw error;
      });
      if (!this.state && this.online) await this.#next("snapshot", "status");
    }
    if (!here() || !this.state) throw new Refusal("dropped");
    return this.state;
  }

  leave() {
    const room = this.#place?.room;
    this.#beginVisit(false);
    // Nothing is lost if this fails: the table then sees us as offline.
    this.ask("leave", { room }).catch(() => {});
  }

  /** Says hello again, to learn our rooms afresh or to change our name. @param {string} [name] */
  async greet(name) {
    return this.#welcome(await this.ask("hello", { ...this.#credentials(), name }, () => true));
  }

  /** Carries on as another player, or with no token as a new guest. @param {string} token @param {string} name */
  become(token, name) {
    this.me = null;
    this.#prefs.set("token", token);
    this.#prefs.set("name", name);
    // A connection cannot change its player, so open a new one.
    this.#socket.drop();
    this.#socket.wake();
  }

  /** @param {boolean} inside */
  #beginVisit(inside) {
    this.#visit++;
    this.inside = inside;
    this.#place = this.state = null;
  }

  /** Returns a test of whether we have entered or left no room since this call. */
  #thisVisit() {
    const visit = this.#visit;
    return () => visit === this.#visit;
  }

  #credentials() {
    return {
      token: this.me?.token ?? (this.#prefs.get("token") || undefined),
      // Only in the first hello, or a reconnection would undo a change of name made on another device.
      name: (!this.me && this.#prefs.get("name")) || undefined,
      nonces: true,
    };
  }

  /** @param {HelloReply} reply */
  #welcome(reply) {
    // Keep a stored token after the first hello: another tab may have switched to another profile since.
    if (!this.me || !this.#prefs.get("token")) this.#prefs.set("token", reply.token);
    this.me = reply;
    this.#clockOffset = reply.now - Date.now();
    return this.me;
  }

  /** @template {keyof Requests} K @param {K} type @param {Fields<K>} [fields] */
  async #request(type, fields) {
    try {
      const reply = await this.#socket.request(type, fields);
      this.#setStatus(this.online, false);
      return reply;
    } catch (error) {
      if (error instanceof Refusal && error.code === "unavailable") this.#setStatus(this.online, true);
      throw error;
    }
  }

  async #resume() {
    try {
      this.#welcome(await this.#request("hello", this.#credentials()));
      // Back in a room, we are online only with its snapshot: moves in doubt are judged against it.
      if (await this.#rejoin()) this.#snapshotTimer = setTimeout(() => this.online || this.#socket.drop(), PATIENCE);
      else this.#setStatus(true, false);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "bad_token") {
        if (this.#credentials().token === this.#prefs.get("token")) this.#prefs.set("token", "");
        this.me = null;
        // The new guest that we become has no right to the old one's seat.
        if (this.#place && this.#place.claim !== null) this.#eject(error.code);
      }
      if (error.code !== "lost") this.#socket.drop();
    }
  }

  async #rejoin() {
    if (!this.#place) return false;
    const { room, claim } = this.#place;
    try {
      await (claim === null ? this.#request("watch", { room }) : this.#request("join", { room, resume: claim }));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || inDoubt(error) || ["rate_limited", "internal"].includes(error.code))
        throw error;
      this.#eject(error.code);
      return false;
    }
  }

  /** @param {PushedFrame} frame */
  #receive(frame) {
    if (frame.type === "snapshot") {
      // Ignore a snapshot that was sent before the hub received our `leave`.
      if (!this.inside) return this.#setStatus(true, false);
      if (this.state && isRewound(this.state, frame)) this.#rewinds++;
      this.state = frame;
      this.#place = { room: frame.room, claim: frame.claim };
      this.#tell((listener) => listener.snapshot?.(frame));
      this.#setStatus(true, false);
    } else if (frame.type === "events") {
      if (!this.state || this.state.room !== frame.room) return;
      if (frame.seq > this.state.seq) this.#setStatus(this.online, false);
      this.state = { ...frame.events.reduce(fold, this.state), seq: frame.seq };
      this.#tell((listener) => listener.events?.(frame.events));
    } else if (frame.type === "left") {
      if (frame.room === this.#place?.room) this.#eject(frame.reason);
    } else this.#tell((listener) => listener.frame?.(frame));
  }

  /** @param {string} reason */
  #eject(reason) {
    this.#beginVisit(false);
    this.#tell((listener) => listener.ejected?.(reason));
  }

  /** @param {boolean} online @param {boolean} stalled */
  #setStatus(online, stalled) {
    if (online === this.online && stalled === this.stalled) return;
    if (online) this.#socket.markReady();
    this.online = online;
    this.stalled = stalled;
    this.#tell((listener) => listener.status?.());
  }

  /** @param {(listener: Listener) => void} call */
  #tell(call) {
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) call(listener);
  }

  /** @param {(keyof Listener)[]} kinds @returns {Promise<void>} */
  #next(...kinds) {
    return new Promise((resolve) => {
      const once = new AbortController();
      const done = () => resolve(once.abort());
      this.listen(Object.fromEntries(kinds.map((kind) => [kind, done])), once.signal);
    });
  }
}

/**
 * Whether a snapshot is behind what we had seen, or has reached the same turn by other cards.
 * @param {Snapshot} seen @param {Snapshot} snapshot
 */
function isRewound(seen, snapshot) {
  /** @param {Snapshot} state */
  const position = ({ deal }) =>
    deal &&
    `${deal.bids.map(({ move }) => move)} ${deal.tricks.map(({ cards }) => cards)} ${deal.trick.map(({ card }) => card)}`;
  const sameTurn = Boolean(seen.turn) && seen.turn?.number === snapshot.turn?.number;
  return snapshot.seq < seen.seq || (sameTurn && position(seen) !== position(snapshot));
}
