// What a finished game's score does not tell: who left, who came late, and whose moves are not judged.
/** @import { OpenDeal, Summary } from "../net/types.js" */
/** @import { Lineup } from "./lineup.js" */
import { outcomeOf } from "../community/outcome.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { sentenceAbout } from "../core/wording.js";
import { stoppedText } from "../table/conceding.js";

/** @param {(string | false | undefined)[]} sentences */
const remarks = (sentences) => sentences.map((text) => (text ? h("p", "remark", text) : null));

/** @param {Summary} summary @param {Lineup} lineup */
export function gameRemarks(summary, lineup) {
  const { first } = lineup;
  const gone = summary.seats.filter(({ seat, gone }) => gone && seat !== summary.seat);
  return remarks([
    (summary.seat === null || summary.stopped?.why !== "conceded") && stoppedText(first, summary.stopped),
    outcomeOf(summary)?.reason,
    ...gone.map(({ seat }) => sentenceAbout("review.gone", first, seat)),
    ...lineup.latecomers.map((late) =>
      sentenceAbout("review.joined", first, first.seats.indexOf(late), { number: late.deal }),
    ),
  ]);
}

/** @param {Lineup} lineup @param {number} seat @param {OpenDeal[]} deals */
export function seatRemarks(lineup, seat, deals) {
  const { standIn, others } = lineup.unjudged(seat, deals);
  return remarks([standIn > 0 && t("review.standInMoves", { count: standIn }), others > 0 && t("review.othersMoves")]);
}
