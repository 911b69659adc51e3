"""One deal, from the first cards dealt to the last trick."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from belote_hub.rules.cards import Card, Move
from belote_hub.rules.contract import Contract
from belote_hub.rules.dealing import Hands
from belote_hub.rules.declarations import belote_holder, find_declarations
from belote_hub.rules.errors import IllegalMove, Malformed, quoted
from belote_hub.rules.notation import is_bid, parse_deck, parse_move
from belote_hub.rules.options import Options
from belote_hub.rules.ruleset import ruleset_of
from belote_hub.rules.seats import SEATS, Seat, right_of
from belote_hub.rules.tricks import Trick

Phase: TypeAlias = Literal["bidding", "playing", "finished", "thrown_in"]


def phase_of(has_contract: bool, turn: Seat | None) -> Phase:
    if turn is None:
        return "finished" if has_contract else "thrown_in"
    return "playing" if has_contract else "bidding"


class Deal(NamedTuple):
    """A deal's whole state, hidden cards included. Players get a `View` instead."""

    options: Options
    dealer: Seat
    deck: tuple[Card, ...]
    hands: Hands
    bids: tuple[Move, ...]
    contract: Contract | None
    tricks: tuple[Trick, ...]
    trick: tuple[Card, ...]
    """The cards on the table, in the order played."""
    turn: Seat | None
    """None once the deal is over."""
    legal: tuple[Move, ...]

    @classmethod
    def start(
        cls, deck: str | Iterable[Card], dealer: Seat, options: Options | None = None
    ) -> "Deal":
        if type(dealer) is not int or dealer not in SEATS:
            raise Malformed(f"the dealer must be a seat from 0 to 3, not {quoted(dealer)}")
        cards, options = parse_deck(deck), options or Options()
        upcard, hands = cards_dealt(options, cards, dealer, None)
        legal = ruleset_of(options).auction.legal_bids(upcard, ())
        return cls(options, dealer, cards, hands, (), None, (), (), right_of(dealer), legal)

    @property
    def phase(self) -> Phase:
        return phase_of(self.contract is not None, self.turn)

    @property
    def upcard(self) -> Card:
        return ruleset_of(self.options).dealing.turned_card(self.deck)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every bid and card so far, in order."""
        played = (card for trick in self.tricks for card in trick.cards)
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
            raise ruleset.auction.refuse_bid(self.upcard, self.bids, move)
        if is_bid(move):
            raise IllegalMove("bidding_over", "The bidding is over: play a card")
        if move not in self.hands[self.turn]:
            raise IllegalMove("not_in_hand", "That card is not in your hand")
        raise ruleset.tricks.refuse_card(self.forbidden[move], self.trick, self.contract.trump)

    def play(self, move: str) -> "Deal":
        """The deal after the seat whose turn it is makes this move."""
        return advance(self, self.judge(move))


def cards_dealt(
    options: Options, deck: tuple[Card, ...], dealer: Seat, taker: Seat | None
) -> tuple[Card, Hands]:
    """The upcard and each seat's cards: during the auction, or once `taker` has won it."""
    dealing = ruleset_of(options).dealing
    if taker is None:
        return dealing.turned_card(deck), dealing.first_hands(deck, dealer)
    return dealing.turned_card(deck), dealing.full_hands(deck, dealer, taker)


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
    if legal := ruleset.auction.legal_bids(deal.upcard, bids):
        return Deal(options, dealer, deck, hands, bids, None, (), (), right_of(seat), legal)
    if (won := ruleset.auction.winning_bid(bids)) is None:
        return Deal(options, dealer, deck, hands, bids, None, (), (), None, ())
    place, trump = won
    leader = right_of(dealer)
    taker = right_of(leader, place)
    hands = ruleset.dealing.full_hands(deck, dealer, taker)
    declaring = SEATS if options.declarations else ()
    declarations = tuple(d for each in declaring for d in find_declarations(each, hands[each]))
    contract = Contract(taker, trump, declarations, belote_holder(hands, trump))
    return Deal(options, dealer, deck, hands, bids, contract, (), (), leader, hands[leader])
