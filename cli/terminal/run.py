"""`belote play` from start to finish."""

import asyncio
import os
import shlex
import signal
import sys
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any, Protocol

from rich.console import Console
from rich.text import Text

from belote_hub.cli.terminal import own_bots, scores, standing, words
from belote_hub.cli.terminal.commands import Quit
from belote_hub.cli.terminal.joining import connected, enter_room, list_rooms
from belote_hub.cli.terminal.layout import MIN_HEIGHT, MIN_WIDTH
from belote_hub.cli.terminal.line_by_line import LineByLine
from belote_hub.cli.terminal.plan import Plan
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.client import HubError
from belote_hub.client.address import parse_address
from belote_hub.protocol.allowances import allows


class Screen(Protocol):
    async def show(self) -> None: ...

    async def listen(self) -> None: ...


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would raise SystemExit, which asyncio answers with a traceback."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise Quit


async def run(plan: Plan) -> None:
    console = _Console(highlight=False, markup=False, emoji=False)
    task = asyncio.current_task()
    if sys.platform != "win32" and task:
        # So that the terminal is put back, and the temporary store removed.
        for number in signal.SIGTERM, signal.SIGHUP:
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    async with AsyncExitStack() as stack:
        bots = await stack.enter_async_context(own_bots.loaded(plan))
        client = await stack.enter_async_context(connected(plan, console))
        if plan.mode == "list":
            await list_rooms(client, console)
            return
        if bots:
            await stack.enter_async_context(own_bots.seated(bots, client, plan))
        else:
            await enter_room(client, plan, console)
        state = ScreenState(client, plan.save, on_shared_hub=plan.hub is not None)
        screen = _screen(state, console, plan)
        playing = [bot.play(partial(_tell, state)) for bot in bots]
        try:
            # In its own task: a task group that fails leaves its task marked as cancelled, and
            # before Python 3.11.3 the next timeout in that task would replace the error.
            await asyncio.create_task(_run_screen(state, screen, *playing))
        except asyncio.CancelledError:
            await _say_goodbye(state, screen, plan, console)
            raise
        await _say_goodbye(state, screen, plan, console)


def _screen(state: ScreenState, console: Console, plan: Plan) -> Screen:
    fits = console.width >= MIN_WIDTH and console.height >= MIN_HEIGHT
    able = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and not console.is_dumb_terminal
    if plan.plain or not (fits and able and console.encoding == "utf-8") or sys.platform == "win32":
        return LineByLine(state, console)
    from belote_hub.cli.terminal.full_screen import FullScreen

    return FullScreen(state, console)


def _tell(state: ScreenState, line: str) -> None:
    state.messages.append(("printed", Text(line, "dim")))
    state.needs_redraw.set()


async def _run_screen(state: ScreenState, screen: Screen, *bots: Coroutine[Any, Any, None]) -> None:
    try:
        async with asyncio.TaskGroup() as group:
            for work in state.follow_events(), screen.show(), screen.listen(), *bots:
                group.create_task(work)
    except ExceptionGroup as errors:
        first: Exception = errors
        while isinstance(first, ExceptionGroup):
            first = first.exceptions[0]
        if not isinstance(first, Quit):
            raise first from None


async def _say_goodbye(state: ScreenState, screen: Screen, plan: Plan, console: Console) -> None:
    """Print how the game stood and how to come back, where it stays after the screen closes."""
    table, lines = state.table, []
    if table.phase == "over" and not isinstance(screen, LineByLine):
        lines.append(scores.ending_text(table, table.winner, table.totals, drawn=table.drawn))
        lines.append(standing.played_by_line(table))
        lines += [line for kind, line in state.messages if kind in ("verification", "saved")][-2:]
        lines += [line for kind, line in state.messages if kind == "daily"]
    elif table.phase == "playing":
        lines.append(Text(f"The game stood at: {words.pair_text(table, list(table.totals))}."))
    if plan.hub and table.seat is not None and table.phase != "over":
        keeps_seat = allows(table.snapshot, "keep_seat")
        if not keeps_seat and not state.has_left:
            # Friends can choose to wait. Strangers should get their stand-in at once.
            with suppress(HubError, TimeoutError):
                async with asyncio.timeout(2):
                    await state.client.leave()
        if table.phase == "playing" or (keeps_seat and not state.has_left):
            back = ["belote", "play", parse_address(plan.hub).site, table.room]
            back += ["--name", plan.name] if plan.name else []
            lines.append(Text(f"To take your seat back: {shlex.join(back)}"))
    for line in lines:
        console.print(words.Sanitized(line), soft_wrap=True)
