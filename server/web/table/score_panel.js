// The panel that covers the table after a deal, and at the end of a game.
/** @import { App } from "../core/app.js" */
/** @import { SheetRow, Snapshot } from "../net/types.js" */

import { avatar } from "../art/avatar.js";
import { suitSign } from "../art/suits.js";
import { button, dialog, primary } from "../core/controls.js";
import { focus, h, paint } from "../core/dom.js";
import { list, num, t } from "../core/i18n.js";
import { nameAt, teamOrder } from "../core/wording.js";
import { fairnessBadge } from "../fair/badge.js";
import { check } from "../fair/check.js";
import { allows } from "../net/allows.js";
import { contractLabel, explanation, gameOutcome, headline, scoreSheet, scoreTable } from "./score.js";

export class ScorePanel {
  node = h("div", "result");
  #actions = h("div", "actions");
  #fairness = h("div", { class: "fairness-slot", "aria-live": "polite" });
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Snapshot} state */
  draw(state) {
    const last = state.sheet.at(-1);
    const score = last && last.number === state.deal?.number && last.outcome !== "passed" ? last : null;
    const over = state.phase === "over";
    this.node.hidden = !score && !over;
    const present = state.seats.filter((seat) => seat.player && seat.online && !seat.stand_in);
    const awaited = over
      ? present.map(({ seat }) => seat).filter((seat) => !state.rematch.includes(seat))
      : state.awaiting;
    paint(this.#actions, [over, score?.number, awaited, state.rematch, state.host], () =>
      this.#buttons(state, awaited),
    );
    // Wait for the secret, which comes just after the last card. A ranked Daily's comes only when its day closes.
    const proof =
      over && (allows(state, "own_secret") ? state.fairness?.stage === "revealed" : state.ranked) && state.fairness;
    paint(this.#fairness, proof, () => proof && fairnessBadge(check(proof, this.#app.notebook.read(state.game))));
    const fresh = paint(this.node, [score?.number, over], () => (score || over) && this.#panel(state, score));
    if (fresh) this.focus();
  }

  focus() {
    if (!document.querySelector("dialog")) focus(this.#actions.querySelector(".primary"));
  }

  /** @param {Snapshot} state @param {SheetRow | null} score */
  #panel(state, score) {
    const over = state.phase === "over";
    const won = over && state.seat !== null && state.seat % 2 === state.winner;
    const winners = state.seats
      .filter(({ seat }) => seat % 2 === state.winner)
      .map((seat) => avatar(seat, state.seats));
    const story = h(
      "header",
      "",
      over ? h("div", "winners", winners) : score && contractLabel(state, score),
      h("h2", "", over || !score ? gameOutcome(state) : headline(score)),
      over &&
        h(
          "p",
          "final",
          teamOrder(state)
            .map((team) => num(state.totals[team]))
            .join(" – "),
        ),
      score && h("p", "", explanation(score, over)),
      this.#fairness,
    );
    const panel = h(
      "section",
      { class: `paper${over ? " over" : ""}`, "aria-label": t("score.title"), tabindex: 0 },
      story,
      score && scoreTable(state, score),
      this.#actions,
    );
    return [won && confetti(), panel];
  }

  /** @param {Snapshot} state @param {number[]} awaited */
  #buttons(state, awaited) {
    const app = this.#app;
    const { deal, game } = state;
    const mine = state.seat !== null && awaited.includes(state.seat);
    const others =
      awaited.length > 0 &&
      h("p", "pulse", t("table.waitingFor", { name: list(awaited.map((seat) => nameAt(state, seat))) }));
    const sheet = button(t("score.sheet"), () => dialog(t("score.sheet"), scoreSheet(state)));
    if (state.phase !== "over") {
      return [sheet, mine ? primary(t("score.next"), () => deal && app.send("ready", { deal: deal.number })) : others];
    }
    const home = button(t("app.home"), () => app.go(""));
    const review = button(t("review.title"), () => app.go(`review=${game}`));
    if (!allows(state, "rematch"))
      return [
        home,
        review,
        state.day && primary(t(state.ranked ? "daily.result" : "daily.board"), () => app.go(`daily=${state.day}`)),
      ];
    const hosting = state.host === app.client.me?.player;
    const keen =
      state.rematch.length > 0 && t("over.keen", { name: list(state.rematch.map((seat) => nameAt(state, seat))) });
    return [
      mine ? keen && h("p", "", keen) : others,
      home,
      review,
      mine && primary(t("over.rematch"), () => game && app.send("rematch", { game })),
      !mine && hosting && primary(t("waiting.start"), () => app.send("start")),
    ];
  }
}

function confetti() {
  const pieces = Array.from({ length: 28 }, (_, i) =>
    h("i", { "--x": Math.random(), "--y": Math.random() }, suitSign("SHCD"[i % 4])),
  );
  return h("div", "confetti", pieces);
}
