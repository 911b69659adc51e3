// How the reader's cards look and in which order they are held, with a hand that shows it.
/** @import { App } from "../core/app.js" */
/** @import { HandOrder } from "../core/prefs.js" */
import { cardImage } from "../art/card.js";
import { choice } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isTrump } from "../core/moves.js";
import { sortHand } from "../table/order.js";

/** Every choice puts these in another order. */
const SAMPLE = { cards: ["JH", "9H", "AH", "TS", "KS", "8C"], trump: "H" };

/** @param {App} app @param {HTMLElement} fourColours The switch, which belongs here too. */
export function cardSettings(app, fourColours) {
  const { prefs } = app;
  const sample = h("div", { class: "card-row sample-hand", role: "group", "aria-label": t("settings.sample") });
  /** @param {string} card */
  const held = (card) => {
    const node = cardImage(card);
    node.classList.toggle("trump", isTrump(card, SAMPLE.trump));
    return node;
  };
  const showSample = () =>
    sample.replaceChildren(...sortHand(SAMPLE.cards, SAMPLE.trump, SAMPLE.trump, prefs.get("handOrder")).map(held));
  /** @param {Partial<HandOrder>} change */
  const reorder = (change) => {
    prefs.set("handOrder", { ...prefs.get("handOrder"), ...change });
    showSample();
  };
  /** @type {[boolean, string][]} */
  const decks = [
    [false, t("settings.illustrated")],
    [true, t("settings.largePrint")],
  ];
  /** @type {[HandOrder["suits"], string][]} */
  const suitOrders = [
    ["alternating", t("settings.alternating")],
    ["fixed", t("settings.fixedSuits")],
    ["trumpLeft", t("settings.trumpLeft")],
    ["trumpRight", t("settings.trumpRight")],
  ];
  /** @type {[HandOrder["ranks"], string][]} */
  const rankOrders = [
    ["strongLeft", t("settings.strongLeft")],
    ["strongRight", t("settings.strongRight")],
    ["sequence", t("settings.sequence")],
  ];
  const { suits, ranks } = prefs.get("handOrder");
  showSample();
  return h(
    "details",
    "card-settings",
    h("summary", "", t("settings.cards"), h("small", "", t("settings.cardsHelp"))),
    sample,
    choice(t("settings.deck"), decks, prefs.get("largePrint"), (large) => {
      prefs.set("largePrint", large);
      app.applyPrefs();
    }),
    choice(t("settings.suitOrder"), suitOrders, suits, (suits) => reorder({ suits })),
    choice(t("settings.rankOrder"), rankOrders, ranks, (ranks) => reorder({ ranks })),
    fourColours,
  );
}
