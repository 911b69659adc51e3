// One WebSocket at a time: requests and their replies, a heartbeat, and reconnecting.
/** @import { Frame } from "./types.js" */

const PING_EVERY = 10_000;
// Shorter than the gap between pings, or each ping would put off the verdict on the last.
const PATIENCE = 8000;
// A phone that wakes often holds a dead socket that still looks open.
const PATIENCE_ON_WAKING = 2000;
const REPLACED = 4001;

/** An `error` reply, or the code `lost` when the connection went before any reply came. */
export class Refusal extends Error {
  /** @param {string} code @param {string} [rule] */
  constructor(code, rule) {
    super(code);
    this.code = code;
    this.rule = rule;
  }
}

/** Random, so that a restarted hub's players do not all return in the same instant. @param {number} failures */
export const backOff = (failures) => Math.min(8000, 400 * 2 ** failures) * (0.25 + 0.75 * Math.random());

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (reply: Frame) => void, reject: (why: Refusal) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #watchdog = 0;
  #owner;

  /** @param {{opened: () => void, frame: (frame: Frame) => void, closed: (replaced: boolean) => void}} owner */
  constructor(owner) {
    this.#owner = owner;
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.#probe(PATIENCE_ON_WAKING));
    setInterval(() => this.#probe(PATIENCE), PING_EVERY);
  }

  /** Connects now, or makes sure that the connection is alive. */
  wake() {
    this.#failures = 0;
    if (this.#socket?.readyState === WebSocket.OPEN) return this.#probe(PATIENCE_ON_WAKING);
    this.drop();
    this.#connect();
  }

  /** The connection proved useful, so the next back-off starts short. */
  settled() {
    this.#failures = 0;
  }

  /** @param {string} type @param {object} [fields] @returns {Promise<Frame>} */
  request(type, fields) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Refusal("lost");
      const id = ++this.#lastId;
      this.#waiting.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...fields, type, id }));
    });
  }

  /** Gives this socket up, without waiting for a close that a dead network would never deliver. */
  drop(replaced = false) {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    clearTimeout(this.#watchdog);
    this.#retry = setTimeout(() => this.#connect(), backOff(this.#failures++));
    this.#owner.closed(replaced);
    for (const { reject } of this.#waiting.values()) reject(new Refusal("lost"));
    this.#waiting.clear();
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"), "belote.v1.json");
    this.#socket = socket;
    this.#expect(PATIENCE);
    socket.onopen = () => this.#owner.opened();
    socket.onclose = ({ code }) => this.drop(code === REPLACED);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    clearTimeout(this.#watchdog);
    if (frame.type !== "ok" && frame.type !== "error") return this.#owner.frame(frame);
    const waiter = this.#waiting.get(frame.id);
    this.#waiting.delete(frame.id);
    if (frame.type === "ok") waiter?.resolve(frame);
    else waiter?.reject(new Refusal(frame.code, frame.rule));
  }

  /** @param {number} patience */
  #probe(patience) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send('{"type":"ping"}');
    this.#expect(patience);
  }

  /** @param {number} patience */
  #expect(patience) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.drop(), patience);
  }
}
