"""What the hub itself must do next at a table, and when. Every hub works out the same."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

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


def next_due(table: TableState, presence: Presence, timings: Timings, pace: float) -> Due | None:
    match, deal = table.match, table.deal
    if deal is not None and deal.turn is not None and not presence.away_since:
        # Nearly every call ends here: a deal is in play, and nobody is missing.
        due = _turn_due(table, presence, timings, pace)
        return due if due and presence.present(table) else None
    if match is not None and match.ended is not None and not match.settled:
        return Due(match.ended, Action.SETTLE)
    present = presence.present(table)
    if not present:
        return None
    if match is None or match.ended is not None:
        game = _start_due(table, present)
    elif table.turn is None:
        game = _deal_due(table, match, present, timings, pace)
    else:
        game = _turn_due(table, presence, timings, pace)
    candidates = [*_absences_due(table, presence, timings), *([game] if game else [])]
    return min(candidates, key=lambda due: due.at, default=None)


def _start_due(table: TableState, present: list[Seat]) -> Due | None:
    if table.starts_at is not None:
        return Due(table.since if len(present) == 4 else table.starts_at, Action.START)
    if table.rematch and all(seat in table.rematch for seat in present):
        return Due(table.since, Action.START)
    return None


def _deal_due(
    table: TableState, match: Match, present: list[Seat], timings: Timings, pace: float
) -> Due | None:
    if match.fairness.stage != "dealt":
        wait = timings.promise_wait if match.fairness.stage == "promising" else timings.nonce_wait
        return Due(match.started + 1000 * wait, Action.STOP_WAITING_FOR_NONCES)
    pause = 0.0
    if table.deal is not None and table.deal.phase == "thrown_in":
        pause = timings.thrown_in_pause
    elif any(seat in present and not table.sitter(seat).stand_in for seat in table.awaiting):
        if match.solo and len(table.people) == 1 and pace:
            return None
        pause = timings.score_pause
    elif match.played and all(table.sitter(seat).stand_in for seat in present):
        pause = timings.score_pause
    return Due(table.since + 1000 * pause * pace, Action.DEAL)


def _turn_due(table: TableState, presence: Presence, timings: Timings, pace: float) -> Due | None:
    deal = table.deal
    assert deal is not None and deal.turn is not None
    sitter = table.sitter(deal.turn)
    if sitter.level or sitter.stand_in:
        pause = timings.bot_pause + (timings.trick_pause if leads(deal) else 0)
        return Due(table.since + 1000 * pause * pace, Action.BOT_MOVE, deal.turn)
    deadline = table.deadline
    if deadline is None:
        return None
    if presence.healthy_since > table.since:
        return Due(presence.healthy_since, Action.CLOCK_AFTER_OUTAGE)
    if presence.woke_at > table.since and not table.refreshed:
        return Due(presence.woke_at, Action.CLOCK_AFTER_RETURN)
    return Due(deadline, Action.TIMEOUT, deal.turn)


def _absences_due(table: TableState, presence: Presence, timings: Timings) -> Iterator[Due]:
    if (since := presence.absent_since(table.host)) is not None:
        yield Due(since + 1000 * timings.host_grace, Action.PASS_HOST)
    playing, clock_runs = table.phase == "playing", table.settings.clock and not table.paused
    for seat, player in table.people.items():
        if (since := presence.absent_since(player)) is None:
            continue
        grace = 1000 * timings.offline_grace
        if not playing and table.policy.unseats_absent:
            # Counted from the end of the last game, so that its score still shows every name.
            yield Due(max(since, table.since) + grace, Action.UNSEAT, seat)
        elif playing and clock_runs and not table.sitter(seat).stand_in:
            yield Due(since + grace, Action.STAND_IN, seat)
