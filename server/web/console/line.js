// The operator's own connection. It never says hello, so it is no player, and no ban or passphrase stops it.
/** @import { Fields } from "../core/types.js" */
/** @import { Replies, Requests } from "../net/types.js" */
import { PATIENCE, Refusal } from "../net/socket.js";

export class ConsoleLine {
  /** @type {Promise<WebSocket> | null} */
  #opening = null;
  /** The hub answers in order. @type {{resolve: (reply: any) => void, reject: (why: Refusal) => void}[]} */
  #waiting = [];

  /** @param {AbortSignal} until */
  constructor(until) {
    until.addEventListener("abort", () => this.#opening?.then((socket) => socket.close()).catch(() => {}));
  }

  /**
   * It connects when it must, and never repeats a request by itself.
   * @template {keyof Requests} K @param {K} type @param {Fields<K>} fields @returns {Promise<Replies[K]>}
   */
  async ask(type, fields) {
    this.#opening ??= this.#open();
    const socket = await this.#opening;
    const silence = setTimeout(() => socket.dispatchEvent(new Event("close")), PATIENCE);
    socket.send(JSON.stringify({ ...fields, type }));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject })).finally(() =>
      clearTimeout(silence),
    );
  }

  /** @returns {Promise<WebSocket>} */
  #open() {
    return new Promise((resolve, reject) => {
      const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"), "belote.v1.json");
      socket.onopen = () => resolve(socket);
      socket.onmessage = ({ data }) => {
        const frame = JSON.parse(data);
        if (frame.type === "ok") this.#waiting.shift()?.resolve(frame);
        else if (frame.type === "error") this.#waiting.shift()?.reject(new Refusal(frame.code));
      };
      socket.onclose = () => {
        socket.onmessage = socket.onclose = this.#opening = null;
        socket.close();
        reject(new Refusal("lost"));
        for (const waiter of this.#waiting.splice(0)) waiter.reject(new Refusal("lost"));
      };
    });
  }
}
