/** @import { App } from "../core/app.js" */
import { cardImage, cardRow } from "../art/card.js";
import { pageHeader, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { playSolo } from "../dialogs/new_game.js";

/** @param {string} title @param {string} ranks @param {string} suit @param {number[]} points */
function ladder(title, ranks, suit, points) {
  const steps = [...ranks].map((rank, i) => h("li", "", cardImage(rank + suit), h("b", "", num(points[i] ?? 0))));
  return [h("h3", "", title), h("ol", "ladder", steps)];
}

/** The cards from strongest to weakest, with their points. */
export const cardValues = (trump = "H") =>
  h(
    "div",
    "",
    ladder(t("values.trump"), "J9ATKQ87", trump, [20, 14, 11, 10, 4, 3]),
    ladder(t("values.plain"), "ATKQJ987", "HD".includes(trump) ? "S" : "H", [11, 10, 4, 3, 2]),
    h("p", "", t("values.note")),
  );

/** @type {[string, string, number][]} */
const DECLARATIONS = [
  ["rules.fourJacks", "JS JH JC JD", 200],
  ["rules.fourNines", "9S 9H 9C 9D", 150],
  ["rules.fourOthers", "AS AH AC AD", 100],
  ["rules.cent", "TC JC QC KC AC", 100],
  ["rules.cinquante", "9D TD JD QD", 50],
  ["rules.tierce", "7S 8S 9S", 20],
];

/** @param {string} topic @param {"p" | "ol" | "ul"} form @param {import("../core/dom.js").Child} [extra] */
function section(topic, form, extra) {
  const lines = t(`rules.text.${topic}`)
    .split("\n")
    .map((line) => h(form === "p" ? "p" : "li", "", line));
  return h("section", "", h("h2", "", t(`rules.heading.${topic}`)), form === "p" ? lines : h(form, "", lines), extra);
}

export function rulesText() {
  const rows = DECLARATIONS.map(([key, cards, points]) =>
    h("li", "", cardRow(cards.split(" ")), h("span", "", t(key)), h("b", "", num(points))),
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
export const rulesScreen = (app) =>
  h(
    "div",
    "page reading",
    pageHeader(app, t("rules.title")),
    h(
      "article",
      "paper",
      rulesText(),
      h(
        "div",
        "actions",
        primary(t("home.playNow"), () => playSolo(app)),
      ),
    ),
  );
