// How a finished game went for the viewer. Somebody who was gone at its end loses it, even if their team won.
/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */
import { t } from "../core/i18n.js";
import { Refusal } from "../net/socket.js";
import { practiceNote } from "../practice/ending.js";
import { earlyWinText, stoppedText } from "./conceding.js";
import { asPlayed } from "./played.js";
import { gameOutcome } from "./verdict.js";

export class OwnResult {
  /** The game that the viewer was playing when this page last saw it in play. @type {string | null} */
  #playing = null;
  /** The hub's word on a game whose end the viewer did not play. @type {{game: string, won: boolean | null} | null} */
  #asked = null;
  #app;
  #changed;

  /** @param {App} app @param {() => void} changed */
  constructor(app, changed) {
    this.#app = app;
    this.#changed = changed;
  }

  /** Call it with every state shown. @param {Snapshot} state */
  follow(state) {
    const { game, seat, seats, phase } = state;
    if (phase === "playing") this.#playing = seat !== null && !seats[seat].stand_in ? game : null;
    else if (game && this.#asked?.game !== game && state.fairness?.stage === "revealed" && this.#inDoubt(state))
      this.#ask(game);
  }

  /** @param {Snapshot} state Of a finished game. @returns {{title: string, note: string, won: boolean}} */
  of(state) {
    if (state.practice) return { title: t("retry.over"), note: practiceNote(state, state.practice), won: false };
    const played = asPlayed(state, this.#app.client.me?.player);
    const { seat, winner } = played;
    const teamWon = seat !== null && seat % 2 === winner;
    const won = this.#inDoubt(state) ? (this.#asked?.game === state.game ? this.#asked.won : null) : teamWon;
    const spared = won === false && seat !== null && state.spared?.includes(seat);
    // A contest counts the team's score, whoever played the cards.
    if (state.fixture) return { title: gameOutcome(played), note: stoppedText(played, state.stopped), won: teamWon };
    const note = spared ? t("over.void") : teamWon && won === false ? t("over.gone") : "";
    const notes = [stoppedText(played, state.stopped), earlyWinText(played), note].filter(Boolean).join(" ");
    return { title: teamWon && !won ? t("over.ended") : gameOutcome(played), note: notes, won: won === true };
  }

  /** Whether the viewer's team won while they may have been away. @param {Snapshot} state */
  #inDoubt(state) {
    const { seat } = asPlayed(state, this.#app.client.me?.player);
    return seat !== null && seat % 2 === state.winner && !state.solo && this.#playing !== state.game;
  }

  /** @param {string} game */
  async #ask(game) {
    const asked = { game, won: /** @type {boolean | null} */ (null) };
    this.#asked = asked;
    try {
      asked.won = (await this.#app.client.ask("game", { game })).summary.won;
      this.#changed();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
