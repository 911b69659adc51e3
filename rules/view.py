"""What one seat may know. Bots, the coach and the protocol all start from this."""

from dataclasses import dataclass

from belote_hub.rules.cards import Card, Move, Suit
from belote_hub.rules.deal import Deal, Phase, phase_of
from belote_hub.rules.dealing import FULL_HAND
from belote_hub.rules.declarations import Declaration, Kind, belote_cards, scoring_declarations
from belote_hub.rules.options import Options
from belote_hub.rules.seats import SEATS, Pair, Seat, right_of
from belote_hub.rules.tricks import Trick


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    seat: Seat | None
    """None for a spectator."""
    options: Options
    totals: Pair
    """Before this deal, as `held` is."""
    held: int
    dealer: Seat
    upcard: Card
    hand: tuple[Card, ...]
    bids: tuple[Move, ...]
    """From the dealer's right."""
    taker: Seat | None
    trump: Suit | None
    tricks: tuple[Trick, ...]
    trick: tuple[Card, ...]
    """The cards on the table, in the order played."""
    turn: Seat | None
    legal: tuple[Move, ...]
    """Empty unless it is this seat's turn."""
    declared: tuple[tuple[Kind, ...], ...]
    """For each seat, the kinds that it announced with its first card."""
    shown: tuple[Declaration, ...]
    """The scoring team's declarations, once the first trick is over."""
    belote: Seat | None
    """Who has said "belote"."""

    @property
    def phase(self) -> Phase:
        return phase_of(self.taker is not None, self.turn)

    @property
    def leader(self) -> Seat:
        """Who led, or will lead, the trick on the table."""
        return self.tricks[-1].winner if self.tricks else right_of(self.dealer)

    @property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        """Every card played in this deal, in order, with the seat that played it."""
        tricks = [*((t.leader, t.cards) for t in self.tricks), (self.leader, self.trick)]
        return tuple(
            (right_of(leader, place), card)
            for leader, cards in tricks
            for place, card in enumerate(cards)
        )


def view_of(deal: Deal, seat: Seat | None, totals: Pair = (0, 0), held: int = 0) -> View:
    """A seat's view, or a spectator's for None. It is built only from what they may know."""
    contract = deal.contract
    return View(
        seat=seat,
        options=deal.options,
        totals=totals,
        held=held,
        dealer=deal.dealer,
        upcard=deal.upcard,
        hand=() if seat is None else deal.hands[seat],
        bids=deal.bids,
        taker=contract.taker if contract else None,
        trump=contract.trump if contract else None,
        tricks=deal.tricks,
        trick=deal.trick,
        turn=deal.turn,
        legal=deal.legal if seat == deal.turn else (),
        declared=tuple(announced_kinds(deal, other) for other in SEATS),
        shown=shown_declarations(deal),
        belote=announced_belote(deal),
    )


def announced_kinds(deal: Deal, seat: Seat) -> tuple[Kind, ...]:
    """With a seat's first card everyone learns the kinds that it holds."""
    if deal.contract is None or len(deal.hands[seat]) == FULL_HAND:
        return ()
    return tuple(d.kind for d in deal.contract.declarations if d.seat == seat)


def shown_declarations(deal: Deal) -> tuple[Declaration, ...]:
    """After the first trick the scoring team's cards are shown; the other team's never are."""
    if deal.contract is None or not deal.tricks:
        return ()
    return scoring_declarations(deal.contract.declarations, deal.contract.trump)


def announced_belote(deal: Deal) -> Seat | None:
    """Belote is said as the first of its two cards is played, never earlier."""
    if deal.contract is None or deal.contract.belote is None:
        return None
    hand, (king, queen) = deal.hands[deal.contract.belote], belote_cards(deal.contract.trump)
    return None if king in hand and queen in hand else deal.contract.belote
