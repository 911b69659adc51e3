// Notices a hub that has more than one shuffle to choose from.
//
// A hub that has our nonce knows that game's decks, and could drop games until it liked them. So such a game stays
// unfinished until the player plays it out, concedes it or leaves it, and one that is shown in its place is never
// verified. The hub can make up any game or ending, but not what the player did, so it is that which finishes a game.
/** @import { Snapshot } from "../net/types.js" */
/** @import { Note, Notebook, Unfinished } from "./notebook.js" */

export class DroppedGames {
  #notebook;

  /** @param {Notebook} notebook */
  constructor(notebook) {
    this.#notebook = notebook;
  }

  /** The table shows this game. It may change the note. @param {string} game @param {Note} note @param {Snapshot} state */
  shown(game, note, { phase, room, seat }) {
    if (phase === "playing") {
      if (seat !== null && note.nonce && note.promises) this.#inPlay(game, note.nonce, note);
    } else if (note.conceded || (note.moved && note.played)) {
      this.#finish((other) => other.room === room || other.anywhere);
      // Or the hub could show this ending again, to excuse a later game.
      note.moved = note.conceded = false;
    }
  }

  /** The player leaves the table that they see, or asks it for a new game. @param {Snapshot} state */
  left({ game, phase }) {
    if (phase === "playing" || this.#notebook.read(game)?.played) this.#finish((other) => other.game === game);
  }

  /** The player gives up a table that they do not see. @param {string} room */
  gaveUp(room) {
    this.#finish((other) => other.room === room);
  }

  /** The hub has taken the player out of this room, so its game can be replaced in any other. @param {string} room */
  takenFrom(room) {
    const all = this.#notebook.unfinished;
    this.#notebook.unfinished = all.map((other) => (other.room === room ? { ...other, anywhere: true } : other));
  }

  /** @param {string} game @param {string} nonce @param {Note} note */
  #inPlay(game, nonce, note) {
    const { room } = note;
    const undealt = note.sights.length === 0;
    const others = this.#notebook.unfinished.filter((other) => other.nonce !== nonce);
    const rivals = others.filter((other) => other.room === room || (other.anywhere && undealt));
    note.begunAgain ||= rivals.length > 0;
    // The hub may yet go back to the earlier game.
    for (const rival of rivals) {
      const earlier = this.#notebook.read(rival.game);
      if (earlier) this.#notebook.write(rival.game, { ...earlier, begunAgain: true, moved: false, conceded: false });
    }
    const rest = others.filter((other) => !rivals.includes(other));
    this.#notebook.unfinished = [...rest, { game, nonce, room, anywhere: undealt }];
  }

  /** @param {(game: Unfinished) => boolean} isFinished */
  #finish(isFinished) {
    this.#notebook.unfinished = this.#notebook.unfinished.filter((game) => !isFinished(game));
  }
}
