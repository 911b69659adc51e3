"""What an attentive player remembers of the cards that have fallen."""

from belote_hub.rules import DECK, View, points, strength, winning_card
from belote_hub.rules.cards import ALL_TRUMP, TRUMPS, Card, Suit, Trump
from belote_hub.rules.declarations import belote_cards, belote_suits
from belote_hub.rules.history import face_up
from belote_hub.rules.seats import SEATS, Seat, partner_of, right_of


def _beats(card: Card, best: Card, trump: Trump) -> bool:
    if card[1] == best[1]:
        return strength(card, trump) > strength(best, trump)
    return card[1] == trump


_BEATEN_BY = {
    trump: {best: frozenset(card for card in DECK if _beats(card, best, trump)) for best in DECK}
    for trump in TRUMPS
}
_OF_SUIT = {suit: frozenset(card for card in DECK if card[1] == suit) for suit in TRUMPS}
"""Empty for no-trump and all-trump."""


class Memory:
    """What a seat knows for certain of the cards. It is worked out from the view for each move."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None and view.trump is not None and view.taker is not None
        self.view = view
        self.seat: Seat = view.seat
        self.trump: Trump = view.trump
        self._beaten_by = _BEATEN_BY[view.trump]
        self.partner = partner_of(view.seat)
        self.opponents = (right_of(view.seat), right_of(view.seat, 3))
        self.we_took = view.taker in (self.seat, self.partner)
        # In the deck's order, so that the order of the hand never decides between two cards.
        self.legal = [card for card in DECK if card in view.legal]
        seen = {*view.hand, *view.trick}.union(*(trick.cards for trick in view.tricks))
        self.unseen = [card for card in DECK if card not in seen]
        self._possible = {seat: set(self.unseen) for seat in SEATS}
        for trick in view.tricks:
            self._learn(trick.leader, trick.cards)
        self._learn(view.leader, view.trick)
        self._place(view.taker, *face_up(view))
        for declaration in view.shown:
            self._place(declaration.seat, *declaration.cards)
        said = {suit: seat for seat, suit in view.belotes}
        for suit in belote_suits(self.trump):
            self._learn_belote(said.get(suit), belote_cards(suit))

    def _learn_belote(self, holder: Seat | None, pair: tuple[Card, Card]) -> None:
        if holder is not None:
            self._place(holder, *pair)
        else:
            # Whoever played one of the two in silence does not have the other.
            for seat in (seat for seat, card in self.view.plays if card in pair):
                self._possible[seat].difference_update(pair)

    def _place(self, holder: Seat, *cards: Card) -> None:
        for seat in SEATS:
            if seat != holder:
                self._possible[seat].difference_update(cards)

    def _learn(self, leader: Seat, cards: tuple[Card, ...]) -> None:
        trump, trumps = self.trump, _OF_SUIT[self.trump]
        for place in range(1, len(cards)):
            card, led, best = cards[place], cards[0][1], winning_card(cards[:place], trump)
            possible, higher = self._possible[right_of(leader, place)], self._beaten_by[best]
            if card[1] != led:
                possible -= _OF_SUIT[led]
            elif trump == ALL_TRUMP and card not in higher:
                possible -= higher
            if led != trump and (card[1] == led or (place >= 2 and cards[place - 2] == best)):
                continue
            if card not in higher:
                possible -= trumps & higher
            if card[1] != trump and self.view.options.undertrump:
                possible -= trumps

    def may_hold(self, seat: Seat, suit: Suit | None = None) -> list[Card]:
        """The cards, or those of one suit, that another seat could still have."""
        possible = self._possible[seat] & _OF_SUIT[suit] if suit else self._possible[seat]
        return [card for card in self.unseen if card in possible]

    def beats(self, card: Card, best: Card) -> bool:
        return card in self._beaten_by[best]

    def is_master(self, card: Card) -> bool:
        """Whether no other seat has a higher card of its suit."""
        return not any(other[1] == card[1] and self.beats(other, card) for other in self.unseen)

    def cost(self, card: Card) -> tuple[int, int]:
        """A sort key that puts first the card that would be least missed."""
        return points(card, self.trump), strength(card, self.trump)

    @property
    def best(self) -> Card:
        """The card that is winning the trick on the table."""
        return winning_card(self.view.trick, self.trump)

    @property
    def partner_is_winning(self) -> bool:
        return len(self.view.trick) >= 2 and self.view.trick[-2] == self.best

    @property
    def opponents_may_trump(self) -> bool:
        return any(self.may_hold(seat, self.trump) for seat in self.opponents)

    @property
    def yet_to_play(self) -> list[Seat]:
        """The seats that play to this trick after this one."""
        return [right_of(self.seat, n) for n in range(1, 4 - len(self.view.trick))]

    def is_safe(self, card: Card) -> bool:
        """Whether no opponent yet to play can beat the card, however the unseen cards lie."""
        waiting = (seat for seat in self.yet_to_play if seat != self.partner)
        return not any(self.beats(c, card) for seat in waiting for c in self.may_hold(seat))

    def is_likely_safe(self, card: Card) -> bool:
        """As `is_safe`, but trusting opponents to follow a suit of which plenty is out."""
        led = self.view.trick[0][1] if self.view.trick else card[1]
        for seat in self.yet_to_play:
            if seat != self.partner:
                following = self.may_hold(seat, led)
                trumps = self.may_hold(seat, self.trump) if len(following) < 3 else []
                if any(self.beats(other, card) for other in following + trumps):
                    return False
        return True
