// Asking the coach, and putting the answer into words.
/** @import { App } from "../core/app.js" */
/** @import { PushedFrame } from "../core/types.js" */
/** @import { HintFrame, ReasonFacts, Snapshot } from "../net/types.js" */
import { cardName } from "../art/card.js";
import { errorText } from "../core/app.js";
import { confirm } from "../core/controls.js";
import { has, signed, t } from "../core/i18n.js";

/** @param {ReasonFacts} reason */
export function reasonText({ code, params }) {
  const { card, suit, trump, points } = params;
  return t(`reason.${code}`, {
    ...params,
    ...(card && { card: cardName(String(card)) }),
    ...(suit && { suit: t(`suit.${suit}`) }),
    ...(trump && { trump: t(`suit.${trump}`) }),
    ...(points !== undefined && { points: signed(Number(points)) }),
  });
}

/** The two most telling reasons, or the estimate if a newer hub gave none that we can word. @param {Pick<HintFrame, "move" | "values" | "reasons">} hint */
export function adviceText({ move, values, reasons }) {
  const known = reasons.filter(({ code }) => has(`reason.${code}`));
  if (known.length === 0) known.push({ code: "estimate", params: { points: values[move] ?? 0 } });
  return known.slice(0, 2).map(reasonText).join(" ");
}

export class Coach {
  /** @type {HintFrame | null} */
  #hint = null;
  /** The turn whose advice is on its way. @type {number | null} */
  asking = null;
  #app;
  #changed;

  /** @param {App} app @param {AbortSignal} signal @param {(hint: HintFrame | null) => void} changed */
  constructor(app, signal, changed) {
    this.#app = app;
    this.#changed = changed;
    /** @param {PushedFrame} frame */
    const frame = (frame) => {
      if (frame.type === "hint") this.#finish(frame);
      if (frame.type !== "failed" || frame.request !== "hint") return;
      app.toast(errorText(frame.code));
      this.#finish(null);
    };
    // If the connection drops, the hint that was asked for never comes.
    app.client.listen({ frame, status: () => app.client.online || this.#finish(null) }, signal);
  }

  /** @param {Snapshot} state */
  hintFor({ turn }) {
    return this.#hint && this.#hint.turn === turn?.number ? this.#hint : null;
  }

  /** @param {Snapshot} state */
  ask({ turn, ranked }) {
    if (!turn) return;
    const send = async () => {
      this.asking = turn.number;
      this.#changed(null);
      if (!(await this.#app.send("hint", { turn: turn.number }))) this.#finish(null);
    };
    if (ranked) confirm(t("coach.warningTitle"), t("coach.warning"), t("coach.anyway"), send);
    else send();
  }

  /** @param {HintFrame | null} hint */
  #finish(hint) {
    this.asking = null;
    this.#hint = hint;
    this.#changed(hint);
  }
}
