// The game that both frameworks play: 32 cards, four seats, follow suit, the highest trump wins.
// It is much less than Belote: no bidding, no declarations, and no end.

// From 8, because Colyseus fails to send a 0 in an array that is behind a StateView.
export const DECK = Array.from({ length: 32 }, (_, place) => 8 + place);

const suit = (card) => card >> 3;

export function legalCards(hand, trick) {
  const following = trick.length ? hand.filter((card) => suit(card) === suit(trick[0])) : [];
  return following.length ? following : hand;
}

/** The winning card's place in the trick. */
export function winningPlace(trick, trump) {
  const worth = (card) => 128 * (suit(card) === trump) + 64 * (suit(card) === suit(trick[0])) + card;
  let best = 0;
  for (let place = 1; place < 4; place++) {
    if (worth(trick[place]) > worth(trick[best])) best = place;
  }
  return best;
}

export function shuffled() {
  const deck = [...DECK];
  for (let i = deck.length - 1; i > 0; i--) {
    const j = Math.floor(Math.random() * (i + 1));
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deck;
}

export const pick = (cards) => cards[Math.floor(Math.random() * cards.length)];
