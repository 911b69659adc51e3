"""What the hub itself must do next at a table, and when. Every hub works out the same."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from belote_hub.rules.seats import Seat
from belote_hub.server.table.scene import Scene
from belote_hub.server.table.state import Match, Table
from belote_hub.server.table.timings import Timings


class Task(Enum):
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


class Duty(NamedTuple):
    at: float
    task: Task
    seat: Seat | None = None


def next_duty(table: Table, scene: Scene, timings: Timings, pace: float) -> Duty | None:
    match, deal = table.match, table.deal
    if deal is not None and deal.turn is not None and not scene.away_since:
        # Nearly every call ends here: a deal is in play, and nobody is missing.
        duty = _turn_duty(table, scene, timings, pace)
        return duty if duty and scene.present(table) else None
    if match is not None and match.ended is not None and not match.settled:
        return Duty(match.ended, Task.SETTLE)
    present = scene.present(table)
    if not present:
        return None
    if match is None or match.ended is not None:
        game = _start_duty(table, present)
    elif table.turn is None:
        game = _deal_duty(table, match, present, timings, pace)
    else:
        game = _turn_duty(table, scene, timings, pace)
    duties = [*_absence_duties(table, scene, timings), *([game] if game else [])]
    return min(duties, key=lambda duty: duty.at, default=None)


def _start_duty(table: Table, present: list[Seat]) -> Duty | None:
    if table.starts_at is not None:
        return Duty(table.since if len(present) == 4 else table.starts_at, Task.START)
    if table.rematch and all(seat in table.rematch for seat in present):
        return Duty(table.since, Task.START)
    return None


def _deal_duty(
    table: Table, match: Match, present: list[Seat], timings: Timings, pace: float
) -> Duty | None:
    if match.fairness.stage != "dealt":
        wait = timings.promise_wait if match.fairness.stage == "promising" else timings.nonce_wait
        return Duty(match.started + 1000 * wait, Task.STOP_WAITING_FOR_NONCES)
    pause = 0.0
    if match.played and match.played[-1].score.outcome == "passed":
        pause = timings.thrown_in_pause
    elif any(seat in present and not table.sitter(seat).stand_in for seat in table.awaiting):
        if match.solo and len(table.people) == 1 and pace:
            return None
        pause = timings.score_pause
    elif match.played and all(table.sitter(seat).stand_in for seat in present):
        pause = timings.score_pause
    return Duty(table.since + 1000 * pause * pace, Task.DEAL)


def _turn_duty(table: Table, scene: Scene, timings: Timings, pace: float) -> Duty | None:
    deal = table.deal
    assert deal is not None and deal.turn is not None
    sitter = table.sitter(deal.turn)
    if sitter.level or sitter.stand_in:
        leads = not deal.trick if deal.contract else not deal.bids
        pause = timings.bot_pause + (timings.trick_pause if leads else 0)
        return Duty(table.since + 1000 * pause * pace, Task.BOT_MOVE, deal.turn)
    deadline = table.deadline
    if deadline is None:
        return None
    if scene.healthy_since > table.since:
        return Duty(scene.healthy_since, Task.CLOCK_AFTER_OUTAGE)
    if scene.woke_at > table.since and not table.refreshed:
        return Duty(scene.woke_at, Task.CLOCK_AFTER_RETURN)
    return Duty(deadline, Task.TIMEOUT, deal.turn)


def _absence_duties(table: Table, scene: Scene, timings: Timings) -> Iterator[Duty]:
    if (since := scene.absent_since(table.host)) is not None:
        yield Duty(since + 1000 * timings.host_grace, Task.PASS_HOST)
    playing, clock_runs = table.phase == "playing", table.settings.clock and not table.paused
    for seat, player in table.people.items():
        if (since := scene.absent_since(player)) is None:
            continue
        grace = 1000 * timings.offline_grace
        if not playing and not table.private:
            # Counted from the end of the last game, so that its score still shows every name.
            yield Duty(max(since, table.since) + grace, Task.UNSEAT, seat)
        elif playing and clock_runs and not table.sitter(seat).stand_in:
            yield Duty(since + grace, Task.STAND_IN, seat)
