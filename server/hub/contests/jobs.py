"""What a contest does by itself: the draw after a break, and noting who attends to it."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol, TypeAlias

from belote_hub.protocol.codes import new_code
from belote_hub.server.contest.changes import Attendance, Change, Drawn
from belote_hub.server.contest.draw import draw_round, has_same_draw
from belote_hub.server.contest.state import Contest
from belote_hub.server.hub import randomness
from belote_hub.server.hub.contests.contest_log import LiveContest
from belote_hub.server.hub.contests.directory import Directory
from belote_hub.server.hub.services import Services
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.scheduler import Job

Decide: TypeAlias = Callable[[Contest], Change | None]


class LiveHall(Protocol):
    """What jobs need of a hall."""

    services: Services
    directory: Directory
    log: LiveContest
    organisers_left: int | None


async def prepare_draw(hall: LiveHall) -> Decide:
    """Draw the next round in a thread. The decision is None if the contest has changed since."""
    before = hall.log.state
    round = await asyncio.to_thread(draw_round, before, randomness.new_urn(), new_code)
    await hall.directory.note_busy(before.code)
    return lambda contest: Drawn(round) if has_same_draw(before, contest) else None


def next_job(hall: LiveHall) -> Job[Contest, Change] | None:
    contest, timings = hall.log.state, hall.services.timings
    if contest.ended is not None or not contest.rounds:
        return None
    due: list[tuple[float, str, Callable[[], Awaitable[Decide]]]] = []
    if (next_round := contest.next_round_at) is not None and not hall.services.house.maintenance:
        rest = 1000 * contest.programme.rest
        at = hall.log.times.monotonic(next_round - rest) + rest
        due.append((at, "DRAW", partial(prepare_draw, hall)))
    left = hall.organisers_left
    if (left is None) != (contest.unattended_since is None):
        noted = -math.inf if left is None else left + 1000 * timings.organiser_grace
        due.append((noted, "ATTENDANCE", partial(_prepare_attendance, hall)))
    if not due:
        return None
    first, name, prepare = min(due, key=lambda job: job[0])
    return Job(name, first, key=(name, first), prepare=prepare, unwatched=True)


async def _prepare_attendance(hall: LiveHall) -> Decide:
    left = hall.organisers_left
    change = Attendance(None if left is None else hall.services.now() - (monotonic() - left))
    return lambda contest: change
