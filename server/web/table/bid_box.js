// Bidding in Coinche: a value and a trump, then one confirmation. It offers only what the hub lists as legal.
import { button } from "../core/controls.js";
import { focus, h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { bidValue, isPass, multiplierOf, trumpOf } from "../core/moves.js";
import { bidName, trumpSign, valueText } from "./bid_words.js";

export class BidBox {
  /** The trump that is chosen, and not yet bid. @type {string | null} */
  trump = null;
  /** @type {number | null} */
  #value = null;
  /** @type {string[]} */
  #legal = [];
  #confirm = h("button", { type: "submit", class: "button bid confirm" });
  node = h("form", {
    class: "bid-box",
    "aria-label": t("bid.yours"),
    hidden: true,
    onsubmit: (event) => this.#submit(event),
    onkeydown: (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  });
  #owner;

  /** @param {{bid: (move: string) => void, chose: () => void}} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** @param {string[]} legal Empty when the viewer is not to bid. @param {string} [advised] */
  draw(legal, advised) {
    this.#legal = legal;
    this.node.hidden = legal.length === 0;
    if (paint(this.node, legal, () => legal.length > 0 && this.#build())) this.#choose(this.#values[0] ?? null, null);
    for (const node of this.node.querySelectorAll("button")) {
      node.classList.toggle("advised", node.dataset.move === advised);
    }
  }

  /** Chooses a bid's value and trump, and leaves the confirmation to the viewer. @param {string} move */
  prepare(move) {
    if (bidValue(move)) this.#choose(bidValue(move), trumpOf(move));
  }

  /** Chooses a trump as a tap on its button would. @param {string} trump @returns {boolean} Whether it can be bid. */
  offer(trump) {
    if (!this.#legal.some((move) => trumpOf(move) === trump)) return false;
    this.#choose(this.#value, trump);
    this.#owner.chose();
    focus(this.#confirm);
    return true;
  }

  get #values() {
    return [...new Set(this.#legal.flatMap((move) => bidValue(move) ?? []))];
  }

  get #move() {
    return this.#legal.find((move) => this.trump && trumpOf(move) === this.trump && bidValue(move) === this.#value);
  }

  #build() {
    const trumps = [...new Set(this.#legal.flatMap((move) => trumpOf(move) ?? []))];
    const values = this.#values.map((value) =>
      this.#option("value", String(value), valueText(value), () => this.#choose(value, this.trump)),
    );
    const suits = trumps.map((trump) =>
      this.#option("trump", trump, [trumpSign(trump), h("span", "unseen", t(`suit.${trump}`))], () =>
        this.#choose(this.#value, trump),
      ),
    );
    /** @param {string} kind @param {string} label @param {HTMLElement[]} options */
    const group = (kind, label, options) =>
      options.length > 0 && h("div", { class: `picks ${kind}`, role: "radiogroup", "aria-label": label }, options);
    const pass = this.#legal.find(isPass);
    const doubling = this.#legal.find((move) => multiplierOf(move) > 1);
    return [
      group("values", t("bid.value"), values),
      group("trumps", t("table.trump"), suits),
      // The confirmation, or an empty place, keeps Pass and Coinche apart.
      h(
        "div",
        "calls",
        pass && this.#call(pass, ""),
        values.length > 0 && this.#confirm,
        doubling && this.#call(doubling, "doubling"),
      ),
    ];
  }

  /** @param {string} name @param {string} value @param {import("../core/dom.js").Child} label @param {() => void} choose */
  #option(name, value, label, choose) {
    const onchange = () => {
      choose();
      this.#owner.chose();
    };
    return h("label", "", h("input", { type: "radio", name, value, onchange }), h("span", "", label));
  }

  /** @param {string} move @param {string} kind */
  #call(move, kind) {
    return button(bidName(move), () => this.#owner.bid(move), { class: `button bid ${kind}`, "data-move": move });
  }

  /** @param {number | null} value @param {string | null} trump */
  #choose(value, trump) {
    [this.#value, this.trump] = [value, trump];
    for (const input of this.node.querySelectorAll("input")) {
      input.checked = input.value === (input.name === "value" ? String(value) : trump);
    }
    this.#revealValue();
    const move = this.#move;
    this.#confirm.setAttribute("aria-disabled", String(!move));
    this.#confirm.dataset.move = move ?? "";
    if (!move || !value || !trump) return this.#confirm.replaceChildren(t("bid.chooseTrump"));
    this.#confirm.replaceChildren(
      h("span", "unseen", bidName(move)),
      h("small", { "aria-hidden": true }, t("bid.bid")),
      h("b", { "aria-hidden": true }, valueText(value), trumpSign(trump)),
    );
  }

  /** Scrolls the chosen value to the middle of its row, so that the next ones show. */
  #revealValue() {
    const chip = this.node.querySelector(".values label:has(:checked)");
    const row = chip?.parentElement;
    if (!row) return;
    const [inner, outer] = [chip.getBoundingClientRect(), row.getBoundingClientRect()];
    // A value in full view stays where it is, under the finger.
    if (inner.left >= outer.left && inner.right <= outer.right) return;
    row.scrollBy({ left: inner.left + inner.width / 2 - outer.left - outer.width / 2 });
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    const move = this.#move;
    // The Tab key reaches a trump without choosing it, so there Enter chooses first.
    const reached = this.node.querySelector(".trumps input:focus");
    if (move) this.#owner.bid(move);
    else if (reached instanceof HTMLInputElement) reached.click();
    else focus(this.node.querySelector(".trumps input"));
  }
}
