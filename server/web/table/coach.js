// Asking the coach.
/** @import { App } from "../core/app.js" */
/** @import { PushedFrame } from "../core/types.js" */
/** @import { HintFrame, Snapshot } from "../net/types.js" */
import { errorText } from "../core/app.js";
import { confirm } from "../core/controls.js";
import { t } from "../core/i18n.js";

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
      // A slow hint for an earlier turn must not end the wait for this one's.
      if (frame.type === "hint" && frame.turn >= (this.asking ?? 0)) this.#finish(frame);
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
  async ask({ turn, ranked, practice }) {
    if (!turn) return;
    const send = async () => {
      if (!practice) this.#app.prefs.set("hinted", true);
      this.asking = turn.number;
      this.#changed(null);
      if (!(await this.#app.send("hint", { turn: turn.number }))) this.#finish(null);
    };
    if (!ranked || (await this.#isNewcomer())) send();
    else confirm(t("coach.warningTitle"), t("coach.warning"), t("coach.anyway"), send);
  }

  /** Somebody who has never asked for a hint, and is on no leaderboard, is not warned about one. */
  async #isNewcomer() {
    if (this.#app.prefs.get("hinted")) return false;
    const profile = await this.#app.client.ask("profile", {}).catch(() => null);
    return profile?.ranked_wins === 0;
  }

  /** @param {HintFrame | null} hint */
  #finish(hint) {
    this.asking = null;
    this.#hint = hint;
    this.#changed(hint);
  }
}
