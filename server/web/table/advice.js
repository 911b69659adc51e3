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

/** The two most telling reasons. A newer hub may give some that this page cannot word. @param {ReasonFacts[]} reasons */
export const reasonsText = (reasons) =>
  reasons
    .filter(({ code }) => has(`reason.${code}`))
    .slice(0, 2)
    .map(reasonText)
    .join(" ");

/** @param {string} heading @param {ReasonFacts[]} reasons */
const said = (heading, reasons) => h("span", "", h("b", "", heading), " ", reasonsText(reasons));

/**
 * The advised move and why; or, while another card is lifted, why not that one.
 * @param {HintFrame} hint @param {string | null} lifted
 */
export function adviceNote({ move, reasons, against = {} }, lifted) {
  const [card, others] = [moveName(move), Object.entries(against)];
  if (lifted && against[lifted]) {
    const heading = t("coach.rather", { card, other: cardName(lifted) });
    return h("p", "advice", icon("bulb"), said(heading, against[lifted]));
  }
  const heading = isBid(move) ? `${card}.` : t("coach.play", { card });
  const words = said(heading, reasons);
  const rows = () =>
    others.map(([other, why]) =>
      h("li", "", cardImage(other), said(t("coach.rather", { card, other: cardName(other) }), why)),
    );
  const open = () => dialog(t("coach.whyNot"), h("ul", "why-not", rows()));
  if (others.length > 0) words.append(" ", button(t("coach.whyNot"), open, { class: "link" }));
  return h("p", "advice", icon("bulb"), words);
}
