/** @import { App } from "../core/app.js" */
/** @import { SuitOrder } from "../core/rules.js" */
import { cardImage, cardRow } from "../art/card.js";
import { pageHeader, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { suitOrders } from "../core/moves.js";
import { DECLARATIONS } from "../core/rules.js";
import { playSolo } from "../dialogs/new_game.js";
import { isRed } from "../table/order.js";

/** @param {string} title @param {string} suit @param {SuitOrder} order */
function ladder(title, suit, { ranks, points }) {
  const steps = [...ranks].map((rank, i) => h("li", "", cardImage(rank + suit), h("b", "", num(points[i]))));
  return [h("h3", "", title), h("ol", "ladder", steps)];
}

/** The cards from strongest to weakest, with their points: in trump, and in a suit of the other colour. */
export function cardValues(trump = "H") {
  const orders = suitOrders(trump);
  const plain = isRed(trump) ? "S" : "H";
  return h(
    "div",
    "",
    ladder(t("values.trump"), trump, orders[trump]),
    ladder(t("values.plain"), plain, orders[plain]),
    h("p", "", t("values.note")),
  );
}

/** @param {string} topic @param {"p" | "ol" | "ul"} form @param {import("../core/dom.js").Child} [extra] */
function section(topic, form, extra) {
  const lines = t(`rules.text.${topic}`)
    .split("\n")
    .map((line) => h(form === "p" ? "p" : "li", "", line));
  return h("section", "", h("h2", "", t(`rules.heading.${topic}`)), form === "p" ? lines : h(form, "", lines), extra);
}

export function howToPlay() {
  const rows = Object.entries(DECLARATIONS).map(([name, { cards, points }]) =>
    h("li", "", cardRow(cards), h("span", "", t(`rules.example.${name}`)), h("b", "", num(points))),
  );
  return h(
    "div",
    "prose",
    section("aim", "p"),
    h("section", "", h("h2", "", t("values.title")), cardValues()),
    section("taking", "p"),
    section("playing", "ol"),
    section("bonuses", "p", h("ul", "melds", rows)),
    section("scoring", "ul"),
    section("tips", "ul"),
    section("keys", "p"),
  );
}

/** @param {App} app */
export const howToPlayScreen = (app) =>
  h(
    "div",
    "page reading",
    pageHeader(app, t("rules.title")),
    h(
      "article",
      "paper",
      howToPlay(),
      h(
        "div",
        "actions",
        primary(t("home.playNow"), () => playSolo(app)),
      ),
    ),
  );
