/** @import { DealFacts, GameEvent, Snapshot } from "./types.js" */

/**
 * The state after one event, as the protocol describes it. The old state is left as it was.
 * Fields that this page does not know are passed on too, so that the result equals the hub's next snapshot.
 * @param {Snapshot} state @param {GameEvent} e @returns {Snapshot}
 */
export function fold(state, e) {
  switch (e.event) {
    case "room":
      return { ...state, ...fieldsOf(e) };
    case "seat":
      return { ...state, seats: state.seats.map((seat) => (seat.seat === e.seat ? fieldsOf(e) : seat)) };
    case "deal": {
      const { game, hand, ...dealt } = fieldsOf(e);
      const unplayed = { bids: [], tricks: [], trick: [], belote: [], declared: [[], [], [], []] };
      const deal = { taker: null, trump: null, declarations: null, ...unplayed, ...dealt };
      return { ...state, game, hand, awaiting: [], deal };
    }
    case "turn":
      return { ...state, turn: fieldsOf(e) };
    case "clock":
      return { ...state, turn: state.turn && { ...state.turn, ...fieldsOf(e) } };
    case "score": {
      const { awaiting, ...row } = fieldsOf(e);
      return { ...state, sheet: [...state.sheet, row], totals: e.totals, held: e.held, awaiting };
    }
    case "game_over":
      return { ...state, phase: "over", winner: e.winner };
    default:
      return state.deal ? foldInDeal(state, state.deal, e) : state;
  }
}

/** @param {Snapshot} state @param {DealFacts} deal @param {GameEvent} e @returns {Snapshot} */
function foldInDeal(state, deal, e) {
  /** @param {Partial<DealFacts>} change @param {Partial<Snapshot>} rest */
  const changed = (change, rest = {}) => ({ ...state, ...rest, deal: { ...deal, ...change } });

  switch (e.event) {
    case "bid": {
      const { auto: _, ...bid } = fieldsOf(e);
      return changed({ bids: [...deal.bids, bid] }, { turn: null });
    }
    case "contract": {
      const { hand, ...contract } = fieldsOf(e);
      return changed(contract, { hand });
    }
    case "card": {
      const { auto: _, ...play } = fieldsOf(e);
      const hand = state.hand.filter((card) => card !== e.card);
      return changed({ trick: [...deal.trick, play] }, { turn: null, hand });
    }
    case "belote":
      return changed({ belote: [...deal.belote, fieldsOf(e)] });
    case "declared":
      return changed({ declared: deal.declared.map((kinds, seat) => (seat === e.seat ? e.kinds : kinds)) });
    case "trick":
      return changed({ tricks: [...deal.tricks, fieldsOf(e)], trick: [] });
    case "declarations":
      return changed({ declarations: fieldsOf(e) });
    default:
      return state;
  }
}

/** @template {GameEvent} E @param {E} event */
const fieldsOf = ({ event: _, ...fields }) => fields;
