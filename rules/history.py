"""What has happened so far in a deal, for somebody who did not follow its moves."""

from belote_hub.rules.cards import Card, Move
from belote_hub.rules.deal import Deal
from belote_hub.rules.declarations import belote_cards
from belote_hub.rules.effects import BeloteSaid, BidMade, CardPlayed, DeclarationsShown
from belote_hub.rules.notation import PASS
from belote_hub.rules.seats import Seat, right_of
from belote_hub.rules.tricks import Trick
from belote_hub.rules.view import View


def move_index(deal: Deal | View) -> int:
    """The next move's place among the deal's bids and cards, from 0."""
    return len(deal.bids) + 4 * len(deal.tricks) + len(deal.trick)


def leads(deal: Deal | View) -> bool:
    """Whether the next move opens the auction or a trick."""
    return not deal.bids if deal.phase == "bidding" else not deal.trick


def moves_made(view: View) -> list[Move]:
    return [*view.bids, *(card for _, card in view.plays)]


def bids_made(view: View) -> list[BidMade]:
    return [BidMade(right_of(view.dealer, n), move) for n, move in enumerate(view.bids, 1)]


def times_passed(view: View, seat: Seat) -> int:
    return bids_made(view).count(BidMade(seat, PASS))


def face_up(deal: Deal | View) -> tuple[Card, ...]:
    """The cards that were turned for everybody to see. A game may turn none."""
    return (deal.upcard,) if deal.upcard else ()


def bidding_round(view: View) -> int:
    """How many times the auction has gone round the table, counting this time."""
    return len(view.bids) // 4 + 1


def cards_of(trick: Trick) -> list[CardPlayed]:
    return _in_turn(trick.leader, trick.cards)


def cards_on_table(view: View) -> list[CardPlayed]:
    return _in_turn(view.leader, view.trick)


def _in_turn(leader: Seat, cards: tuple[Card, ...]) -> list[CardPlayed]:
    return [CardPlayed(right_of(leader, n), card) for n, card in enumerate(cards)]


def belotes_said(view: View) -> list[BeloteSaid]:
    pairs = {card for _, suit in view.belotes for card in belote_cards(suit)}
    said: list[BeloteSaid] = []
    for seat, card in view.plays if pairs else ():
        if card in pairs:
            again = any(word.suit == card[1] for word in said)
            said.append(BeloteSaid(seat, "rebelote" if again else "belote", card[1]))
    return said


def declarations_shown(view: View) -> DeclarationsShown | None:
    """The declarations shown; None during the first trick, or if nobody declared."""
    return DeclarationsShown(view.shown) if view.tricks and any(view.declared) else None
