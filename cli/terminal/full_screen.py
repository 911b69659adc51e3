"""The table on a whole terminal, played key by key."""

import asyncio
import codecs
import os
import re
import sys
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.live import Live
from rich.text import Text

from belote_hub.cli.terminal.commands import Quit, run_command
from belote_hub.cli.terminal.layout import MIN_HEIGHT, MIN_WIDTH, draw_screen
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.cli.terminal.words import Sanitized

_KEY = re.compile(r"\x1b[\[O][0-?]*[ -/]*[@-~]|\r\n|.", re.DOTALL)
_STEPS = {"C": 1, "B": 1, "D": -1, "A": -1, "Z": -1}
_RISES = {"A": 1, "B": -1}
_MAX_LINE = 300


class FullScreen:
    def __init__(self, state: ScreenState, console: Console) -> None:
        self._sitting, self._console = state, console
        self._typed = ""

    async def show(self) -> None:
        needs_redraw, drawn = self._sitting.needs_redraw, None
        with Live(console=self._console, screen=True, auto_refresh=False) as live:
            while True:
                # An idle table is left alone, so that its invite link can be selected and copied.
                snapshot = self._sitting.table.snapshot
                ticking = snapshot["starts_at"] or (snapshot["turn"] or {}).get("deadline")
                if needs_redraw.is_set() or ticking or drawn != self._console.size:
                    needs_redraw.clear()
                    drawn = self._console.size
                    live.update(self._picture(), refresh=True)
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.5):
                        await needs_redraw.wait()

    def _picture(self) -> Sanitized:
        if self._console.width < MIN_WIDTH or self._console.height < MIN_HEIGHT:
            return Sanitized(Text(f"Make this window at least {MIN_WIDTH} by {MIN_HEIGHT}."))
        return Sanitized(draw_screen(self._sitting, self._typed, self._console))

    async def listen(self) -> None:
        """Read keys and run commands, each in its own task so that a slow one locks no keys."""
        keys: asyncio.Queue[str] = asyncio.Queue()
        async with asyncio.TaskGroup() as commands:
            with _keyboard(keys):
                while True:
                    line = self._press(await keys.get())
                    self._sitting.needs_redraw.set()
                    if line is not None:
                        commands.create_task(run_command(self._sitting, line))
                        # Let it start before the next key can change the chosen card.
                        await asyncio.sleep(0)

    def _press(self, key: str) -> str | None:
        """Act on a key. Returns the typed line if this key finishes one."""
        state, typed = self._sitting, self._typed
        if key in ("\x03", "") or (key == "\x04" and not typed):
            raise Quit
        was_covered, state.showing = state.showing, None
        if key in ("\r", "\n", "\r\n"):
            self._typed = ""
            return None if was_covered else typed
        if key == "?" and not typed:
            return key
        if len(key) > 2 and key[-1] in _RISES and state.value:
            self._typed = ""
            state.step_value(_RISES[key[-1]])
        elif key == "\t" or (len(key) > 2 and key[-1] in _STEPS):
            self._typed = ""
            state.step(_STEPS.get(key[-1], 1))
        elif key in ("\x7f", "\b"):
            self._typed = typed[:-1]
        elif key in ("\x1b", "\x15"):
            self._typed = ""
        elif key.isprintable():
            self._typed = (typed + key)[:_MAX_LINE]
        return None


@contextmanager
def _keyboard(keys: asyncio.Queue[str]) -> Iterator[None]:
    """Put each key in the queue as it is pressed, and empty text when the terminal goes."""
    loop, terminal = asyncio.get_running_loop(), sys.stdin.fileno()
    decoder = codecs.getincrementaldecoder("utf-8")("ignore")

    def read() -> None:
        try:
            data = os.read(terminal, 4096)
        except OSError:
            data = b""
        for key in _KEY.findall(decoder.decode(data)) if data else [""]:
            keys.put_nowait(key)

    saved, raw = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    # Without ISIG, Ctrl-C is a key, and Ctrl-Z cannot leave the shell on our screen.
    raw[3] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
    raw[6][termios.VMIN], raw[6][termios.VTIME] = 1, 0
    termios.tcsetattr(terminal, termios.TCSANOW, raw)
    loop.add_reader(terminal, read)
    try:
        yield
    finally:
        loop.remove_reader(terminal)
        with suppress(termios.error):
            termios.tcsetattr(terminal, termios.TCSAFLUSH, saved)
