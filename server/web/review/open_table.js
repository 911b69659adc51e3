// A position with all four hands face up.
/** @import { Prefs } from "../core/prefs.js" */
/** @import { Seating } from "../core/types.js" */
import { avatar } from "../art/avatar.js";
import { cardImage } from "../art/card.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isTrump, standingBid } from "../core/moves.js";
import { nameLabel, nameOf } from "../core/wording.js";
import { personLink } from "../people/person_link.js";
import { bidSaid, bidTone, contractLabel, trumpSign } from "../table/bid_words.js";
import { AUCTION_RANKING, sideOf, sidesInTurn, sortHand } from "../table/order.js";

export class OpenTable {
  #sides;
  #places;
  #order;
  #contract = h("div", "open-contract");
  #middle = h("div", { class: "open-trick", role: "group", "aria-label": t("table.trick") });

  /** @param {Prefs} prefs */
  constructor(prefs) {
    this.#order = prefs.get("handOrder");
    this.#sides = sidesInTurn(prefs.get("clockwise"));
    this.#places = this.#sides.map((side) => h("div", { class: `open-seat at-${side}`, role: "group" }));
    this.node = h("div", "open-table", this.#contract, this.#places, this.#middle);
  }

  /**
   * @param {Seating} table @param {number} viewer @param {number} dealer
   * @param {ReturnType<typeof import("./position.js").positionAt>} position
   * @param {{played?: string, better?: string}} lit
   */
  draw(
    table,
    viewer,
    dealer,
    { hands, upcard, trump, taker, trick, turn, winner, auction, words },
    { played, better },
  ) {
    /** @param {string} card */
    const held = (card) => {
      const node = cardImage(card);
      node.classList.toggle("trump", isTrump(card, trump));
      node.classList.toggle("played", card === played);
      node.classList.toggle("better", card === better);
      return node;
    };
    const bidding = auction !== null && !trump;
    for (const sitter of table.seats.slice(0, this.#sides.length)) {
      const { seat } = sitter;
      const place = this.#places[sideOf(seat, viewer)];
      place.classList.toggle("to-play", seat === turn);
      place.setAttribute("aria-label", nameOf(table, sitter));
      const lit = hands[seat].filter((card) => card === played || card === better);
      paint(place, [sitter, hands[seat], bidding, trump, taker, dealer, lit, better], () => [
        h(
          "p",
          "",
          avatar(sitter),
          personLink(sitter.player, nameLabel(table, sitter)),
          seat === dealer &&
            h("span", { class: "badge deals", role: "img", "aria-label": t("seat.dealer") }, t("seat.dealerMark")),
          seat === taker &&
            trump &&
            h("span", { class: "badge", role: "img", "aria-label": t("seat.taker") }, trumpSign(trump)),
        ),
        h("div", "open-hand", sortHand(hands[seat], trump, bidding ? AUCTION_RANKING : trump, this.#order).map(held)),
      ]);
    }
    /** @param {number} seat */
    const from = (seat) => `from-${this.#sides[sideOf(seat, viewer)]}`;
    const contract = auction && standingBid(auction);
    paint(
      this.#contract,
      [auction, table],
      () => auction && (contract ? contractLabel(table, contract) : t("bid.none")),
    );
    paint(this.#middle, [upcard, trick, winner, viewer, words], () => [
      upcard && h("span", "", cardImage(upcard)),
      ...words.map(({ seat, move }) => h("span", `said ${bidTone(move)} ${from(seat)}`, bidSaid(move))),
      ...trick.map(({ seat, card }) => h("span", `${from(seat)}${seat === winner ? " winner" : ""}`, cardImage(card))),
    ]);
  }
}
