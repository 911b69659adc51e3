"""One deal, from the first five cards to the last trick."""

from collections.abc import Iterable
from typing import NamedTuple

from belote_hub.rules import bidding
from belote_hub.rules.bidding import Hands
from belote_hub.rules.cards import Card, Move, Suit
from belote_hub.rules.declarations import Declaration, belote_holder, find_declarations
from belote_hub.rules.errors import IllegalMove, Malformed, quoted
from belote_hub.rules.notation import parse_deck, parse_move
from belote_hub.rules.options import Options
from belote_hub.rules.seats import SEATS, Seat, right_of
from belote_hub.rules.tricks import Trick, broken_rules, gather, legal_cards, refuse_card


class Contract(NamedTuple):
    """What the take settles for the rest of the deal."""

    taker: Seat
    trump: Suit
    declarations: tuple[Declaration, ...]
    """Every seat's, scoring or not."""
    belote: Seat | None


class Deal(NamedTuple):
    """The whole truth of a deal, hidden cards included. Players get a `View` instead."""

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
        cards = parse_deck(deck)
        hands = bidding.first_hands(cards, dealer)
        legal = bidding.legal_bids(cards[bidding.UPCARD], ())
        turn = right_of(dealer)
        return cls(options or Options(), dealer, cards, hands, (), None, (), (), turn, legal)

    @property
    def upcard(self) -> Card:
        return self.deck[bidding.UPCARD]

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every bid and card so far, in order."""
        played = (card for trick in self.tricks for card in trick.cards)
        return (*self.bids, *played, *self.trick)

    @property
    def forbidden(self) -> dict[Card, str]:
        """For each card that the seat to play holds and may not play, the rule's name."""
        if self.contract is None or self.turn is None:
            return {}
        return broken_rules(self.hands[self.turn], self.legal, self.trick, self.contract.trump)

    def judge(self, text: str) -> Move:
        """The legal move that `text` spells. Raises `Malformed` or `IllegalMove`."""
        if text in self.legal:
            return text
        move = parse_move(text)
        if move in self.legal:
            return move
        if self.turn is None:
            raise IllegalMove("deal_over", "This deal is over")
        if self.contract is None:
            raise bidding.refuse_bid(self.upcard, self.bids, move)
        if move == "pass" or move.startswith("take:"):
            raise IllegalMove("bidding_over", "The bidding is over: play a card")
        if move not in self.hands[self.turn]:
            raise IllegalMove("not_in_hand", "That card is not in your hand")
        raise refuse_card(self.forbidden[move], self.trick, self.contract.trump)

    def play(self, move: str) -> "Deal":
        """The deal after the seat whose turn it is makes this move."""
        return advance(self, self.judge(move))


def advance(deal: Deal, move: Move) -> Deal:
    """Make a move that was judged before.

    Not public. The hub replays stored moves with it, so that correcting a rule can never make an
    old log unreadable.
    """
    options, dealer, deck, hands, bids, contract, tricks, trick, seat, _ = deal
    assert seat is not None
    if contract is None:
        return _pass(deal, seat) if move == "pass" else _take(deal, seat, move)
    held, kept = list(hands), list(hands[seat])
    kept.remove(move)
    held[seat] = tuple(kept)
    hands = tuple(held)
    trick += (move,)
    seat = right_of(seat)
    if len(trick) == 4:
        tricks += (gather(seat, trick, contract.trump),)
        trick, seat = (), tricks[-1].winner
    legal = legal_cards(hands[seat], trick, contract.trump, undertrump=options.undertrump)
    turn = seat if legal else None
    return Deal(options, dealer, deck, hands, bids, contract, tricks, trick, turn, legal)


def _pass(deal: Deal, seat: Seat) -> Deal:
    bids = (*deal.bids, "pass")
    if len(bids) == bidding.MAX_BIDS:
        return deal._replace(bids=bids, turn=None, legal=())
    legal = bidding.legal_bids(deal.upcard, bids)
    return deal._replace(bids=bids, turn=right_of(seat), legal=legal)


def _take(deal: Deal, taker: Seat, move: Move) -> Deal:
    trump = move[-1]
    hands = bidding.full_hands(deal.deck, deal.dealer, taker)
    declaring = SEATS if deal.options.declarations else ()
    declarations = tuple(d for seat in declaring for d in find_declarations(seat, hands[seat]))
    contract = Contract(taker, trump, declarations, belote_holder(hands, trump))
    leader = right_of(deal.dealer)
    return deal._replace(
        hands=hands, bids=(*deal.bids, move), contract=contract, turn=leader, legal=hands[leader]
    )
