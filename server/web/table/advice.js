// The coach's answer, in words.
/** @import { HintFrame, ReasonFacts } from "../net/types.js" */
import { cardImage, cardName } from "../art/card.js";
import { icon } from "../art/icons.js";
import { button, dialog } from "../core/controls.js";
import { h } from "../core/dom.js";
import { has, signed, t } from "../core/i18n.js";
import { isBid } from "../core/moves.js";
import { bidName } from "./bid_words.js";

const CARDS = ["card", "other", "kept", "target"];
const TRUMPS = ["suit", "trump", "other_trump"];

/** @param {string} move */
export const moveName = (move) => (isBid(move) ? bidName(move) : cardName(move));

/** @param {ReasonFacts} reason */
function reasonText({ code, params }) {
  const worded = Object.entries(params).map(([name, value]) => {
    if (CARDS.includes(name)) return [name, cardName(String(value))];
    if (TRUMPS.includes(name)) return [name, t(`suit.${value}`)];
    return [name, name === "points" ? signed(Number(value)) : value];
  });
  return t(`reason.${code}`, Object.fromEntries(worded));
}

/** The most telling reasons. A newer hub may give some that this page cannot word. @param {ReasonFacts[]} reasons */
export const reasonsText = (reasons, most = 2) =>
  reasons
    .filter(({ code }) => has(`reason.${code}`))
    .slice(0, most)
    .sort((one, other) => Number(one.code === "equal") - Number(other.code === "equal"))
    .map(reasonText)
    .join(" ");

/** What is in the hand tells a learner more than odds do. @param {ReasonFacts[]} reasons */
const plainest = (reasons) => [...reasons.filter(({ params }) => !("chances" in params)), ...reasons];

/** @param {string} heading @param {string} why */
const said = (heading, why) => h("span", "", h("b", "", heading), " ", why);

/** @param {string} heading @param {HintFrame["against"]} against */
function whyNotDialog(heading, against) {
  /** @type {Map<string, string[]>} */
  const cardsByReason = new Map();
  for (const [card, why] of Object.entries(against)) {
    const text = reasonsText(why);
    cardsByReason.set(text, [...(cardsByReason.get(text) ?? []), card]);
  }
  const rows = [...cardsByReason].map(([text, cards]) =>
    h(
      "li",
      "",
      h(
        "span",
        "",
        cards.map((card) => cardImage(card)),
      ),
      text,
    ),
  );
  dialog(t("coach.whyNot"), h("p", "", h("b", "", heading)), h("ul", "why-not", rows));
}

/**
 * The advised move and why; or, while the player considers another card, why not that one.
 * @param {HintFrame} hint @param {string | null} considered @param {boolean} brief A lesson has its own words too.
 */
export function adviceNote({ move, reasons, against = {} }, considered, brief) {
  const card = moveName(move);
  const heading = isBid(move) ? `${card}.` : t("coach.play", { card });
  const why = considered && against[considered];
  if (why) {
    const equal = why.some(({ code }) => code === "equal");
    const words = said(equal ? heading : t("coach.rather", { card, other: cardName(considered) }), reasonsText(why));
    return h("p", "advice", icon("bulb"), words);
  }
  const words = said(heading, brief && isBid(move) ? reasonsText(plainest(reasons), 1) : reasonsText(reasons));
  const whyNot = button(t("coach.whyNot"), () => whyNotDialog(heading, against), { class: "link" });
  if (Object.keys(against).length > 0) words.append(" ", whyNot);
  return h("p", "advice", icon("bulb"), words);
}
