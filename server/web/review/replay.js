// Steps through a finished game, move by move.
/** @import { Prefs } from "../core/prefs.js" */
/** @import { Seating } from "../core/types.js" */
/** @import { GameReply } from "../net/types.js" */
/** @import { Lesson } from "./analysis.js" */
/** @import { Bookmark } from "./bookmark.js" */
/** @import { Lineup } from "./lineup.js" */
import { icon } from "../art/icons.js";
import { button, iconButton, select } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { sentenceAbout } from "../core/wording.js";
import { dealText, moveText, pointsByTeam } from "../table/narration.js";
import { explanation, headline } from "../table/verdict.js";
import { retryButton } from "./analysis.js";
import { OpenTable } from "./open_table.js";
import { movesOf, positionAt } from "./position.js";

const AUTOPLAY_STEP = 900;

export class Replay {
  #index = 0;
  #step = 0;
  #viewer = 0;
  #running = false;
  /** @type {Lesson[]} */
  #lessons = [];
  #table;
  #caption = h("div", { class: "caption", "aria-live": "polite" });
  #slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("review.move"),
    oninput: (event) => this.go(this.#index, event.target.valueAsNumber),
  });
  #playButton = button(null, () => this.#setRunning(!this.#running), { class: "round", "data-key": "autoplay" });
  #chooser;
  #deals;
  #sheet;
  #lineup;
  #moved;
  #retry;

  /**
   * @param {Required<GameReply>} game @param {Lineup} lineup @param {Bookmark} start @param {Prefs} prefs
   * @param {AbortSignal} signal @param {(place: Bookmark) => void} moved
   * @param {(lesson: Lesson) => void} retry
   */
  constructor({ replay, sheet }, lineup, start, prefs, signal, moved, retry) {
    this.#table = new OpenTable(prefs);
    [this.#viewer, this.#index, this.#step] = [start.seat, start.deal - 1, start.move];
    this.#deals = replay;
    this.#sheet = sheet;
    this.#lineup = lineup;
    this.#moved = moved;
    this.#retry = retry;
    /** @type {[number, string][]} */
    const names = sheet.map((_, i) => [i, t("review.deal", { number: i + 1 })]);
    this.#chooser = select(t("score.number"), names, 0, (index) => this.go(index, 0));
    // A plain `onclick`, since a button's `press` ignores double clicks and here each click is a step.
    /** @param {"back" | "forward"} sign @param {string} label @param {number} by */
    const stepper = (sign, label, by) => iconButton(sign, label, () => {}, { onclick: () => this.#stepBy(by) });
    const steps = [
      stepper("back", t("review.previous"), -1),
      this.#playButton,
      stepper("forward", t("review.next"), 1),
    ];
    const controls = h("div", "transport", this.#chooser, this.#slider, steps);
    this.node = h(
      "section",
      { class: "replay", tabindex: -1, "aria-label": t("review.replay") },
      this.#table.node,
      this.#caption,
      controls,
    );

    /** @param {KeyboardEvent} event */
    const arrows = ({ key, target, altKey, metaKey }) => {
      const ignored = altKey || metaKey || (target instanceof Element && target.closest("input, select, dialog"));
      if (!ignored && (key === "ArrowLeft" || key === "ArrowRight")) this.#stepBy(key === "ArrowLeft" ? -1 : 1);
    };
    addEventListener("keydown", arrows, { signal });
    every(AUTOPLAY_STEP, signal, () => this.#running && !this.#advance(1) && this.#setRunning(false));
    this.#setRunning(false);
  }

  /** @returns {Bookmark} */
  get place() {
    return { seat: this.#viewer, deal: this.#index + 1, move: this.#step };
  }

  /** Puts a seat at the bottom, and points out its decisions as they come. @param {number} seat @param {Lesson[]} lessons */
  showLessons(seat, lessons) {
    this.#viewer = seat;
    this.#lessons = lessons;
    this.#draw();
  }

  /** @param {number} index Of the deal. @param {number} step How many of its moves are made. */
  go(index, step) {
    [this.#index, this.#step] = [index, step];
    this.#setRunning(false);
    this.#draw();
  }

  /** @param {number} by */
  #stepBy(by) {
    this.#setRunning(false);
    this.#advance(by);
  }

  /** Whether there was anywhere to go. @param {number} by */
  #advance(by) {
    const next = this.#deals[this.#index + by];
    if (this.#step + by >= 0 && this.#step + by <= movesOf(this.#deals[this.#index]).length) this.#step += by;
    else if (next) [this.#index, this.#step] = [this.#index + by, by > 0 ? 0 : movesOf(next).length];
    else return false;
    this.#draw();
    return true;
  }

  /** @param {boolean} running */
  #setRunning(running) {
    this.#running = running;
    this.#playButton.setAttribute("aria-label", t(running ? "review.pause" : "review.play"));
    paint(this.#playButton, running, () => icon(running ? "pause" : "play"));
  }

  #draw() {
    const deal = this.#deals[this.#index];
    const position = positionAt(deal, this.#step);
    const lesson = this.#lessons.find(({ deal, index }) => deal === this.#index + 1 && index === this.#step);
    // When the decision is what to lead, clear the finished trick away.
    if (lesson && position.winner !== null) position.trick = [];
    // The names are those of the move that is shown: the one to come in a lesson, and otherwise the last one made.
    const shown = lesson ? this.#step : Math.max(this.#step - 1, 0);
    const table = this.#lineup.at(this.#index + 1, shown);
    this.#table.draw(table, this.#viewer, deal.dealer, position, lesson ?? {});
    this.#chooser.selectedIndex = this.#index;
    this.#slider.max = String(movesOf(deal).length);
    this.#slider.value = String(this.#step);
    this.#caption.className = `caption${lesson ? " paper" : ""}`;
    this.#caption.replaceChildren(lesson ? lesson.words() : this.#describe(table, position.winner));
    if (lesson) this.#caption.append(retryButton(() => this.#retry(lesson)));
    this.#moved(this.place);
  }

  /** What has just happened. @param {Seating} state @param {number | null} winner */
  #describe(state, winner) {
    const deal = this.#deals[this.#index];
    if (this.#step === 0) return h("p", "", dealText(state, deal));
    const moves = movesOf(deal);
    const { seat, move } = moves[this.#step - 1];
    const said = [moveText(state, seat, move)];
    if (winner !== null) said.push(sentenceAbout("review.trick", state, winner));
    if (this.#step === moves.length) {
      const score = this.#sheet[this.#index];
      said.push(
        explanation(score, this.#index === this.#sheet.length - 1),
        inRow([headline(score), ...pointsByTeam(state, score.scored)]),
      );
    }
    const standIn = deal.auto?.includes(this.#step - 1) && h("small", "stand-in", t("review.standIn"));
    const claimed = this.#step > (deal.claimed ?? Infinity) && h("small", "stand-in", t("review.claimed"));
    return h("p", "", standIn || claimed, said.filter(Boolean).join(" "));
  }
}
