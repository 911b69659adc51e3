"""Which of a seat's decisions cost most. The hub and `belote review` both use this.

A `Review` is stored, so it has types of its own. `protocol/results.py` explains their fields.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from belote_hub.bots.advice import Advice, Reason
from belote_hub.rules import Deal, Game, Options
from belote_hub.rules.cards import Move
from belote_hub.rules.game import sheet_of
from belote_hub.rules.notation import DOUBLE
from belote_hub.rules.record import signals_of
from belote_hub.rules.seats import Seat
from belote_hub.rules.sheet import Sheet
from belote_hub.rules.signals import Signals
from belote_hub.rules.step import steps_of
from belote_hub.server.formats import Stored
from belote_hub.server.thinking import jobs

MAX_DECISIONS = 400
"""About five games to 1000. The rest of a longer game is not judged."""
MAX_MARKS = 5
MAX_HINDSIGHTS = 3
# The coach's estimates are noisy, by about 3 points for a card and 8 for a bid in classic Belote.
LEAST_CARD_COST = 8
LEAST_BID_COST = 16
_SEED = b"coach"
"""The same as for a hint, so that a review never contradicts the advice given at the table."""


class Decision(NamedTuple):
    deal: int
    index_in_deal: int
    position: Deal
    sheet: Sheet
    """As it stood before the deal."""
    played: Move
    signals: Signals


class StoredReason(Stored, frozen=True):
    code: str
    params: dict[str, str | int | float]


class Best(Stored, frozen=True):
    best: Move
    cost: int


class Mark(Stored, frozen=True):
    deal: int
    index: int
    played: Move
    better: Move
    cost: float
    values: dict[Move, float]
    reasons: tuple[StoredReason, ...]
    hindsight: Best | None


class Hindsight(Stored, frozen=True):
    deal: int
    index: int
    played: Move
    best: Move
    cost: int


class Review(Stored, frozen=True):
    seat: Seat
    decisions: int
    marks: tuple[Mark, ...]
    hindsight: tuple[Hindsight, ...]


def _not_chosen(record: Mapping[str, Any], number: int, index: int) -> bool:
    """Whether a bot made this move for a person, or it was played out after a claim."""
    auto, claimed = (record["deals"][number - 1].get(name) for name in ("auto", "claimed"))
    by_stand_in = isinstance(auto, list | tuple) and index in auto
    return by_stand_in or (isinstance(claimed, int) and index >= claimed)


def decisions(
    record: Mapping[str, Any], game: Game, seat: Seat, first_deal: int = 1
) -> Iterator[Decision]:
    """The moves that the seat's player chose, in a record and the game that it replays to."""
    signals, whole_sheet = signals_of(record), sheet_of(game)
    for earlier, deal in enumerate(game.deals[first_deal - 1 :], first_deal - 1):
        sheet = whole_sheet.before(earlier)
        for index, step in enumerate(steps_of(deal)):
            choice = step.before.turn == seat and len(step.before.legal) > 1
            if choice and not _not_chosen(record, earlier + 1, index):
                yield Decision(earlier + 1, index, step.before, sheet, step.move, signals)


def judge(decision: Decision) -> Mark:
    """What one decision cost. It is slow and loads Numba, so a hub runs it in another process."""
    from belote_hub.bots.engine.stakes import pace_of
    from belote_hub.bots.hindsight import best_with_all_cards

    deal, index, position, sheet, played, signals = decision
    # The coach gets the seat's view and nothing else, so the cost is of what could be known.
    advice = jobs.advise(replace(sheet.view(position, position.turn), signals=signals), _SEED)
    values = {move: round(float(value), 1) for move, value in advice.values.items()}
    hindsight = None
    if exact := best_with_all_cards(position, sheet.totals, sheet.held, sheet.deals_played):
        best = max(exact, key=lambda card: (exact[card], card == played, card == advice.move))
        hindsight = Best(best, round(exact[best] - exact[played]))
    cost = round(values[advice.move] - values[played], 1)
    # Where a deal swings the score further, the noise grows with it.
    if cost < _least_cost(hindsight) * pace_of(position.options).spread / pace_of(Options()).spread:
        cost = 0.0
    reasons = tuple(StoredReason(*reason) for reason in _why_instead_of(played, advice))
    return Mark(deal, index, played, advice.move, cost, values, reasons, hindsight)


def _why_instead_of(played: Move, advice: Advice) -> Iterable[Reason]:
    if played in advice.against:
        return advice.against[played]
    # That a third bid was as good says nothing of this one. After a bad double, why not to double
    # matters more than why not to bid.
    reasons = (reason for reason in advice.reasons if reason.code != "equal_bids")
    return sorted(reasons, key=lambda r: not (played == DOUBLE and r.code == "no_double"))


def _least_cost(hindsight: Best | None) -> int:
    return LEAST_CARD_COST if hindsight else LEAST_BID_COST


def conclude(seat: Seat, judged: Iterable[Mark]) -> Review:
    marks = sorted(judged, key=lambda mark: -mark.cost)
    costly = [mark for mark in marks if mark.cost >= _least_cost(mark.hindsight)]
    missed = [
        Hindsight(mark.deal, mark.index, mark.played, mark.hindsight.best, mark.hindsight.cost)
        for mark in marks
        if mark.hindsight and mark.hindsight.cost > 0
    ]
    missed.sort(key=lambda hindsight: -hindsight.cost)
    return Review(seat, len(marks), tuple(costly[:MAX_MARKS]), tuple(missed[:MAX_HINDSIGHTS]))
