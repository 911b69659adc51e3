// The address after `#` names the screen: `#rules`, or `#room=K7MQ2X`. A fragment works under any path prefix.
import { focus } from "./dom.js";

/** A link whose `#` a mailer has escaped, or turned into part of the query. */
const IN_QUERY = /[?&#]((?:room|watch|review|transfer|contest|desk|projector)=.*)/i;

/** The screens whose argument is a contest's code. */
export const CONTEST_PAGES = ["contest", "desk", "projector"];

/** Undoes every layer of escaping that chat apps and mailers put on a link. @param {string} text @returns {string} */
function unescaped(text) {
  const plain = text
    .replace(/(%[0-9a-f]{2})+/gi, (bytes) => new URLSearchParams(`a=${bytes}`).get("a") ?? "")
    .replace(/&amp;/gi, "&");
  return plain === text ? text : unescaped(plain);
}

/** A value, without the punctuation or the words that came after the link. @param {string} text */
const value = (text) => (text.match(/^[\w-]{6,}/) ?? text.match(/^[\p{L}\p{N} -]*/u) ?? [""])[0].replace(/[ _-]+$/, "");

/**
 * The screen's name, its argument, and any further `&key=value`.
 * @param {{hash: string, search: string}} [address]
 * @returns {{name: string, argument: string, params: Record<string, string>}}
 */
export function route({ hash, search } = location) {
  const text = unescaped(hash).replace(/^[#!/]+/, "") || (unescaped(search).match(IN_QUERY)?.[1] ?? "");
  const [[name, argument], ...others] = text.split(/[&?#]/).map((part) => {
    const [key, given = ""] = part.split("=");
    return [value(key).toLowerCase(), value(given)];
  });
  return { name, argument, params: Object.fromEntries(others.reverse()) };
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
    // Somebody who is writing in the chat as a game begins must not find that their next key plays a card.
    if (document.activeElement?.closest(".chat")) return;
    focus(screen.querySelector("[data-first]") ?? document.getElementById("screen"));
  }
}

/** Calls back every `ms`, until the signal aborts. @param {number} ms @param {AbortSignal} until @param {() => unknown} call */
export function every(ms, until, call) {
  const timer = setInterval(call, ms);
  until.addEventListener("abort", () => clearInterval(timer));
}
