// Draws any state as a table: four seats, the middle and a hand. It knows nothing of the network.
/** @import { Snapshot, TrickFacts } from "../net/types.js" */
import { cardImage } from "../art/card.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasAuction, playsOf } from "../core/moves.js";
import { trumpSign } from "./bid_words.js";
import { Hand } from "./hand.js";
import { animate, towards } from "./motion.js";
import { sideOf, sidesInTurn } from "./order.js";
import { SeatView } from "./seat.js";

export class TableView {
  #sides;
  #seats;
  #emblem = h("div", "emblem");
  #upcard = h("div", "upcard");
  #trick = h("div", { class: "trick", role: "group", "aria-label": t("table.trick") });
  #viewer = 0;

  /** @param {import("./hand.js").HandOwner} owner @param {boolean} clockwise */
  constructor(owner, clockwise) {
    this.#sides = sidesInTurn(clockwise);
    this.#seats = this.#sides.map((side) => new SeatView(side));
    this.hand = new Hand(owner);
    const [south, ...others] = this.#seats.map((seat) => seat.node);
    this.felt = h("div", "felt", this.#emblem, others, this.#upcard, this.#trick);
    this.node = h("div", "table", h("div", "cloth"), this.felt, south, this.hand.node);
  }

  /** @param {Snapshot} state @param {{legal?: string[], thinking?: number | null, chosen?: string | null, advised?: string}} [live] */
  draw(state, { legal = [], thinking = null, chosen = null, advised } = {}) {
    const { deal } = state;
    this.#viewer = state.seat ?? 0;
    this.node.classList.toggle("watching", state.seat === null);
    this.node.classList.toggle("auction", Boolean(deal && hasAuction(deal) && !deal.trump));
    for (const { seat } of state.seats) this.seat(seat).draw(state, seat, thinking === seat);
    paint(this.#emblem, deal?.trump, () => deal?.trump && trumpSign(deal.trump));
    const upcard = deal && !deal.trump && deal.upcard;
    paint(this.#upcard, [upcard, deal?.number], () => upcard && [h("span", "card back"), cardImage(upcard)]);
    this.#drawTrick(state);
    this.hand.draw(state, legal, chosen, advised);
  }

  /** @param {number} seat */
  seat(seat) {
    return this.#seats[sideOf(seat, this.#viewer)];
  }

  /** Marks the card that won the trick on the table. @param {TrickFacts} trick */
  markWinner(trick) {
    const best = playsOf(trick).find(({ seat }) => seat === trick.winner);
    this.#trick.querySelector(`[data-card="${best?.card}"]`)?.classList.add("winner");
  }

  /** Sweeps the trick towards its winner. @param {TrickFacts} trick @param {number} duration */
  sweepTrick({ winner }, duration) {
    const place = this.seat(winner).portrait.getBoundingClientRect();
    for (const card of this.#trick.children) {
      const end = { translate: towards(card, place), scale: 0.35, opacity: 0 };
      animate(card, [end], duration, { fill: "forwards", easing: "ease-in" });
    }
  }

  /** @param {Snapshot} state */
  #drawTrick(state) {
    const plays = state.deal?.trick ?? [];
    for (const [i, node] of [...this.#trick.children].entries()) {
      if (node.getAttribute("data-card") !== plays[i]?.card) node.remove();
    }
    for (const { seat, card } of plays.slice(this.#trick.childElementCount)) {
      const from = this.hand.placeOf(card) ?? this.seat(seat).portrait.getBoundingClientRect();
      const slot = h(
        "span",
        { class: `slot ${this.#sides[sideOf(seat, this.#viewer)]}`, "data-card": card },
        cardImage(card),
      );
      this.#trick.append(slot);
      const start = seat === state.seat ? {} : { scale: 0.4, opacity: 0.3 };
      if (slot.isConnected) animate(slot, [{ ...start, translate: towards(slot, from) }, {}], 280);
    }
  }
}
