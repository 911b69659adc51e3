// The viewer's cards, and choosing one by touch, mouse or keyboard.
/** @import { Snapshot } from "../net/types.js" */
import { cardFace, cardName } from "../art/card.js";
import { icon } from "../art/icons.js";
import { focus, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { allPlays, hasAuction, isTrump } from "../core/moves.js";
import { animate } from "./motion.js";
import { AUCTION_RANKING, sortHand } from "./order.js";

// A press this soon after a card was played is ignored. Not every phone counts a double tap in the click's `detail`.
const DOUBLE_TAP = 350;

/**
 * @typedef {object} HandOwner
 * @property {(card: string) => void} choose Any card, legal or not.
 * @property {() => void} lifted
 * @property {() => void} pointed
 * @property {() => boolean} oneTap
 * @property {() => import("../core/prefs.js").HandOrder} [order]
 */

/** @param {HTMLElement} node @param {string} card @param {boolean} advised */
function markAdvised(node, card, advised) {
  if (node.classList.contains("advised") === advised) return;
  node.classList.toggle("advised", advised);
  node.setAttribute("aria-label", advised ? t("coach.advised", { card: cardName(card) }) : cardName(card));
  node.querySelector(".advised-mark")?.remove();
  if (!advised) return;
  const mark = icon("bulb");
  mark.classList.add("advised-mark");
  node.append(mark);
}

export class Hand {
  node = h("div", { class: "hand", role: "group", "aria-label": t("table.hand") });
  /** The card raised by a first tap, or by the coach. @type {string | null} */
  lifted = null;
  /** The card that the mouse or the focus last came to. @type {string | null} */
  pointed = null;
  /** @type {Map<string, HTMLButtonElement>} */
  #cards = new Map();
  /** @type {string[]} */
  #legal = [];
  #layout = "";
  #pointer = "";
  #playedAt = Number.NEGATIVE_INFINITY;
  #owner;

  /** @param {HandOwner} [owner] Without one the cards are only to be looked at. */
  constructor(owner) {
    this.#owner = owner;
    this.node.addEventListener("keydown", (event) => this.#key(event));
    this.node.addEventListener("pointerdown", (event) => {
      this.#pointer = event.pointerType;
    });
  }

  /**
   * @param {Snapshot} state @param {string[]} legal The cards that may be played now.
   * @param {string | null} chosen The trump that the viewer is about to bid.
   * @param {string} [advised] The coach's move.
   */
  draw({ hand, deal, seat }, legal, chosen, advised) {
    // Sorting with the cards already played keeps the suits from changing places in mid-deal.
    const played = (deal ? allPlays(deal) : []).filter((play) => play.seat === seat).map((play) => play.card);
    const trump = deal?.trump ?? null;
    const ranking = trump ?? chosen ?? (deal && hasAuction(deal) ? AUCTION_RANKING : null);
    const sorted = sortHand([...hand, ...played], trump, ranking, this.#owner?.order?.());
    const cards = sorted.filter((card) => hand.includes(card));
    this.#arrange(cards, deal?.number ?? 0);
    this.#legal = legal;
    for (const [card, node] of this.#cards) {
      node.classList.toggle("legal", legal.includes(card));
      node.classList.toggle("dimmed", legal.length > 0 && !legal.includes(card));
      node.classList.toggle("trump", isTrump(card, trump ?? chosen));
      node.setAttribute("aria-disabled", String(!legal.includes(card)));
      markAdvised(node, card, card === advised);
    }
    this.lift(this.lifted && legal.includes(this.lifted) ? this.lifted : null);
    const current = cards.find((card) => this.#cards.get(card) === document.activeElement);
    this.#setTabStop(current ?? cards.find((card) => legal.includes(card)) ?? cards[0]);
  }

  /** @param {string | null} lifted */
  lift(lifted) {
    this.lifted = lifted;
    for (const [card, node] of this.#cards) node.classList.toggle("lifted", card === lifted);
  }

  /** Focuses the lifted card, or else the first that may be played. */
  focus() {
    const card = this.lifted ?? this.node.querySelector(".legal")?.getAttribute("data-card");
    if (!card) return;
    this.#setTabStop(card);
    focus(this.#cards.get(card));
  }

  /** @param {string} card */
  placeOf(card) {
    return this.#cards.get(card)?.getBoundingClientRect();
  }

  /** @param {string} card */
  shake(card) {
    const node = this.#cards.get(card);
    if (node)
      animate(
        node,
        ["0", "-5px", "5px", "-3px", "0"].map((translate) => ({ translate })),
        300,
      );
  }

  /** @param {string[]} cards @param {number} deal */
  #arrange(cards, deal) {
    const layout = `${deal} ${cards}`;
    if (layout === this.#layout) return;
    const sameDeal = this.#layout.startsWith(`${deal} `);
    this.#layout = layout;
    for (const [card, node] of this.#cards) {
      if (sameDeal && cards.includes(card)) continue;
      node.remove();
      this.#cards.delete(card);
    }
    let dealt = 0;
    const nodes = cards.map((card) => this.#cards.get(card) ?? this.#addCard(card, dealt++));
    if (nodes.some((node, i) => this.node.children[i] !== node)) this.node.append(...nodes);
    // Force a layout, or a card that was just re-inserted would jump to its place instead of sliding.
    this.node.getBoundingClientRect();
    for (const [i, node] of nodes.entries()) {
      node.style.setProperty("--at", String(i - (nodes.length - 1) / 2));
      node.style.setProperty("--gaps", String(Math.max(1, nodes.length - 1)));
    }
  }

  /** @param {string} card @param {number} nth */
  #addCard(card, nth) {
    /** @param {MouseEvent} event */
    const onclick = (event) => this.#press(card, event);
    const node = h(
      "button",
      { type: "button", class: "card", "data-card": card, "aria-label": cardName(card), onclick },
      cardFace(card),
    );
    node.addEventListener("focus", () => this.#point(card));
    node.addEventListener("pointermove", ({ pointerType }) => pointerType === "mouse" && this.#point(card));
    node.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.#point(null));
    this.#cards.set(card, node);
    animate(node, [{ translate: "0 -34vh", scale: 0.5, opacity: 0 }, {}], 380, { delay: nth * 60 });
    return node;
  }

  /** @param {string | null} card */
  #point(card) {
    if (card === this.pointed) return;
    this.pointed = card;
    this.#owner?.pointed();
  }

  /** @param {string} card @param {MouseEvent} event */
  #press(card, event) {
    const owner = this.#owner;
    const byPointer = event.detail > 0;
    if (!owner || (byPointer && event.timeStamp - this.#playedAt < DOUBLE_TAP)) return;
    const legal = this.#legal.includes(card);
    const twoTaps = byPointer && this.#pointer === "touch" && !owner.oneTap();
    if (legal && twoTaps && this.lifted !== card) {
      this.pointed = card;
      this.lift(card);
      return owner.lifted();
    }
    if (event.detail > 1 && !twoTaps) return;
    if (legal) this.#playedAt = event.timeStamp;
    owner.choose(card);
  }

  /** Makes this card the only one that the Tab key reaches. @param {string} stop */
  #setTabStop(stop) {
    for (const [card, node] of this.#cards) node.tabIndex = card === stop ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    const nodes = [...this.node.children];
    const at = nodes.indexOf(/** @type {Element} */ (event.target));
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = nodes[(to + nodes.length) % nodes.length];
    this.#setTabStop(next.getAttribute("data-card") ?? "");
    focus(next);
  }
}
