// A table seen from outside: who is there, and on what terms.
/** @import { Child } from "../core/dom.js" */
/** @import { Listing } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { h } from "../core/dom.js";
import { inRow, isolate, num, t } from "../core/i18n.js";
import { nameOf, optionLabels } from "../core/wording.js";

/** @param {Listing} table */
export const progress = ({ phase, totals }) =>
  phase === "waiting" ? t("home.waiting") : `${num(totals[0])} – ${num(totals[1])}`;

/** What somebody who sits down agrees to, besides the game. @param {Listing} table */
const terms = ({ clock, coach, ranked, unranked }) => [
  clock ? t("tag.clock", { seconds: clock }) : clock === 0 && t("home.noClock"),
  Boolean(coach) && t("tag.coach"),
  ranked !== undefined && t(ranked ? "tag.ranked" : unranked === "program" ? "tag.unrankedProgram" : "tag.unranked"),
];

/** Facts in a row, which breaks only after a separator. @param {(string | false)[]} facts */
const unbroken = (facts) =>
  facts
    .filter(Boolean)
    .flatMap((fact, place, all) =>
      place < all.length - 1 ? [h("span", "fact", fact, t("app.separator").trimEnd()), " "] : h("span", "fact", fact),
    );

/**
 * @param {Listing & {me?: string}} table @param {Child} [actions]
 * @param {{title?: string, facts?: (string | false)[]}} [wording] In place of the people and the terms.
 */
export function listingRow(table, actions, { title, facts = [progress(table), ...terms(table)] } = {}) {
  const people = table.seats.filter((seat) => seat.player).map((seat) => isolate(nameOf(table, seat)));
  const faces = table.seats.map((seat) => avatar(seat));
  return h(
    "div",
    "listing",
    h("span", "faces", faces),
    h(
      "span",
      "about",
      h("b", "", title ?? (inRow(people) || t("home.nobody"))),
      h("small", "game", unbroken(optionLabels(table.options))),
      h("small", "", unbroken(facts)),
    ),
    actions && h("span", "row", actions),
  );
}
