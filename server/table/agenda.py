"""What the hub itself must do next at a table, and when. Every hub works out the same.

A table's times are stored by the wall clock. What is due is given on the hub's monotonic clock.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, Protocol

from belote_hub.rules.history import leads
from belote_hub.rules.seats import Seat
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.state import Match, TableState
from belote_hub.server.timings import Timings


class Action(Enum):
    START = auto()
    STOP_WAITING_FOR_NONCES = auto()
    DEAL = auto()
    BOT_MOVE = auto()
    TIMEOUT = auto()
    CLOCK_AFTER_OUTAGE = auto()
    CLOCK_AFTER_RETURN = auto()
    STAND_IN = auto()
    UNSEAT = auto()
    PASS_HOST = auto()
    SETTLE = auto()


class Due(NamedTuple):
    at: float
    action: Action
    seat: Seat | None = None


class StoredTimes(Protocol):
    def monotonic(self, moment: int, /) -> int:
        """A stored moment in the past, on the monotonic clock."""


def next_due(
    table: TableState, presence: Presence, stored: StoredTimes, timings: Timings, pace: float
) -> Due | None:
    match, deal = table.match, table.deal
    if deal is not None and deal.turn is not None and not presence.away_since:
        # Nearly every call ends here: a deal is in play, and nobody is missing.
        due = _turn_due(table, presence, stored, timings, pace)
        return due if due and presence.present(table) else None
    if match is not None and match.ended is not None and not match.settled:
        return Due(stored.monotonic(match.ended), Action.SETTLE)
    present = presence.present(table)
    if not present:
        return None
    if match is None or match.ended is not None:
        game = _start_due(table, present, stored, timings)
    elif table.turn is None:
        game = _deal_due(table, match, present, stored, timings, pace)
    else:
        game = _turn_due(table, presence, stored, timings, pace)
    candidates = [*_absences_due(table, presence, stored, timings), *([game] if game else [])]
    return min(candidates, key=lambda due: due.at, default=None)


def _start_due(
    table: TableState, present: list[Seat], stored: StoredTimes, timings: Timings
) -> Due | None:
    if table.starts_at is not None:
        wait = int(1000 * timings.quick_wait)
        opened = stored.monotonic(table.starts_at - wait)
        return Due(opened if len(present) == 4 else opened + wait, Action.START)
    if table.rematch and all(seat in table.rematch for seat in present):
        return Due(stored.monotonic(table.since), Action.START)
    return None


def _deal_due(
    table: TableState,
    match: Match,
    present: list[Seat],
    stored: StoredTimes,
    timings: Timings,
    pace: float,
) -> Due | None:
    if match.fairness.stage != "dealt":
        wait = timings.promise_wait if match.fairness.stage == "promising" else timings.nonce_wait
        return Due(stored.monotonic(match.started) + 1000 * wait, Action.STOP_WAITING_FOR_NONCES)
    pause = 0.0
    if table.deal is not None and table.deal.phase == "thrown_in":
        pause = timings.thrown_in_pause
    elif any(seat in present and not table.sitter(seat).stand_in for seat in table.awaiting):
        if table.solo and pace:
            return None
        pause = timings.score_pause
    elif match.played and all(table.sitter(seat).stand_in for seat in present):
        pause = timings.score_pause
    return Due(stored.monotonic(table.since) + 1000 * pause * pace, Action.DEAL)


def _turn_due(
    table: TableState, presence: Presence, stored: StoredTimes, timings: Timings, pace: float
) -> Due | None:
    deal = table.deal
    assert deal is not None and deal.turn is not None
    sitter = table.sitter(deal.turn)
    if sitter.level or sitter.stand_in:
        pause = timings.bot_pause + (timings.trick_pause if leads(deal) else 0)
        return Due(stored.monotonic(table.since) + 1000 * pause * pace, Action.BOT_MOVE, deal.turn)
    deadline = table.deadline
    if deadline is None:
        return None
    since = stored.monotonic(table.since)
    if presence.healthy_since > since:
        return Due(presence.healthy_since, Action.CLOCK_AFTER_OUTAGE)
    if presence.woke_at > since and not table.refreshed:
        return Due(presence.woke_at, Action.CLOCK_AFTER_RETURN)
    return Due(since + deadline - table.since, Action.TIMEOUT, deal.turn)


def _absences_due(
    table: TableState, presence: Presence, stored: StoredTimes, timings: Timings
) -> Iterator[Due]:
    if (since := presence.absent_since(table.host)) is not None:
        yield Due(since + 1000 * timings.host_grace, Action.PASS_HOST)
    playing, clock_runs = table.phase == "playing", table.settings.clock and not table.paused
    for seat, player in table.people.items():
        if (since := presence.absent_since(player)) is None:
            continue
        grace = 1000 * timings.offline_grace
        if not playing and table.policy.unseats_absent:
            # Counted from the end of the last game, so that its score still shows every name.
            yield Due(max(since, stored.monotonic(table.since)) + grace, Action.UNSEAT, seat)
        elif playing and clock_runs and not table.sitter(seat).stand_in:
            yield Due(since + grace, Action.STAND_IN, seat)
