// One place at the table: who sits there, what they hold and what they say.
/** @import { Snapshot } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { h, paint } from "../core/dom.js";
import { inRow, num, t } from "../core/i18n.js";
import { allPlays, hasAuction, isPass, trumpOf } from "../core/moves.js";
import { HAND_SIZES } from "../core/rules.js";
import { nameLabel, nameOf, programNote } from "../core/wording.js";
import { personOver } from "../people/person_link.js";
import { bidSaid, bidTone, trumpSign } from "./bid_words.js";

const SPEECH_LASTS = 3200;

export class SeatView {
  #face = h("span");
  #backs = h("span", "backs");
  #marks = h("span", "marks");
  #clock = h("span", { class: "clock", role: "timer", hidden: true });
  #plate = h("span", "plate");
  #lastBid = h("span", "answer");
  #speech = h("span", { class: "speech", "aria-hidden": true });
  portrait = h("span", "portrait", this.#backs, this.#face, this.#marks, this.#clock);

  /** @param {string} side */
  constructor(side) {
    this.node = h("div", `seat ${side}`, this.portrait, this.#plate, h("span", "bubbles", this.#lastBid, this.#speech));
  }

  /** @param {Snapshot} state @param {number} index @param {boolean} thinking */
  draw(state, index, thinking) {
    const seat = state.seats[index];
    const { deal } = state;
    this.node.classList.toggle("active", state.turn?.seat === index);
    this.node.classList.toggle("away", !seat.online);
    paint(this.#face, [index, seat.player, seat.name, seat.program], () => [
      avatar(seat),
      seat.player && personOver(seat.player, nameOf(state, seat)),
    ]);

    const notes = [
      seat.bot && t("seat.bot", { level: t(`level.${seat.level}`) }),
      programNote(seat),
      !seat.online && t(seat.left ? "seat.left" : "seat.offline"),
      seat.stand_in && t("seat.standIn"),
    ];
    const note = thinking ? t("seat.thinking") : inRow(notes);
    paint(this.#plate, [seat.player, nameOf(state, seat), note], () => [
      h("b", { "data-person": seat.player }, nameLabel(state, seat)),
      note && h("small", { dir: "auto" }, note),
    ]);

    const trump = deal?.taker === index && deal.trump;
    const deals = deal?.dealer === index;
    paint(this.#marks, [trump, deals], () => [
      deals && mark("dealer", t("seat.dealer"), t("seat.dealerMark")),
      trump && mark("taker", t("seat.taker"), trumpSign(trump)),
    ]);

    const count = index === state.seat ? 0 : cardsHeld(state, index);
    paint(this.#backs, count, () => Array.from({ length: count }, (_, i) => h("i", { "--at": i - (count - 1) / 2 })));

    const word = lastWord(state, index);
    paint(this.#lastBid, word, () => {
      if (!word) return null;
      return h("span", `bubble ${bidTone(word.move)}`, word.again ? t("bid.passedTwice") : bidSaid(word.move));
    });
  }

  /** @param {string} text @param {string} [tone] */
  say(text, tone = "") {
    const bubble = h("span", { class: `bubble ${tone}`, dir: "auto" }, text);
    this.#speech.append(bubble);
    if (this.#speech.childElementCount > 2) this.#speech.firstElementChild?.remove();
    setTimeout(() => bubble.remove(), SPEECH_LASTS);
  }

  /** @param {number | null} seconds Left on this seat's clock. @param {number} whole */
  showClock(seconds, whole) {
    this.#clock.hidden = seconds === null;
    if (seconds === null) return;
    this.#clock.style.setProperty("--left", String(seconds / whole));
    this.#clock.classList.toggle("urgent", seconds <= 8);
    paint(this.#clock, Math.ceil(seconds), () => h("b", "", num(Math.ceil(seconds))));
  }
}

/** @param {string} kind @param {string} label @param {Node | string} sign */
const mark = (kind, label, sign) =>
  h("span", { class: `mark ${kind}`, role: "img", "aria-label": label, title: label }, sign);

/**
 * What a seat last said. Once play begins only the taker's word stays, until their first card.
 * @param {Snapshot} state @param {number} seat
 * @returns {{move: string, again?: boolean, nth?: number} | null} `nth` tells a word from the same one said again.
 */
function lastWord({ deal, turn, seat: viewer }, seat) {
  const said = deal?.bids.filter((bid) => bid.seat === seat).map(({ move }) => move) ?? [];
  const move = said.at(-1);
  if (!deal || !move) return null;
  if (deal.trump) {
    const waits = seat === deal.taker && seat !== viewer && !allPlays(deal).some((play) => play.seat === seat);
    const taken = said.filter(trumpOf).at(-1);
    return waits && taken ? { move: taken } : null;
  }
  if (hasAuction(deal) || !isPass(move)) return { move, nth: said.length };
  // In the two rounds of taking, a seat's earlier pass is hidden while it is asked again.
  if (turn?.seat === seat) return null;
  const last = deal.bids.map((bid) => bid.seat).lastIndexOf(seat);
  return { move, again: said.length > 1 && deal.bids.slice(0, last).every((bid) => isPass(bid.move)) };
}

/** @param {Snapshot} state @param {number} seat */
function cardsHeld({ deal, options }, seat) {
  if (!deal) return 0;
  const sizes = HAND_SIZES[options.variant ?? "classic"];
  if (!deal.trump) return sizes.bidding;
  return sizes.playing - allPlays(deal).filter((play) => play.seat === seat).length;
}
