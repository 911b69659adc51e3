"""What the hub itself must do next at a table, and when. Every hub works out the same.

A table's times are stored by the wall clock. What is due is given on the hub's monotonic clock.
"""

import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, Protocol

from belote_hub.rules.history import leads
from belote_hub.rules.seats import SEATS, Seat
from belote_hub.server.table import (
    absence,
    dealing,
    fixtures,
    latecomers,
    programs,
    quick_play,
    ranking,
)
from belote_hub.server.table.host import active_seats
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.state import Match, TableState
from belote_hub.server.timings import Timings

_AT_ONCE = -math.inf


class Action(Enum):
    START = auto()
    RETIME = auto()
    STOP_WAITING_FOR_NONCES = auto()
    DEAL = auto()
    BOT_MOVE = auto()
    TIMEOUT = auto()
    CLOCK_AFTER_OUTAGE = auto()
    CLOCK_AFTER_RETURN = auto()
    RESUME = auto()
    STAND_IN = auto()
    SPARE = auto()
    WITHDRAW = auto()
    SEAT_FROM_QUEUE = auto()
    UNSEAT = auto()
    PASS_HOST = auto()
    SETTLE = auto()
    ARRIVE = auto()
    SEAT_SUBSTITUTE = auto()
    FORFEIT = auto()
    END = auto()


class Due(NamedTuple):
    at: float
    action: Action
    seat: Seat | None = None


class Past(Protocol):
    def monotonic(self, moment: int, /) -> int:
        """A stored moment in the past, on the monotonic clock."""


def next_due(
    table: TableState, presence: Presence, stored: Past, timings: Timings, pace: float
) -> Due | None:
    match, deal = table.match, table.deal
    if table.fixture is not None and table.phase != "over":
        return None if table.closed else _contest_due(table, presence, stored, timings, pace)
    unusual = presence.away_since or table.knocks or table.queue or table.paused
    if deal is not None and deal.turn is not None and not unusual:
        # Nearly every call ends here: a deal is in play, and nobody is missing or asking.
        due = _turn_due(table, presence, stored, timings, pace)
        return due if due and presence.present(table) else None
    if match is not None and match.ended is not None and not match.settled:
        return Due(stored.monotonic(match.ended), Action.SETTLE)
    if due := _due_at_once(table, presence):
        return due
    if not presence.present(table):
        return None
    if match is None or match.ended is not None:
        game = _start_due(table, presence, stored, timings)
    elif table.turn is None:
        game = _deal_due(table, match, presence, stored, timings, pace)
    else:
        game = _turn_due(table, presence, stored, timings, pace)
    candidates = [
        *_absences_due(table, presence, stored, timings),
        *_new_host_due(table, presence, stored, timings),
        *([game] if game else []),
    ]
    return min(candidates, key=lambda due: due.at, default=None)


def _contest_due(
    table: TableState, presence: Presence, stored: Past, timings: Timings, pace: float
) -> Due | None:
    """A contest's table waits for nobody for ever, and plays on when it is empty."""
    if (seat := fixtures.here_unnoted(table, presence)) is not None:
        return Due(_AT_ONCE, Action.ARRIVE, seat)
    if fixtures.is_time_to_end(table):
        return Due(_AT_ONCE, Action.END)
    if table.turn is None and fixtures.waiting_substitute(table):
        return Due(_AT_ONCE, Action.SEAT_SUBSTITUTE)
    if table.paused:
        return Due(stored.monotonic(table.since) + 1000 * timings.longest_pause, Action.RESUME)
    fixture = fixtures.fixture_of(table)
    drawn = max(stored.monotonic(fixture.drawn), presence.healthy_since)
    candidates: list[Due | None] = []
    if fixtures.can_be_forfeited(table) and not fixtures.waiting_substitute(table):
        at = drawn + 1000 * timings.forfeit_wait
        if fixture.substituted is not None:
            at = max(at, stored.monotonic(fixture.substituted) + 1000 * timings.table_wait)
        candidates.append(Due(_AT_ONCE if fixtures.is_given_up(table) else at, Action.FORFEIT))
    if table.match is None:
        missing = fixtures.missing_for_start(table, presence)
        at = drawn + 1000 * timings.table_wait if missing else _AT_ONCE
        candidates.append(Due(at, Action.START))
    elif table.turn is None:
        candidates.append(_deal_due(table, table.match, presence, stored, timings, pace))
    else:
        candidates.append(_turn_due(table, presence, stored, timings, pace))
    candidates += _absences_due(table, presence, stored, timings)
    return min(filter(None, candidates), key=lambda due: due.at, default=None)


def _due_at_once(table: TableState, presence: Presence) -> Due | None:
    if latecomers.withdrawn(table, presence):
        return Due(_AT_ONCE, Action.WITHDRAW)
    if table.phase != "playing":
        for taken, player in table.people.items():
            if programs.is_misplaced(table, player):
                return Due(_AT_ONCE, Action.UNSEAT, taken)
    if table.queue and (seat := latecomers.seat_for_queue(table)) is not None:
        return Due(_AT_ONCE, Action.SEAT_FROM_QUEUE, seat)
    if table.phase == "playing" and absence.wait_is_over(table, presence):
        return Due(_AT_ONCE, Action.RESUME)
    return None


def _start_due(table: TableState, presence: Presence, stored: Past, timings: Timings) -> Due | None:
    present = presence.present(table)
    if table.starts_at is not None:
        wait = table.starts_at - table.since if table.since else int(1000 * timings.quick_wait)
        opened = stored.monotonic(table.starts_at - wait)
        if len(present) == len(SEATS):
            return Due(opened, Action.START)
        if quick_play.needs_retiming(table):
            return Due(_AT_ONCE, Action.RETIME)
        return Due(opened + wait, Action.START)
    if not table.rematch or any(seat not in table.rematch for seat in present):
        return None
    # Somebody who has only reloaded the page still has a vote.
    holding = (player for player in table.people.values() if table.held_seat(player) is not None)
    absences = [since for since in map(presence.absent_since, holding) if since is not None]
    graces = [since + 1000 * timings.rematch_grace for since in absences]
    if table.queue:
        # A game that began sooner would give a bot the seat that the queue waits for.
        graces += (_seat_kept_until(table, since, stored, timings) for since in absences)
    return Due(max(graces, default=stored.monotonic(table.since)), Action.START)


def _seat_kept_until(table: TableState, since: float, stored: Past, timings: Timings) -> float:
    """For somebody offline `since` then. Only the time between games counts."""
    return max(since, stored.monotonic(table.since)) + 1000 * timings.offline_grace


def _nonces_due(
    table: TableState, match: Match, presence: Presence, stored: Past, timings: Timings
) -> Due:
    answering = any(table.player_at(s) in presence.online for s in dealing.owing(match.fairness))
    if match.fairness.stage == "promising":
        wait = timings.promise_wait + answering * timings.slow_promise_extra
    else:
        wait = timings.nonce_wait + answering * timings.slow_nonce_extra
    began = max(stored.monotonic(match.started), presence.healthy_since)
    return Due(began + 1000 * wait, Action.STOP_WAITING_FOR_NONCES)


def _deal_due(
    table: TableState, match: Match, presence: Presence, stored: Past, timings: Timings, pace: float
) -> Due | None:
    if match.fairness.stage != "dealt":
        return _nonces_due(table, match, presence, stored, timings)
    if table.deal is None:
        return Due(stored.monotonic(match.started), Action.DEAL)
    pause, active = 0.0, active_seats(table, presence)
    if table.deal.phase == "thrown_in":
        pause = timings.thrown_in_pause
    elif any(seat in active for seat in table.awaiting):
        if table.solo and pace:
            return None
        pause = timings.score_pause
    elif not active:
        pause = timings.score_pause
    return Due(stored.monotonic(table.turn_began) + 1000 * pause * pace, Action.DEAL)


def _turn_due(
    table: TableState, presence: Presence, stored: Past, timings: Timings, pace: float
) -> Due | None:
    deal = table.deal
    assert deal is not None and deal.turn is not None
    sitter, began = table.sitter(deal.turn), stored.monotonic(table.turn_began)
    if sitter.level or sitter.stand_in:
        pause = timings.bot_pause + (timings.trick_pause if leads(deal) else 0)
        return Due(began + 1000 * pause * pace, Action.BOT_MOVE, deal.turn)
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
    table: TableState, presence: Presence, stored: Past, timings: Timings
) -> Iterator[Due]:
    playing = table.phase == "playing"
    impatient = (table.settings.clock or table.policy.in_contest) and not table.paused
    for seat, player in table.people.items():
        if (since := presence.absent_since(player)) is None:
            continue
        grace = 1000 * timings.offline_grace
        interrupted = playing and stored.monotonic(table.game.started) < presence.healthy_since
        if interrupted and player in presence.cut_off and ranking.spared_by_outage(table, seat):
            yield Due(
                _AT_ONCE if table.sitter(seat).stand_in else since + grace, Action.SPARE, seat
            )
        if not playing and table.policy.unseats_absent:
            yield Due(_seat_kept_until(table, since, stored, timings), Action.UNSEAT, seat)
        elif playing and impatient and not table.sitter(seat).stand_in:
            yield Due(since + grace, Action.STAND_IN, seat)


def _new_host_due(
    table: TableState, presence: Presence, stored: Past, timings: Timings
) -> Iterator[Due]:
    """The role passes from a host who is away, and sooner from one who cannot answer a knock."""
    since = presence.absent_since(table.host)
    if since is not None:
        yield Due(since + 1000 * timings.host_grace, Action.PASS_HOST)
    seat = None if table.host is None else table.held_seat(table.host)
    if not table.knocks or all(other == seat for other in active_seats(table, presence)):
        return
    if since is not None:
        yield Due(since + 1000 * timings.knock_grace, Action.PASS_HOST)
    elif seat is not None and table.sitter(seat).stand_in:
        yield Due(_AT_ONCE, Action.PASS_HOST)
    elif seat is not None and seat == table.turn:
        yield Due(stored.monotonic(table.turn_began) + 1000 * timings.idle, Action.PASS_HOST)
