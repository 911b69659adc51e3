// The address after `#` names the screen: `#rules`, or `#room=K7MQ2X`. A fragment works under any path prefix.
import { focus } from "./dom.js";

export function route() {
  const [[name, argument] = ["", ""]] = new URLSearchParams(location.hash.slice(1));
  return { name, argument };
}

/** Shows one screen at a time in an element. */
export class ScreenSlot {
  #showing = new AbortController();
  #node;

  /** @param {HTMLElement} node @param {AbortSignal} [until] */
  constructor(node, until) {
    this.#node = node;
    until?.addEventListener("abort", () => this.#showing.abort());
  }

  /** @param {(signal: AbortSignal) => HTMLElement | Promise<HTMLElement>} build */
  async show(build) {
    this.#showing.abort();
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const screen = await build(signal);
    if (signal.aborted) return;
    this.#node.replaceChildren(screen);
    scrollTo(0, 0);
    focus(screen.querySelector("[data-first]") ?? document.getElementById("screen"));
  }
}

/** Calls back every `ms`, until the signal aborts. @param {number} ms @param {AbortSignal} until @param {() => unknown} call */
export function every(ms, until, call) {
  const timer = setInterval(call, ms);
  until.addEventListener("abort", () => clearInterval(timer));
}
