// What is always in view: the score, the contract, and the terms of the game.
/** @import { Snapshot } from "../net/types.js" */
import { button, dialog } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, num, t } from "../core/i18n.js";
import { allPlays } from "../core/moves.js";
import { gameName, houseRuleLabels, lengthLabel, teamName, teamOrder } from "../core/wording.js";
import { rankingNote, rankingTag } from "../seating/ranked.js";
import { ContractPlate } from "./contract_plate.js";
import { dealsPlayed, teamLabel } from "./score.js";

export class StatusBar {
  #score;
  #contract;
  #tags = h("ul", "tags");
  #why = h("p", { class: "why", role: "status" });
  /** The note on ranking, and the deal in which it last changed. @type {{text: string, deal: number | undefined} | null} */
  #note = null;

  /** @param {HTMLElement} menu @param {{sheet: () => void, bids: () => void}} dialogs */
  constructor(menu, dialogs) {
    this.#score = button(null, () => dialogs.sheet(), { class: "standing", title: t("score.sheet") });
    this.#contract = new ContractPlate(() => dialogs.bids());
    this.node = h("header", "bar", h("h1", "unseen", t("table.title")), this.#score, this.#contract.node, menu);
    this.node.append(this.#tags, this.#why);
  }

  /** @param {Snapshot} state */
  draw(state) {
    const { totals, options } = state;
    const names = [0, 1].map((team) => teamName(state, team));
    // With a fixed number of deals there is no target, so the bars compare the two teams.
    const goal = options.deals ? Math.max(1, ...totals) : options.target;
    paint(this.#score, [totals, names, goal, state.seat === null && state.seats], () => [
      h("span", "unseen", t("score.sheet")),
      ...teamOrder(state).map((team, i) =>
        h(
          "span",
          { class: `side side-${i}`, "--part": Math.min(1, totals[team] / goal) },
          teamLabel(state, team),
          h("b", "", num(totals[team])),
        ),
      ),
    ]);
    this.#contract.draw(state);

    const held = state.held > 0 && state.phase !== "over" && t("tag.held", { points: state.held });
    const game = inRow([state.day ? t("daily.title") : gameName(options), progressText(state)]);
    const house = houseRuleLabels(options);
    const ranking = rankingTag(state);
    const company = [
      state.coach && !state.solo && t("tag.coach"),
      state.spectators > 0 && t("tag.watching", { count: state.spectators }),
    ];
    paint(this.#tags, [held, game, house, ranking, company], () => [
      held && h("li", "held", held),
      h("li", "", game),
      house.length > 0 && houseRules(house),
      h("li", "", ranking),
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

/** "to 1000", or "deal 3 of 12". @param {Snapshot} state */
function progressText({ options, sheet, deal, phase }) {
  if (!options.deals || phase === "over") return lengthLabel(options);
  const before = dealsPlayed(sheet.filter(({ number }) => number !== deal?.number));
  return t("table.dealOf", { number: before + 1, count: options.deals });
}

/** One tag, which opens the whole list. @param {string[]} labels */
function houseRules(labels) {
  const open = () =>
    dialog(
      t("table.houseRules"),
      h(
        "ul",
        "",
        labels.map((label) => h("li", "", label)),
      ),
    );
  return h("li", "house", button(t("table.houseRules"), open, { class: null, title: inRow(labels) }));
}
