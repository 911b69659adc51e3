"""Getting a bot's move, and telling the table why it is slow."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from belote_hub.protocol.events import Event, ThinkingEvent
from belote_hub.rules.cards import Move
from belote_hub.rules.seats import Seat
from belote_hub.server.hub.services import Services
from belote_hub.server.table import playing, ranking
from belote_hub.server.table.state import TableState
from belote_hub.server.thinking.thinkers import Thinkers, Whose

_SLOW = 1.0
"""Seconds past its pause after which a bot is said to be thinking."""
_AGAIN = 2.0
"""Seconds between two reports on the first compile."""


@contextmanager
def explaining(
    seat: Seat, thinkers: Thinkers | None, tell: Callable[[Event], object], after: float
) -> Iterator[None]:
    """Around a wait: tell of it `after` some seconds, or at once of these thinkers' compile."""
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def report() -> None:
        nonlocal timer
        if thinkers is None or thinkers.compiling is None:
            tell(ThinkingEvent(seat))
        else:
            tell(ThinkingEvent(seat, thinkers.compiling))
        # A process that is still starting may yet find that it has to compile.
        if thinkers is not None and thinkers.starting:
            timer = loop.call_later(_AGAIN, report)

    timer = loop.call_later(0 if thinkers and thinkers.compiling is not None else after, report)
    try:
        yield
    finally:
        timer.cancel()


async def think(
    services: Services,
    table: TableState,
    pause: float,
    announce: Callable[[Event], Coroutine[Any, Any, None]],
) -> Move:
    """The move of the bot whose turn it is, no sooner than `pause` seconds from now."""
    seat, loop = table.turn, asyncio.get_running_loop()
    assert seat is not None
    pause_ends, match = loop.time() + pause, table.game
    # A stand-in plays `basic`, so that letting the clock run out gains nothing.
    level = table.sitter(seat).level or "basic"
    view, seed = table.view(seat), playing.bot_seed(table)
    patient, whose = not ranking.bots_may_hurry(table), Whose(match.id, len(match.played) + 1)

    def tell(event: Event) -> None:
        services.tasks.spawn(announce(event))

    with explaining(seat, services.thinkers if level == "expert" else None, tell, pause + _SLOW):
        move = await services.thinkers.choose(level, view, seed, patient=patient, whose=whose)
        if (left := pause_ends - loop.time()) > 0:
            await asyncio.sleep(left)
    return move
