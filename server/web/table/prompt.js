// The line above the hand: whose turn it is, the bids on offer, and a word from the coach or the rules.
/** @import { HintFrame, Snapshot } from "../net/types.js" */
import { icon } from "../art/icons.js";
import { button } from "../core/controls.js";
import { focus, h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasAuction, isBid, isPass, trumpOf } from "../core/moves.js";
import { nameAt, phraseWithName } from "../core/wording.js";
import { shufflingLine } from "../fair/shuffling.js";
import { adviceNote } from "./advice.js";
import { BidBox } from "./bid_box.js";
import { bidName, trumpSign } from "./bid_words.js";

export class Prompt {
  #note = h("div", { class: "note", role: "status" });
  #line = h("div", { class: "line", tabindex: -1 });
  #bid;
  #claim;

  /** @param {{bid: (move: string) => void, claim: () => void, chose: () => void}} owner */
  constructor(owner) {
    this.#bid = owner.bid;
    this.#claim = owner.claim;
    this.box = new BidBox(owner);
    this.node = h("div", "prompt", this.#note, this.box.node, this.#line);
  }

  /**
   * @param {Snapshot} state
   * @param {{legal: string[], lifted: string | null, pointed: string | null, hint: HintFrame | null, waiting: string, forced: boolean, objection: string}} live
   */
  draw(state, { legal, lifted, pointed, hint, waiting, forced, objection }) {
    const advised = hint?.move;
    const bids = legal.filter(isBid).sort((one, other) => Number(isPass(one)) - Number(isPass(other)));
    const duty = dutyText(bids);
    const considered = pointed ?? lifted;
    paint(this.#note, [hint, hint && considered, waiting, objection, duty], () => {
      if (objection) return h("p", "objection", objection);
      if (hint) return adviceNote(hint, considered, Boolean(state.practice?.lesson));
      return waiting ? h("p", "advice", icon("bulb"), h("span", "", waiting)) : duty && h("p", "duty", duty);
    });
    const auction = state.deal !== null && hasAuction(state.deal);
    this.box.draw(auction ? bids : [], advised);
    const takes = auction ? [] : bids;
    const mine = legal.length > 0;
    const text =
      mine && bids.length === 0 ? t(lifted ? "table.tapAgain" : forced ? "table.forced" : "table.yourTurn") : "";
    const claims = mine && Boolean(state.turn?.claim) && !(lifted && !hint);
    const other = state.turn && state.turn.seat !== state.seat ? state.seats[state.turn.seat] : null;
    const shuffling = !state.deal && state.phase === "playing";
    paint(this.#line, [takes, advised, text, other && nameAt(state, other.seat), shuffling, claims], () => {
      if (shuffling) return shufflingLine();
      if (claims) return button(t("claim.button"), this.#claim, { class: "button claim" });
      if (takes.length) return takes.map((move) => this.#bidButton(move, takes.length > 2, move === advised));
      if (other) return h("p", "", phraseWithName("table.turnOf", state, other.seat));
      return text && h("p", "your-turn", text);
    });
  }

  /** Focuses the advised bid, or else Pass, or else just before the takes, so that a stray Enter takes nothing. */
  focus() {
    const before = this.#line.querySelector(".bid") && this.#line;
    focus(this.node.querySelector(".advised") ?? this.node.querySelector("[data-move=pass]") ?? before);
  }

  /** @param {string} move @param {boolean} several @param {boolean} advised */
  #bidButton(move, several, advised) {
    const props = { "data-move": move, "data-key": move, class: `button bid${advised ? " advised" : ""}` };
    const trump = trumpOf(move);
    const label = bidName(move);
    if (!trump) return button(label, () => this.#bid(move), props);
    const content = [h("span", several ? "narrow" : "", t("bid.take")), trumpSign(trump)];
    return button(content, () => this.#bid(move), {
      ...props,
      class: `${props.class} take`,
      "aria-label": label,
      title: label,
    });
  }
}

/** Says why the viewer cannot pass, or can do nothing else. @param {string[]} bids The legal ones. */
function dutyText(bids) {
  if (bids.length === 0) return "";
  if (bids.every(isPass)) return t("bid.forcedPass");
  return bids.some(isPass) ? "" : t("rule.dealer_must_take");
}
