"""What one seat may know. Bots, the coach and the protocol all start from this."""

from dataclasses import dataclass

from belote_hub.rules.cards import FULL_HAND, Card, Move, Suit, Trump
from belote_hub.rules.contract import Terms
from belote_hub.rules.deal import Deal, DealPhase, phase_of
from belote_hub.rules.declarations import Declaration, Kind, belote_cards
from belote_hub.rules.options import Options
from belote_hub.rules.ruleset import ruleset_of, terms_of
from belote_hub.rules.seats import SEATS, Pair, Seat, right_of
from belote_hub.rules.signals import Signals
from belote_hub.rules.tricks import Trick


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    seat: Seat | None
    """The viewer's seat; None for a spectator."""
    options: Options
    totals: Pair
    """The totals before this deal. `held` is from then too."""
    held: int
    dealer: Seat
    upcard: Card
    """The turned card; empty in a game that turns none."""
    hand: tuple[Card, ...]
    bids: tuple[Move, ...]
    """The bids in order, from the dealer's right."""
    taker: Seat | None
    trump: Trump | None
    tricks: tuple[Trick, ...]
    trick: tuple[Card, ...]
    """The cards on the table, in the order played."""
    turn: Seat | None
    legal: tuple[Move, ...]
    """The legal moves; empty unless it is this seat's turn."""
    declared: tuple[tuple[Kind, ...], ...]
    """For each seat, the kinds that it announced with its first card."""
    shown: tuple[Declaration, ...]
    """The scoring team's declarations, once the first trick is over."""
    belote: Seat | None
    """Who has said "belote". In all-trump, the first who did."""
    belotes: tuple[tuple[Seat, Suit], ...] = ()
    """Each belote that has been said, in order: by whom, and in which suit."""
    deals_played: int = 0
    """In a game of a fixed number of deals, how many count before this one. Otherwise 0."""
    signals: Signals = "direct"
    """What a low first discard asks for at this table."""

    def __post_init__(self) -> None:
        # A view that is built without the later fields is still whole, and equal to ours.
        if self.belote is not None and not self.belotes:
            object.__setattr__(self, "belotes", ((self.belote, self.trump),))
        if self.deals_played and not self.options.deals:
            object.__setattr__(self, "deals_played", 0)

    @property
    def terms(self) -> Terms | None:
        """The highest take or bid so far, and so the contract's once the auction is over."""
        return terms_of(self.options, self.bids)

    @property
    def phase(self) -> DealPhase:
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


def view_of(
    deal: Deal,
    seat: Seat | None,
    totals: Pair = (0, 0),
    held: int = 0,
    deals_played: int = 0,
    signals: Signals = "direct",
) -> View:
    """A seat's view, or a spectator's for None. It is built only from what they may know."""
    contract, belotes = deal.contract, announced_belotes(deal)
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
        declared=_announced_by_each(deal),
        shown=shown_declarations(deal),
        belote=belotes[0][0] if belotes else None,
        belotes=belotes,
        deals_played=deals_played,
        signals=signals,
    )


def announced_kinds(deal: Deal, seat: Seat) -> tuple[Kind, ...]:
    """The kinds of declaration that a seat holds, once its first card has announced them."""
    return _announced_by_each(deal)[seat]


def _announced_by_each(deal: Deal) -> tuple[tuple[Kind, ...], ...]:
    kinds: list[tuple[Kind, ...]] = [()] * len(SEATS)
    for seat, kind, _, _ in deal.contract.declarations if deal.contract else ():
        if len(deal.hands[seat]) < FULL_HAND:
            kinds[seat] += (kind,)
    return tuple(kinds)


def shown_declarations(deal: Deal) -> tuple[Declaration, ...]:
    """The scoring team's declarations, after the first trick. The other team's are never shown."""
    if deal.contract is None or not deal.tricks or not deal.contract.declarations:
        return ()
    declaring = ruleset_of(deal.options).declaring
    return declaring.scoring_declarations(deal.contract.declarations, deal.contract.trump)


def announced_belotes(deal: Deal) -> tuple[tuple[Seat, Suit], ...]:
    """Who has said "belote", and in which suit, in the order that they did."""
    if deal.contract is None or deal.contract.belote is None:
        return ()
    suits = ruleset_of(deal.options).declaring.belote_suits(deal.contract.trump)
    said = [(seat, suit) for suit in suits if (seat := who_said_belote(deal, suit)) is not None]
    if len(said) > 1:
        order = [move[1] for move in deal.moves[len(deal.bids) :] if move[0] in "KQ"]
        said.sort(key=lambda belote: order.index(belote[1]))
    return tuple(said)


def who_said_belote(deal: Deal, suit: Suit) -> Seat | None:
    """The seat that was dealt this suit's king and queen, once it has played either."""
    assert deal.contract is not None
    king, queen = belote_cards(suit)
    if suit == deal.contract.trump:
        seat = deal.contract.belote
    elif (seat := _dealt_to(deal, king)) != _dealt_to(deal, queen):
        return None
    hand = () if seat is None else deal.hands[seat]
    return None if king in hand and queen in hand else seat


def _dealt_to(deal: Deal, card: Card) -> Seat:
    """The seat that holds this card or has played it."""
    for seat, hand in enumerate(deal.hands):
        if card in hand:
            return seat
    leader = right_of(deal.dealer)
    for trick in deal.tricks:
        if card in trick.cards:
            return right_of(trick.leader, trick.cards.index(card))
        leader = trick.winner
    return right_of(leader, deal.trick.index(card))
