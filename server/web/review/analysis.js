// The coach's review of one seat: its progress, the costliest decisions, and the best cards in hindsight.
/** @import { App } from "../core/app.js" */
/** @import { PushedFrame } from "../core/types.js" */
/** @import { Ok, OpenDeal, ReviewFrame } from "../net/types.js" */
import { cardImage, cardName } from "../art/card.js";
import { icon } from "../art/icons.js";
import { refusalNotice } from "../community/loading.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { inRow, signed, t } from "../core/i18n.js";
import { bidValue, isBid, trumpOf } from "../core/moves.js";
import { Refusal } from "../net/socket.js";
import { moveName, reasonsText } from "../table/advice.js";
import { bidName, trumpSign, valueText } from "../table/bid_words.js";
import { trickOf } from "./position.js";

/** @typedef {{deal: number, index: number, played: string, better: string, cost: number, words: () => HTMLElement}} Lesson */

/**
 * Shows the analysis's progress in a region, until its result comes.
 * @param {App} app @param {AbortSignal} signal @param {HTMLElement} region
 * @param {{game: string, seat: number}} subject @param {(review: ReviewFrame) => void} done
 */
export function analyse(app, signal, region, subject, done) {
  const bar = h("progress", { "aria-label": t("review.analysing") });
  const count = h("small");
  /** @type {Ok["id"] | null} */
  let id = null;
  let finished = false;
  const ask = async () => {
    region.replaceChildren(h("div", "blank stack", h("p", "", t("review.analysing")), bar, count));
    try {
      id = (await app.client.ask("review", subject, () => !signal.aborted)).id;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!signal.aborted) region.replaceChildren(refusalNotice(error.code, ask));
    }
  };
  /** @param {PushedFrame} frame */
  const frame = (frame) => {
    if (!("id" in frame) || frame.id !== id || finished) return;
    if (frame.type === "progress") {
      Object.assign(bar, { max: frame.total || 1, value: frame.done });
      count.textContent = frame.ahead
        ? t("review.ahead", { count: frame.ahead })
        : t("daily.rankOf", { rank: frame.done, count: frame.total });
    } else if (frame.type === "failed") region.replaceChildren(refusalNotice(frame.code, ask));
    else if (frame.type === "review") {
      finished = true;
      done(frame);
    }
  };
  // If the connection drops, the result never comes, so ask again.
  const status = () => {
    if (app.client.online || id === null || finished) return;
    id = null;
    ask();
  };
  app.client.listen({ frame, status }, signal);
  ask();
}

/** @param {string} move */
function moveSign(move) {
  if (!isBid(move)) return cardImage(move);
  const [trump, value] = [trumpOf(move), bidValue(move)];
  const sign = trump ? [value ? valueText(value) : t("bid.take"), trumpSign(trump)] : bidName(move);
  return h("span", { class: "bid-sign", role: "img", "aria-label": bidName(move) }, sign);
}

/** @param {ReviewFrame} review @returns {{marks: Lesson[], hindsight: Lesson[]}} */
export function lessonsOf({ marks, hindsight }) {
  return {
    marks: marks.map((mark) => ({
      ...mark,
      words: () =>
        h(
          "div",
          "words",
          h("b", "", t("review.better", { better: moveName(mark.better), played: moveName(mark.played) })),
          h(
            "p",
            "",
            h("em", "", t(isBid(mark.better) ? "review.why" : "review.whyCard", { better: moveName(mark.better) })),
            " ",
            reasonsText(mark.reasons),
          ),
          mark.hindsight &&
            h(
              "small",
              "",
              t(mark.hindsight.cost > 0 ? "review.hindsightBest" : "review.hindsightFine", {
                card: cardName(mark.hindsight.best),
                points: mark.hindsight.cost,
              }),
            ),
        ),
    })),
    hindsight: hindsight.map((miss) => ({
      ...miss,
      better: miss.best,
      words: () =>
        h("div", "words", h("p", "", t("review.hindsightBest", { card: cardName(miss.best), points: miss.cost }))),
    })),
  };
}

/** @param {() => void} retry */
export const retryButton = (retry) => button([icon("undo"), t("retry.title")], retry, { class: "button retry" });

/** @param {OpenDeal[]} deals @param {Lesson[]} lessons @param {(lesson: Lesson) => void} show @param {(lesson: Lesson) => void} retry */
export function lessonList(deals, lessons, show, retry) {
  const items = lessons.map((lesson) => {
    const trick = trickOf(deals[lesson.deal - 1], lesson.played);
    const when = trick < 0 ? t("review.bidding") : t("review.trickNumber", { number: trick + 1 });
    /** @param {string} kind @param {string} label @param {string} move */
    const option = (kind, label, move) => h("span", kind, moveSign(move), h("small", "", label));
    const content = [
      h(
        "span",
        "when",
        inRow([t("review.deal", { number: lesson.deal }), when]),
        h("b", "", t("review.cost", { points: signed(-lesson.cost) })),
      ),
      h(
        "span",
        "options",
        option("was", t("review.played"), lesson.played),
        option("instead", t("review.instead"), lesson.better),
      ),
      lesson.words(),
    ];
    return h(
      "li",
      "",
      button(content, () => show(lesson), { class: "lesson" }),
      retryButton(() => retry(lesson)),
    );
  });
  return h("ol", "lessons", items);
}
