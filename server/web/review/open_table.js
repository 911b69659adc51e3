// A position with all four hands face up.
/** @import { Seating } from "../core/types.js" */
import { avatar } from "../art/avatar.js";
import { cardImage } from "../art/card.js";
import { suitSign } from "../art/suits.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isTrump } from "../core/moves.js";
import { nameLabel, nameOf } from "../core/wording.js";
import { SIDES, sideOf, sortHand } from "../table/order.js";

export class OpenTable {
  #places = SIDES.map((side) => h("div", { class: `open-seat at-${side}`, role: "group" }));
  #middle = h("div", { class: "open-trick", role: "group", "aria-label": t("table.trick") });
  node = h("div", "open-table", this.#places, this.#middle);

  /**
   * @param {Seating} table @param {number} viewer @param {number} dealer
   * @param {ReturnType<typeof import("./position.js").positionAt>} position
   * @param {{played?: string, better?: string}} lit
   */
  draw(table, viewer, dealer, { hands, upcard, trump, taker, trick, turn, winner }, { played, better }) {
    /** @param {string} card */
    const held = (card) => {
      const node = cardImage(card);
      node.classList.toggle("trump", isTrump(card, trump));
      node.classList.toggle("played", card === played);
      node.classList.toggle("better", card === better);
      return node;
    };
    for (const sitter of table.seats.slice(0, SIDES.length)) {
      const { seat } = sitter;
      const place = this.#places[sideOf(seat, viewer)];
      place.classList.toggle("to-play", seat === turn);
      place.setAttribute("aria-label", nameOf(table, sitter));
      const lit = hands[seat].filter((card) => card === played || card === better);
      paint(place, [sitter, hands[seat], trump, taker, dealer, lit, better], () => [
        h(
          "p",
          "",
          avatar(sitter),
          nameLabel(table, sitter),
          seat === dealer &&
            h("span", { class: "badge deals", role: "img", "aria-label": t("seat.dealer") }, t("seat.dealerMark")),
          seat === taker &&
            trump &&
            h("span", { class: "badge", role: "img", "aria-label": t("seat.taker") }, suitSign(trump)),
        ),
        h("div", "open-hand", sortHand(hands[seat], trump).map(held)),
      ]);
    }
    paint(this.#middle, [upcard, trick, winner, viewer], () => [
      upcard && h("span", "", cardImage(upcard)),
      ...trick.map(({ seat, card }) =>
        h("span", `from-${SIDES[sideOf(seat, viewer)]}${seat === winner ? " winner" : ""}`, cardImage(card)),
      ),
    ]);
  }
}
