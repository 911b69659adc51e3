// One WebSocket at a time: requests and their replies, a heartbeat, and reconnecting.
/** @import { Fields, PushedFrame } from "../core/types.js" */
/** @import { HubFrame, Replies, Requests } from "./types.js" */
import { hubAnswers } from "./health.js";

const PING_EVERY = 10_000;
// How long the hub may stay silent. It is under PING_EVERY, or each ping would restart the wait before it ran out.
export const PATIENCE = 8000;
// A phone that wakes often holds a dead socket that still looks open.
const PATIENCE_ON_WAKING = 2000;
// A hub that is too old for a room or a profile can answer `hello`, and then close with 1012 on the next request.
// So the back-off goes on growing if that close comes within this time.
const STABLE_AFTER = 5000;
// A smaller difference is a slow reply, and following it would make a countdown jump.
const CLOCK_JITTER = 1500;
// In case only the health check is blocked. Firefox forgets a failed attempt after a minute, so this costs nothing.
const DIAL_ANYWAY_AFTER = 75_000;
const MAX_FRAME_BYTES = 16 * 1024;
const TRY_ANOTHER_HUB = 1012;
export const CROWDED = 1013;
const REPLACED = 4001;
// Every try counts against the address, so those who were turned away must leave some for seated players.
const CROWDED_WAIT = 20_000;

/** An `error` reply, or the code `lost` when the connection went before any reply came. */
export class Refusal extends Error {
  /** @param {string} code @param {{rule?: string, reason?: string}} [details] */
  constructor(code, { rule, reason } = {}) {
    super(code);
    this.code = code;
    this.rule = rule;
    this.reason = reason;
  }
}

/**
 * The wait before another try. It is random, so that a restarted hub's players do not all return in the same instant.
 * @param {number} failures @param {number} [most] In milliseconds.
 */
export const backOff = (failures, most = 5000) => Math.min(most, 250 * 2 ** failures) * Math.random();

export class HubSocket {
  /** How many have been opened or tried. */
  connections = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<unknown, {resolve: (reply: any) => void, reject: (why: Refusal) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #failures = 0;
  /** When this connection got past `hello` and back into its room. @type {number | null} */
  #readyAt = null;
  /** When the latest connection was tried, unless it opened. @type {number | null} */
  #unansweredSince = null;
  #retry = 0;
  #watchdog = 0;
  #clockOffset = 0;
  #owner;

  /**
   * @param {object} owner
   * @param {() => void} owner.opened
   * @param {() => void} owner.refused A connection closed before it opened.
   * @param {(frame: PushedFrame) => void} owner.frame
   * @param {(replaced: boolean) => void} owner.closed
   */
  constructor(owner) {
    this.#owner = owner;
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.#ping(PATIENCE_ON_WAKING));
    setInterval(() => this.#ping(PATIENCE), PING_EVERY);
  }

  /** The time by the hub's clock. */
  now = () => Date.now() + this.#clockOffset;

  /** Connects now, or makes sure that the connection is alive. */
  wake() {
    this.#failures = 0;
    if (this.#socket?.readyState === WebSocket.OPEN) return this.#ping(PATIENCE_ON_WAKING);
    this.drop();
    this.#connect();
  }

  /** The connection works, so the next back-off may start short. */
  markReady() {
    this.#readyAt ??= performance.now();
  }

  /** @template {keyof Requests} K @param {K} type @param {Fields<K>} [fields] @returns {Promise<Replies[K]>} */
  request(type, fields) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Refusal("lost");
      const id = ++this.#lastId;
      const text = JSON.stringify({ ...fields, type, id });
      // The hub would close the connection, and the request would then be sent again for ever.
      if (new Blob([text]).size > MAX_FRAME_BYTES) throw new Refusal("bad_message");
      this.#waiting.set(id, { resolve, reject });
      this.#socket.send(text);
    });
  }

  /** Gives this socket up, without waiting for a close that a dead network would never deliver. */
  drop(code = 0) {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    clearTimeout(this.#watchdog);
    if (this.#readyAt !== null && (code !== TRY_ANOTHER_HUB || performance.now() - this.#readyAt > STABLE_AFTER))
      this.#failures = 0;
    this.#readyAt = null;
    this.#tryLater(code === CROWDED ? CROWDED_WAIT : undefined);
    this.#owner.closed(code === REPLACED);
    for (const { reject } of this.#waiting.values()) reject(new Refusal("lost"));
    this.#waiting.clear();
  }

  /** @param {number} [most] The longest wait. */
  #tryLater(most) {
    this.#retry = setTimeout(() => this.#tryAgain(), backOff(this.#failures++, most));
  }

  /** Each attempt that fails makes Firefox delay the next, by up to 60 s. So after one, wait for HTTP to answer. */
  async #tryAgain() {
    const { connections } = this;
    const since = this.#unansweredSince;
    const worthIt = since === null || performance.now() - since > DIAL_ANYWAY_AFTER || (await hubAnswers(PATIENCE));
    if (connections !== this.connections) return;
    if (worthIt) this.#connect();
    else this.#tryLater();
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#unansweredSince = performance.now();
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"), "belote.v1.json");
    this.#socket = socket;
    this.connections++;
    this.#dropUnlessHeardWithin(PATIENCE);
    socket.onopen = () => {
      this.#unansweredSince = null;
      socket.onclose = ({ code }) => this.drop(code);
      this.#owner.opened();
    };
    socket.onclose = () => {
      this.drop();
      this.#owner.refused();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
  }

  /** @param {HubFrame} frame */
  #receive(frame) {
    clearTimeout(this.#watchdog);
    if (frame.type !== "ok" && frame.type !== "error") return this.#owner.frame(frame);
    if ("now" in frame) this.#setClock(Number(frame.now));
    const waiter = this.#waiting.get(frame.id);
    this.#waiting.delete(frame.id);
    if (frame.type === "ok") waiter?.resolve(frame);
    else waiter?.reject(new Refusal(frame.code, frame));
  }

  /** Every ping brings the hub's time, so a step of either clock is soon followed. @param {number} now */
  #setClock(now) {
    if (!this.#clockOffset || Math.abs(now - this.now()) > CLOCK_JITTER) this.#clockOffset = now - Date.now();
  }

  /** @param {number} patience */
  #ping(patience) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send('{"type":"ping"}');
    this.#dropUnlessHeardWithin(patience);
  }

  /** @param {number} patience */
  #dropUnlessHeardWithin(patience) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.drop(), patience);
  }
}
