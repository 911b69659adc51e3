"""Which of a seat's decisions cost most. The hub and `belote review` both use this."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from belote_hub.rules import Deal, Game
from belote_hub.rules.cards import Move
from belote_hub.rules.deal import advance
from belote_hub.rules.seats import Pair, Seat
from belote_hub.rules.view import view_of
from belote_hub.server.thinking import jobs

MAX_MARKS = 5
MAX_HINDSIGHTS = 3
# The coach's estimates are noisy, by about 3 points for a card and 8 for a bid.
LEAST_CARD_COST = 8
LEAST_BID_COST = 16
_SEED = b"coach"
"""As for a hint, so that a review never contradicts the advice given at the table."""


class Decision(NamedTuple):
    deal: int
    index_in_deal: int
    position: Deal
    totals: Pair
    held: int
    played: Move


class Reason(Struct, frozen=True):
    code: str
    params: dict[str, str | int | float]


class Best(Struct, frozen=True):
    best: Move
    cost: int


class Mark(Struct, frozen=True):
    deal: int
    index: int
    played: Move
    better: Move
    cost: float
    values: dict[Move, float]
    reasons: tuple[Reason, ...]
    hindsight: Best | None


class Hindsight(Struct, frozen=True):
    deal: int
    index: int
    played: Move
    best: Move
    cost: int


class Review(Struct, frozen=True):
    seat: Seat
    decisions: int
    marks: tuple[Mark, ...]
    hindsight: tuple[Hindsight, ...]


def decisions(game: Game, seat: Seat) -> Iterator[Decision]:
    """The seat's moves, except the forced ones."""
    for number, deal in enumerate(game.deals, 1):
        before = game.scores[number - 2] if number > 1 else None
        totals, held = (before.totals, before.held) if before else ((0, 0), 0)
        position = Deal.start(deal.deck, deal.dealer, game.options)
        for index, move in enumerate(deal.moves):
            if position.turn == seat and len(position.legal) > 1:
                yield Decision(number, index, position, totals, held, move)
            position = advance(position, move)


def judge(decision: Decision) -> Mark:
    """Slow, and it loads Numba: a hub runs it in a thinking process."""
    from belote_hub.bots.hindsight import best_with_all_cards

    deal, index, position, totals, held, played = decision
    # The coach gets the seat's view and nothing else, so the cost is of what could be known.
    advice = jobs.advise(view_of(position, position.turn, totals, held), _SEED)
    values = {move: round(float(value), 1) for move, value in advice.values.items()}
    hindsight = None
    if exact := best_with_all_cards(position, totals, held):
        best = max(exact, key=lambda card: (exact[card], card == played, card == advice.move))
        hindsight = Best(best, round(exact[best] - exact[played]))
    cost = round(values[advice.move] - values[played], 1)
    reasons = tuple(Reason(*reason) for reason in advice.reasons)
    return Mark(deal, index, played, advice.move, cost, values, reasons, hindsight)


def conclude(seat: Seat, judged: Iterable[Mark]) -> Review:
    marks = sorted(judged, key=lambda mark: -mark.cost)
    costly = [m for m in marks if m.cost >= (LEAST_CARD_COST if m.hindsight else LEAST_BID_COST)]
    missed = [
        Hindsight(mark.deal, mark.index, mark.played, mark.hindsight.best, mark.hindsight.cost)
        for mark in marks
        if mark.hindsight and mark.hindsight.cost > 0
    ]
    missed.sort(key=lambda hindsight: -hindsight.cost)
    return Review(seat, len(marks), tuple(costly[:MAX_MARKS]), tuple(missed[:MAX_HINDSIGHTS]))
