// What a guided first deal teaches at each of the learner's turns.
/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */
import { dialog, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { allPlays, isTrump, suitOf } from "../core/moves.js";
import { nameAt } from "../core/wording.js";

/** Says what a practice table is for, before its first move. @param {App} app @param {Snapshot} state */
export function introduce(app, state) {
  if (!state.practice || state.turn?.number !== 1) return;
  if (!state.practice.lesson) return app.toast(t("retry.begins", { number: state.practice.deal }));
  const lines = t("lesson.intro", { name: nameAt(state, 2) }).split("\n");
  const node = dialog(
    t("lesson.title"),
    h(
      "div",
      "prose",
      lines.map((line) => h("p", "", line)),
    ),
    h(
      "div",
      "actions",
      primary(t("lesson.begin"), () => node.close(), { autofocus: true }),
    ),
  );
}

/** It follows from the position alone, so it is right whatever the learner has played. @param {Snapshot} state */
export function lessonTip({ practice, deal, turn, hand, seat }) {
  if (!practice?.lesson || !deal || !turn?.legal) return "";
  const { trump, trick, tricks } = deal;
  if (!trump) {
    if (practice.lesson === "coinche") return t(deal.bids.length === 0 ? "lesson.bid" : "lesson.bidAgain");
    return t(deal.bids.length < 4 ? "lesson.take" : "lesson.secondRound");
  }
  const suit = t(`suit.${trick.length > 0 ? suitOf(trick[0].card) : trump}`);
  if (trick.length === 0) {
    const led = tricks.filter(({ leader }) => leader === seat).length;
    if (hand.length <= 2) return t("lesson.lastTrick");
    if (led > 1) return t("lesson.plain");
    const fallen = allPlays(deal).filter(({ card }) => isTrump(card, trump)).length;
    return led === 0 ? t("lesson.trumps", { suit }) : t("lesson.counting", { count: fallen });
  }
  const follows = suitOf(turn.legal[0]) === suitOf(trick[0].card);
  if (follows) return t(isTrump(trick[0].card, trump) ? "lesson.followTrump" : "lesson.follow", { suit });
  const mustTrump = turn.legal.length < hand.length || turn.legal.every((card) => isTrump(card, trump));
  return t(mustTrump ? "lesson.ruff" : "lesson.discard", { suit });
}
