// Shows each event at the table: its animation, its sound, its speech bubble and the pause after it.
/** @import { App } from "../core/app.js" */
/** @import { OwnResult } from "./own_result.js" */
/** @import { TableView } from "./table_view.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { allPlays, hasAuction } from "../core/moves.js";
import { isSign, phraseSign, phraseText } from "../talk/phrases.js";
import { contractLabel } from "./bid_words.js";
import { shownDeclarations } from "./lookups.js";
import { beloteText, contractToRecall, kindsText, narrate } from "./narration.js";
import { TableSounds } from "./sounds.js";

/** Milliseconds, at the normal pace. */
const PAUSES = {
  deal: 450,
  bid: 350,
  contract: 450,
  recalled: 1300,
  card: 280,
  claim: 1800,
  trick: 950,
  sweep: 320,
  shown: 2600,
  thrownIn: 1400,
  score: 3000,
};

/** @param {App} app @param {TableView} view @param {OwnResult} result */
export function presenter(app, view, result) {
  const sounds = new TableSounds(app.chime);
  // A game's first cards come with the table, and not as an event.
  const deal = app.client.state?.deal;
  if (deal && allPlays(deal).length === 0) sounds.play("deal");
  return presenterWith(app, view, result, sounds);
}

/**
 * @param {App} app @param {TableView} view @param {OwnResult} result @param {TableSounds} sounds
 * @returns {import("./playback.js").Presenter}
 */
const presenterWith = (app, view, result, sounds) => async (event, apply, pause) => {
  if (event.event === "reaction" && !(app.prefs.get("reactions") && phraseText(event.phrase))) return;
  if (event.event === "trick") {
    view.markWinner(event);
    await pause(PAUSES.trick);
    sounds.play("gather");
    view.sweepTrick(event, PAUSES.sweep * app.prefs.get("pace"));
    await pause(PAUSES.sweep);
  }
  const state = apply();
  const words = event.event === "game_over" ? result.of(state).title : narrate(state, event);
  if (words) app.announce(words);

  /** @param {Node | string} content @param {number} ms */
  const display = async (content, ms) => {
    const node = h("div", { class: "display paper", "aria-hidden": true }, content);
    view.felt.append(node);
    await pause(ms);
    node.remove();
  };
  switch (event.event) {
    case "deal":
      sounds.play("deal");
      return pause(PAUSES.deal);
    case "contract": {
      if (state.deal && !hasAuction(state.deal)) sounds.play("restOfDeal");
      const contract = contractToRecall(state);
      const label = contract && contractLabel(state, contract);
      return label ? display(label, PAUSES.recalled) : pause(PAUSES.contract);
    }
    case "bid":
    case "card":
      if (event.event === "card") sounds.play("card");
      if (event.auto && event.seat === state.seat && !state.seats[event.seat].stand_in) app.toast(t("table.timedOut"));
      return pause(PAUSES[event.event]);
    case "claim":
      view.seat(event.seat).say(t("claim.said"), "gold");
      return pause(PAUSES.claim);
    case "belote":
      // Without its suit, which the card shows: a longer bubble would cover the trick.
      return view.seat(event.seat).say(beloteText({ ...event, suit: undefined }), "gold");
    case "declared":
      return view.seat(event.seat).say(kindsText(event.kinds), "gold");
    case "reaction":
      return view.seat(event.seat).say(phraseSign(event.phrase), isSign(event.phrase) ? "emoji" : "");
    case "declarations":
      return display(shownDeclarations(state), PAUSES.shown);
    case "score":
      if (event.outcome === "passed") return display(t("table.thrownIn"), PAUSES.thrownIn);
      // The next deal does not wait for spectators, so give them time to read the score.
      if (state.seat === null) return pause(PAUSES.score);
  }
};
