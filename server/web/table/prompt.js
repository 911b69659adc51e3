// The line above the hand: whose turn it is, the bids on offer, and a word from the coach or the rules.
/** @import { Snapshot } from "../net/types.js" */
import { icon } from "../art/icons.js";
import { suitSign } from "../art/suits.js";
import { button } from "../core/controls.js";
import { focus, h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isBid, isPass, trumpOf } from "../core/moves.js";
import { nameAt } from "../core/wording.js";
import { shufflingLine } from "../fair/shuffling.js";

export class Prompt {
  #note = h("div", { class: "note", role: "status" });
  #line = h("div", "line");
  node = h("div", "prompt", this.#note, this.#line);
  #bid;

  /** @param {(move: string) => void} bid */
  constructor(bid) {
    this.#bid = bid;
  }

  /**
   * @param {Snapshot} state
   * @param {{legal: string[], lifted: boolean, advised?: string, advice: string, objection: string}} live
   */
  draw(state, { legal, lifted, advised, advice, objection }) {
    paint(this.#note, [advice, objection], () =>
      objection ? h("p", "objection", objection) : advice && h("p", "advice", icon("bulb"), advice),
    );
    const bids = legal.filter(isBid).sort((one, other) => Number(isPass(one)) - Number(isPass(other)));
    const mine = legal.length > 0;
    let text = mine ? t(lifted ? "table.tapAgain" : "table.yourTurn") : "";
    if (state.turn && state.turn.seat !== state.seat)
      text = t("table.turnOf", { name: nameAt(state, state.turn.seat) });
    const shuffling = !state.deal && state.phase === "playing";
    paint(this.#line, [bids, advised, text, shuffling], () => {
      if (shuffling) return shufflingLine();
      if (bids.length) return bids.map((move) => this.#bidButton(move, bids.length > 2, move === advised));
      return text && h("p", mine ? "your-turn" : "", text);
    });
  }

  /** Focuses the advised bid, or else Pass, so that a stray Enter takes nothing. */
  focus() {
    focus(this.#line.querySelector(".advised") ?? this.#line.querySelector("[data-move=pass]"));
  }

  /** @param {string} move @param {boolean} several @param {boolean} advised */
  #bidButton(move, several, advised) {
    const props = { "data-move": move, "data-key": move, class: `button bid${advised ? " advised" : ""}` };
    const suit = trumpOf(move);
    if (!suit) return button(t("bid.pass"), () => this.#bid(move), props);
    const label = t("bid.takeSuit", { suit: t(`suit.${suit}`) });
    const content = [h("span", several ? "narrow" : "", t("bid.take")), suitSign(suit)];
    return button(content, () => this.#bid(move), {
      ...props,
      class: `${props.class} take`,
      "aria-label": label,
      title: label,
    });
  }
}
