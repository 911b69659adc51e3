// Who held each seat of a finished game, move by move.
/** @import { Sitter } from "../core/types.js" */
/** @import { OpenDeal, Summary } from "../net/types.js" */
import { t } from "../core/i18n.js";
import { movesOf } from "./position.js";

/** @typedef {Sitter & {deal: number, index: number}} Holder Somebody, and the move from which a seat was theirs. */

export class Lineup {
  /** For each seat: whoever began there, then its latecomers. @type {Holder[][]} */
  #holders;
  #me;

  /** @param {Summary} summary @param {string | null} me The reader's id. */
  constructor({ seats, seat: began }, me) {
    this.#me = me;
    this.#holders = seats.map(({ seat, name, player, level, program, joined = [] }) =>
      [
        { name, player, program, bot: level !== null, deal: 1, index: 0 },
        ...joined.map((late) => ({ ...late, bot: false })),
      ].map((holder) => ({ ...holder, seat, name: holder.name ?? t("review.nobody") })),
    );
    this.latecomers = this.#holders.flatMap((holders) => holders.slice(1));
    /** The reader's seat, if they played. */
    this.own = began ?? this.latecomers.find((late) => this.#isReader(late))?.seat ?? null;
  }

  /**
   * The table at a move. Those who sat at another time come after the four seats, so that a namesake is told apart
   * from them too.
   * @param {number} deal From 1. @param {number} index From 0.
   */
  at(deal, index) {
    const four = this.#holders.map((_, seat) => this.#holderAt(seat, deal, index));
    const others = this.#holders.flat().filter((holder) => !four.includes(holder));
    return { seats: [...four, ...others], seat: this.own, me: this.#me };
  }

  /** The table as the game began. */
  get first() {
    const seats = [...this.#holders.map(([first]) => first), ...this.latecomers];
    return { seats, seat: this.own, me: this.#me };
  }

  /** Whose decisions the hub judges in a seat: the reader's, or else those of whoever began there. @param {number} seat */
  judged(seat) {
    return this.#holders[seat].find((holder) => this.#isReader(holder)) ?? this.#holders[seat][0];
  }

  /** How many of a seat's moves are not judged: a stand-in's, and other people's. @param {number} seat @param {OpenDeal[]} deals */
  unjudged(seat, deals) {
    const judged = this.judged(seat);
    const count = { standIn: 0, others: 0 };
    for (const [place, deal] of deals.entries()) {
      for (const [index, move] of movesOf(deal).entries()) {
        if (move.seat !== seat) continue;
        const holder = this.#holderAt(seat, place + 1, index);
        if (holder !== judged && !(holder.player && holder.player === judged.player)) count.others++;
        else if (deal.auto?.includes(index)) count.standIn++;
      }
    }
    return count;
  }

  /** @param {Holder} holder */
  #isReader({ player }) {
    return player !== null && player === this.#me;
  }

  /** @param {number} seat @param {number} deal @param {number} index */
  #holderAt(seat, deal, index) {
    const seated = this.#holders[seat].filter(
      (from) => from.deal < deal || (from.deal === deal && from.index <= index),
    );
    return seated[seated.length - 1];
  }
}
