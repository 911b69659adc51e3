/** @import { SuitOrder } from "../core/rules.js" */
import { cardImage } from "../art/card.js";
import { h } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { suitOrders } from "../core/moves.js";
import { isRed } from "../table/order.js";

/** A suit's cards from strongest to weakest, with their points. @param {string} title @param {string} suit @param {SuitOrder} order */
function ladder(title, suit, { ranks, points }) {
  const steps = [...ranks].map((rank, i) => h("li", "", cardImage(rank + suit), h("b", "", num(points[i]))));
  return [h("h3", "", title), h("ol", "ladder", steps)];
}

/** The trump suit and one of the other colour, or one suit for all where they are alike. @param {string} trump */
export function ladders(trump) {
  const orders = suitOrders(trump);
  if (!(trump in orders)) return ladder(t(orders.S.trump ? "values.allTrump" : "values.noTrump"), "S", orders.S);
  const plain = isRed(trump) ? "S" : "H";
  return [...ladder(t("values.trump"), trump, orders[trump]), ...ladder(t("values.plain"), plain, orders[plain])];
}

/** The cards' order and points under a contract. */
export const cardValues = (trump = "H") => h("div", "", ladders(trump), h("p", "", t("values.note")));
