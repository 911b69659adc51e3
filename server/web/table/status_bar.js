// What is always in view: the score against the target, trump, and the terms of the game.
/** @import { Snapshot } from "../net/types.js" */
import { suitSign } from "../art/suits.js";
import { button, dialog } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { allPlays, passesBy } from "../core/moves.js";
import { nameAt, optionLabels, teamName, teamOrder } from "../core/wording.js";
import { rankingNote, rankingTag } from "../seating/ranked.js";
import { scoreSheet } from "./score.js";

export class StatusBar {
  /** @type {Snapshot | null} */
  #state = null;
  #score = button(null, () => this.#state && dialog(t("score.sheet"), scoreSheet(this.#state)), {
    class: "standing",
    title: t("score.sheet"),
  });
  #trump = h("div", "trump-plate");
  #tags = h("ul", "tags");
  #why = h("p", { class: "why", role: "status" });
  /** The note on ranking, and the deal in which it last changed. @type {{text: string, deal: number | undefined} | null} */
  #note = null;

  /** @param {HTMLElement} [menu] */
  constructor(menu) {
    this.node = h("header", "bar", h("h1", "unseen", t("table.title")), this.#score, this.#trump, menu);
    this.node.append(this.#tags, this.#why);
  }

  /** @param {Snapshot} state */
  draw(state) {
    this.#state = state;
    const { totals, options, deal } = state;
    const names = [0, 1].map((team) => teamName(state, team));
    paint(this.#score, [totals, names, options.target], () => [
      h("span", "unseen", t("score.sheet")),
      ...teamOrder(state).map((team, i) =>
        h(
          "span",
          { class: `side side-${i}`, "--part": Math.min(1, totals[team] / options.target) },
          h("span", "", names[team]),
          h("b", "", num(totals[team])),
        ),
      ),
      h("small", "", t("tag.target", { target: options.target })),
    ]);

    const seat = deal?.taker ?? null;
    const taker =
      seat !== null && t(seat === state.seat ? "table.takenByYou" : "table.takenBy", { name: nameAt(state, seat) });
    const allPassed = deal && state.seats.every(({ seat }) => passesBy(deal, seat) > 0);
    const round = t(allPassed ? "bid.roundTwo" : "bid.roundOne");
    paint(this.#trump, [deal?.trump, taker, round], () => [
      deal?.trump
        ? h("span", { class: "coin", role: "img", "aria-label": t(`suit.${deal.trump}`) }, suitSign(deal.trump))
        : h("span", { class: "coin open", "aria-hidden": true }, "?"),
      h("span", "", h("b", "", t("table.trump")), h("small", "", taker || round)),
    ]);

    const held = state.held > 0 && state.phase !== "over" && t("tag.held", { points: state.held });
    const terms = [state.day ? t("daily.title") : optionLabels(options)[1], rankingTag(state)];
    const company = [
      state.coach && !state.solo && t("tag.coach"),
      state.spectators > 0 && t("tag.watching", { count: state.spectators }),
    ];
    paint(this.#tags, [held, terms, company], () => [
      held && h("li", "held", held),
      ...terms.map((tag) => h("li", "", tag)),
      ...company.map((tag) => tag && h("li", "company", tag)),
    ]);
    this.#explainRanking(state);
  }

  /** Explains the tag until the game's first card, and again for the deal in which it changes. @param {Snapshot} state */
  #explainRanking(state) {
    const { deal, sheet, phase } = state;
    const text = rankingNote(state);
    if (text !== this.#note?.text) this.#note = { text, deal: this.#note ? deal?.number : undefined };
    const begun = sheet.some(({ outcome }) => outcome !== "passed") || Boolean(deal && allPlays(deal).length);
    const shown = phase === "playing" && (!begun || this.#note.deal === deal?.number) ? text : "";
    paint(this.#why, shown, () => shown);
  }
}
