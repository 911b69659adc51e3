// What a player may look at again during a deal: the last trick, and the declarations shown.
/** @import { Snapshot } from "../net/types.js" */
import { cardImage, cardRow } from "../art/card.js";
import { h } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { playsOf } from "../core/moves.js";
import { nameAt, nameLabel, sentenceAbout } from "../core/wording.js";

/** @param {Snapshot} state */
export function lastTrick(state) {
  const trick = state.deal?.tricks.at(-1);
  if (!trick) return null;
  const plays = playsOf(trick).map(({ seat, card }) =>
    h("li", seat === trick.winner ? "winner" : "", cardImage(card), nameLabel(state, state.seats[seat])),
  );
  return [
    h("ol", "last-trick", plays),
    h("p", "", sentenceAbout("say.trick", state, trick.winner, { points: trick.points })),
  ];
}

/** @param {Snapshot} state */
export function shownDeclarations(state) {
  const shown = state.deal?.declarations?.shown ?? [];
  if (shown.length === 0) return h("p", "", t("table.declarationsTied"));
  const rows = shown.map(({ seat, kind, cards, points }) =>
    h(
      "li",
      "",
      cardRow(cards),
      h("span", "", t(`kind.${kind}`), h("small", "", nameAt(state, seat))),
      h("b", "", num(points)),
    ),
  );
  return h("ul", "melds", rows);
}
