/** @import { Deal, GameEvent, State } from "./types.js" */

/**
 * The state after one event, as the protocol describes it. The old state is left as it was.
 * @param {State} state @param {GameEvent} gameEvent @returns {State}
 */
export function fold(state, { event, ...fields }) {
  const e = /** @type {any} */ (fields);
  const deal = /** @type {Deal} */ (state.deal);
  /** @param {Partial<Deal>} change @param {Partial<State>} rest */
  const inDeal = (change, rest = {}) => ({ ...state, ...rest, deal: { ...deal, ...change } });

  switch (event) {
    case "room":
      return { ...state, ...e };
    case "seat":
      return { ...state, seats: state.seats.map((seat) => (seat.seat === e.seat ? e : seat)) };
    case "deal":
      return { ...state, game: e.game, hand: e.hand, awaiting: [], deal: newDeal(e) };
    case "turn":
      return { ...state, turn: e };
    case "clock":
      return { ...state, turn: state.turn && { ...state.turn, deadline: e.deadline } };
    case "bid":
      return inDeal({ bids: [...deal.bids, { seat: e.seat, move: e.move }] }, { turn: null });
    case "contract":
      return inDeal({ taker: e.taker, trump: e.trump }, { hand: e.hand });
    case "card":
      return inDeal(
        { trick: [...deal.trick, { seat: e.seat, card: e.card }] },
        { turn: null, hand: state.hand.filter((card) => card !== e.card) },
      );
    case "belote":
      return inDeal({ belote: [...deal.belote, e] });
    case "declared":
      return inDeal({ declared: deal.declared.map((kinds, seat) => (seat === e.seat ? e.kinds : kinds)) });
    case "trick":
      return inDeal({ tricks: [...deal.tricks, e], trick: [] });
    case "declarations":
      return inDeal({ declarations: e });
    case "score": {
      const { awaiting, ...score } = e;
      return { ...state, sheet: [...state.sheet, score], totals: e.totals, held: e.held, awaiting };
    }
    case "game_over":
      return { ...state, phase: "over", winner: e.winner };
    default:
      return state;
  }
}

/** @param {{number: number, dealer: number, upcard: string}} event @returns {Deal} */
function newDeal({ number, dealer, upcard }) {
  const unplayed = { bids: [], tricks: [], trick: [], belote: [], declared: [[], [], [], []] };
  return { number, dealer, upcard, taker: null, trump: null, declarations: null, ...unplayed };
}
