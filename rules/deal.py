"""One deal, from the first cards dealt to the last trick."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from belote_hub.rules.cards import Card, Deck, Hands, Move
from belote_hub.rules.contract import Contract
from belote_hub.rules.declarations import belote_holder
from belote_hub.rules.errors import IllegalMove, Malformed, quoted
from belote_hub.rules.notation import is_bid, parse_deck, parse_move
from belote_hub.rules.options import Options
from belote_hub.rules.ruleset import ruleset_of
from belote_hub.rules.seats import SEATS, Seat, right_of
from belote_hub.rules.tricks import Trick

DealPhase: TypeAlias = Literal["bidding", "playing", "finished", "thrown_in"]


def phase_of(has_contract: bool, turn: Seat | None) -> DealPhase:
    if turn is None:
        return "finished" if has_contract else "thrown_in"
    return "playing" if has_contract else "bidding"


class Deal(NamedTuple):
    """A deal's whole state, hidden cards included. Players get a `View` instead."""

    options: Options
    dealer: Seat
    deck: Deck
    hands: Hands
    bids: tuple[Move, ...]
    contract: Contract | None
    tricks: tuple[Trick, ...]
    trick: tuple[Card, ...]
    """The cards on the table, in the order played."""
    turn: Seat | None
    """The seat to move; None once the deal is over."""
    legal: tuple[Move, ...]

    @classmethod
    def start(
        cls, deck: str | Iterable[Card], dealer: Seat, options: Options | None = None
    ) -> "Deal":
        if type(dealer) is not int or dealer not in SEATS:
            raise Malformed(f"the dealer must be a seat from 0 to 3, not {quoted(dealer)}")
        cards, options = parse_deck(deck), options or Options()
        ruleset = ruleset_of(options)
        hands = ruleset.dealing.first_hands(cards, dealer)
        legal = ruleset.auction.legal_bids(options, cards, ())
        return cls(options, dealer, cards, hands, (), None, (), (), right_of(dealer), legal)

    @property
    def phase(self) -> DealPhase:
        return phase_of(self.contract is not None, self.turn)

    @property
    def upcard(self) -> Card:
        """The turned card; empty in a game that turns none."""
        face_up = ruleset_of(self.options).dealing.face_up(self.deck)
        return face_up[0] if face_up else ""

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every bid and card so far, in order."""
        played = [card for trick in self.tricks for card in trick.cards]
        return (*self.bids, *played, *self.trick)

    @property
    def forbidden(self) -> dict[Card, str]:
        """For each card that the seat to play holds and may not play, the rule's name."""
        contract, turn, legal = self.contract, self.turn, self.legal
        if contract is None or turn is None or len(hand := self.hands[turn]) == len(legal):
            return {}
        return ruleset_of(self.options).tricks.broken_rules(hand, legal, self.trick, contract.trump)

    def judge(self, text: str) -> Move:
        """The legal move that `text` spells. Raises `Malformed` or `IllegalMove`."""
        if text in self.legal:
            return text
        move = parse_move(text)
        if move in self.legal:
            return move
        if self.turn is None:
            raise IllegalMove("deal_over", "This deal is over")
        ruleset = ruleset_of(self.options)
        if self.contract is None:
            raise ruleset.auction.refuse_bid(self.options, self.deck, self.bids, move)
        if is_bid(move):
            raise IllegalMove("bidding_over", "The bidding is over: play a card")
        if move not in self.hands[self.turn]:
            raise IllegalMove("not_in_hand", "That card is not in your hand")
        raise ruleset.tricks.refuse_card(self.forbidden[move], self.trick, self.contract.trump)

    def play(self, move: str) -> "Deal":
        """The deal after the seat whose turn it is makes this move."""
        return advance(self, self.judge(move))


def cards_dealt(
    options: Options, deck: Deck, dealer: Seat, taker: Seat | None
) -> tuple[tuple[Card, ...], Hands]:
    """The cards face up, and each seat's: during the auction, or once `taker` has won it."""
    dealing = ruleset_of(options).dealing
    if taker is None:
        return dealing.face_up(deck), dealing.first_hands(deck, dealer)
    return dealing.face_up(deck), dealing.full_hands(deck, dealer, taker)


def advance(deal: Deal, move: Move) -> Deal:
    """Make a move that was judged before.

    Not public. The hub replays stored moves with it, so that correcting a rule can never make an
    old log unreadable.
    """
    options, dealer, deck, hands, bids, contract, tricks, trick, seat, _ = deal
    assert seat is not None
    if contract is None:
        return _after_bid(deal, seat, move)
    rule = ruleset_of(options).tricks
    all_hands, hand = list(hands), list(hands[seat])
    hand.remove(move)
    all_hands[seat] = tuple(hand)
    hands = tuple(all_hands)
    trick += (move,)
    seat = right_of(seat)
    if len(trick) == 4:
        tricks += (rule.gather(seat, trick, contract.trump),)
        trick, seat = (), tricks[-1].winner
    legal = rule.legal_cards(hands[seat], trick, contract.trump, undertrump=options.undertrump)
    turn = seat if legal else None
    # Every card comes this way, and `Deal(...)` would add a Python call to make the same tuple.
    fields = options, dealer, deck, hands, bids, contract, tricks, trick, turn, legal
    return tuple.__new__(Deal, fields)


def _after_bid(deal: Deal, seat: Seat, move: Move) -> Deal:
    options, dealer, deck, hands, *_ = deal
    ruleset, bids = ruleset_of(options), (*deal.bids, move)
    if legal := ruleset.auction.legal_bids(options, deck, bids):
        return Deal(options, dealer, deck, hands, bids, None, (), (), right_of(seat), legal)
    if (terms := ruleset.auction.terms(bids)) is None:
        return Deal(options, dealer, deck, hands, bids, None, (), (), None, ())
    leader, trump, declaring = right_of(dealer), terms.trump, ruleset.declaring
    taker = right_of(leader, terms.place)
    hands = ruleset.dealing.full_hands(deck, dealer, taker)
    seats = SEATS if options.declarations else ()
    declared = tuple(d for each in seats for d in declaring.declared_by(each, hands[each], trump))
    contract = Contract(taker, trump, declared, belote_holder(hands, declaring.belote_suits(trump)))
    return Deal(options, dealer, deck, hands, bids, contract, (), (), leader, hands[leader])
