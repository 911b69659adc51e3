// The panel that lies on the felt after a deal, and at the end of a game.
/** @import { App } from "../core/app.js" */
/** @import { SheetRow, Snapshot } from "../net/types.js" */
/** @import { TableDialogs } from "./dialogs.js" */
/** @import { OwnResult } from "./own_result.js" */

import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { suitSign } from "../art/suits.js";
import { button, iconButton, primary } from "../core/controls.js";
import { focus, h, paint } from "../core/dom.js";
import { list, num, t } from "../core/i18n.js";
import { nameAt, teamOrder } from "../core/wording.js";
import { fairnessBadge } from "../fair/badge.js";
import { check } from "../fair/check.js";
import { allows } from "../net/allows.js";
import { contractLabel } from "./bid_words.js";
import { gameOverActions, rematchFacts } from "./game_over.js";
import { asPlayed } from "./played.js";
import { scoreTable } from "./score.js";
import { hasUndo, undo } from "./undo.js";
import { explanation, headline } from "./verdict.js";

export class ScorePanel {
  node = h("div", "result");
  #actions = h("div", "actions");
  #rematch = h("div", "rematch");
  #fairness = h("div", { class: "fairness-slot", "aria-live": "polite" });
  #app;
  #result;
  #dialogs;

  /** @param {App} app @param {OwnResult} result @param {TableDialogs} dialogs */
  constructor(app, result, dialogs) {
    this.#app = app;
    this.#result = result;
    this.#dialogs = dialogs;
  }

  /** @param {Snapshot} state @returns {boolean} Whether it shows a new result. */
  draw(state) {
    const last = state.sheet.at(-1);
    const scored = last && last.number === state.deal?.number && last.outcome !== "passed";
    const score = scored && (!state.stopped || state.stopped.why === "organiser") ? last : null;
    const over = state.phase === "over";
    this.node.hidden = !score && !over;
    const { awaiting, rematch, host, seats, terms, next_game, solo } = state;
    const nextGame = over && [rematch, host, seats, terms, next_game, solo];
    paint(this.#rematch, nextGame, () => over && rematchFacts(this.#app, state));
    paint(this.#actions, [score?.number, state.undos, awaiting, nextGame], () =>
      over ? gameOverActions(this.#app, state) : this.#betweenDeals(state),
    );
    // Wait for the secret, which comes just after the last card. A ranked Daily's comes only when its day closes.
    const proof =
      over &&
      state.stopped?.why !== "forfeit" &&
      (allows(state, "own_secret") ? state.fairness?.stage === "revealed" : state.ranked) &&
      state.fairness;
    paint(this.#fairness, proof, () => proof && fairnessBadge(check(proof, this.#app.notebook.read(state.game))));
    const result = over ? this.#result.of(state) : null;
    const played = asPlayed(state, this.#app.client.me?.player);
    const fresh = paint(this.node, [score, result], () => (score || over) && this.#panel(played, score, result));
    return fresh && !this.node.hidden;
  }

  focus() {
    focus(this.#actions.querySelector(".primary") ?? this.node.querySelector(".story"));
  }

  /** @param {Snapshot} state @param {SheetRow | null} score @param {ReturnType<OwnResult["of"]> | null} result */
  #panel(state, score, result) {
    // A practice deal ends no game, so it is shown as any deal is.
    const over = result !== null && !state.practice;
    const winners = state.seats.filter(({ seat }) => seat % 2 === state.winner).map((seat) => avatar(seat));
    const played = state.sheet.filter(({ outcome }) => outcome !== "passed").at(-1);
    const header = h(
      "header",
      "",
      over ? h("div", "winners", winners) : score && contractLabel(state, score),
      h("h2", "", score && !over ? headline(score) : result?.title),
      result?.note && h("p", "own-result", result.note),
      over &&
        h(
          "p",
          "final",
          teamOrder(state)
            .map((team) => num(state.totals[team]))
            .join(" – "),
        ),
      over && score?.value ? contractLabel(state, score) : null,
      h("div", "chips", played && this.#lookBackButton(played), this.#fairness),
      score && h("p", "", explanation(score, over)),
    );
    const panel = h(
      "section",
      { class: `paper${over ? " over" : ""}`, "aria-label": t("score.title") },
      h("div", { class: "story", tabindex: 0 }, header, score && scoreTable(state, score)),
      this.#rematch,
      this.#actions,
    );
    return [result?.won && confetti(), panel];
  }

  /** @param {SheetRow} row */
  #lookBackButton(row) {
    const props = { class: "button to-look-back", "data-key": "lookBack" };
    return button([icon("eye"), t("table.lookBack")], () => this.#dialogs.lookBack(row), props);
  }

  /** @param {Snapshot} state */
  #betweenDeals(state) {
    const { deal, awaiting, seat } = state;
    const sheet = button(t("score.sheet"), () => this.#dialogs.sheet());
    const back = hasUndo(state) && iconButton("undo", t("undo.title"), () => undo(this.#app, state));
    if (seat !== null && awaiting.includes(seat))
      return [back, sheet, primary(t("score.next"), () => deal && this.#app.send("ready", { deal: deal.number }))];
    const name = list(awaiting.map((other) => nameAt(state, other)));
    return [sheet, awaiting.length > 0 && h("p", "pulse", t("table.waitingFor", { name }))];
  }
}

function confetti() {
  const pieces = Array.from({ length: 28 }, (_, i) =>
    h("i", { "--x": Math.random(), "--y": Math.random() }, suitSign("SHCD"[i % 4])),
  );
  return h("div", "confetti", pieces);
}
