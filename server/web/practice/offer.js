// Home's offer of a guided first deal.
/** @import { App } from "../core/app.js" */
import { icon } from "../art/icons.js";
import { button, iconButton } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { learn, lessonFor, noteLesson } from "./entering.js";

/** For somebody who has finished no game, until they have had that game's lesson or said no. */
export class LessonOffer {
  node = h("div", "lesson-offer");
  #game = "belote";
  #app;
  #isNew;

  /** @param {App} app @param {AbortSignal} signal */
  constructor(app, signal) {
    this.#app = app;
    // What was last heard is shown at once, so that the page does not jump under a finger.
    this.#isNew = !app.prefs.get("hasPlayed");
    if (this.#isNew)
      app.client
        .ask("profile", {}, () => !signal.aborted)
        .then(
          ({ played }) => this.#learn(played),
          () => {},
        );
  }

  /** @param {number} played */
  #learn(played) {
    this.#isNew = played === 0;
    this.#app.prefs.set("hasPlayed", played > 0);
    this.draw();
  }

  /** @param {string} [game] One of the main games. */
  draw(game = this.#game) {
    this.#game = game;
    const app = this.#app;
    const lesson = lessonFor(game);
    const offered = this.#isNew && !app.prefs.get("lessons")[lesson];
    const decline = () => {
      for (const each of ["belote", "coinche"]) noteLesson(app, each);
      this.draw();
    };
    const words = h(
      "span",
      "",
      h("b", "", t(lesson === "belote" ? "lesson.offer" : "lesson.offerCoinche")),
      h("small", "", t("lesson.offerWhat")),
    );
    paint(
      this.node,
      [offered, lesson],
      () =>
        offered && [
          button([icon("bulb"), words], () => learn(app, lesson), { class: null }),
          iconButton("close", t("lesson.decline"), decline),
        ],
    );
  }
}
