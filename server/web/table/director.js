// How long each event is given, and what is said at the seats.
/** @import { App } from "../core/app.js" */
/** @import { Board } from "./board.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { shownDeclarations } from "./lookups.js";
import { kindsText, narrate, phraseText } from "./narration.js";

/** Milliseconds, at the normal pace. */
const PAUSES = {
  deal: 450,
  bid: 350,
  contract: 450,
  card: 280,
  trick: 950,
  gather: 320,
  shown: 2600,
  thrownIn: 1400,
  score: 3000,
};

/** @type {Record<string, string>} */
const FACES = { smile: "🙂", wow: "😮", clap: "👏" };

/** @param {string} phrase */
export const phraseSign = (phrase) => FACES[phrase] ?? phraseText(phrase);

/** @param {App} app @param {Board} board @returns {import("./playback.js").Director} */
export const director = (app, board) => async (event, apply, pause) => {
  if (event.event === "reaction" && !(app.prefs.get("reactions") && phraseText(event.phrase))) return;
  if (event.event === "trick") {
    const trick = /** @type {any} */ (event);
    board.crown(trick);
    await pause(PAUSES.trick);
    board.gather(trick, PAUSES.gather * app.prefs.get("pace"));
    await pause(PAUSES.gather);
  }
  const state = apply();
  const words = narrate(state, event);
  if (words) app.announce(words);

  /** @param {Node | string} content @param {number} ms */
  const display = async (content, ms) => {
    const node = h("div", { class: "display paper", "aria-hidden": true }, content);
    board.felt.append(node);
    await pause(ms);
    node.remove();
  };
  switch (event.event) {
    case "deal":
    case "bid":
    case "contract":
    case "card":
      if (event.auto && event.seat === state.seat && !state.seats[event.seat].stand_in) app.toast(t("table.timedOut"));
      return pause(PAUSES[event.event]);
    case "belote":
      return board.seat(event.seat).say(t(`word.${event.word}`), "gold");
    case "declared":
      return board.seat(event.seat).say(kindsText(event.kinds), "gold");
    case "reaction":
      return board.seat(event.seat).say(phraseSign(event.phrase), event.phrase in FACES ? "emoji" : "");
    case "declarations":
      return display(shownDeclarations(state), PAUSES.shown);
    case "score":
      if (event.outcome === "passed") return display(t("table.thrownIn"), PAUSES.thrownIn);
      // Nobody waits for a spectator, who would otherwise see the score only flash by.
      if (state.seat === null) return pause(PAUSES.score);
  }
};
