"""A bot in any language: a command that the arena runs, and talks to in JSON lines."""

import os
import random
import shlex
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from belote_hub.bots import Bot
from belote_hub.bots.arena import BotResults, Side
from belote_hub.bots.faults import NoMove, fault_of
from belote_hub.cli import bot_messages
from belote_hub.cli.bot_process import BotProcess, CannotStart
from belote_hub.cli.failure import printable_lines
from belote_hub.rules import Options, View
from belote_hub.rules.cards import Move
from belote_hub.rules.seats import SEATS

_GRACE = 1.0
"""Seconds that a bot gets to end by itself after a match."""
_SHOWN_ERRORS = 20
"""The lines of its standard error that the report of a fault shows."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CommandEntrant:
    command: str
    move_time: float
    start_time: float
    show_stderr: bool = False

    @property
    def words(self) -> list[str]:
        """The program and its arguments. No shell reads them."""
        try:
            words = [os.path.expanduser(word) for word in shlex.split(self.command)]
        except ValueError as error:
            raise ValueError(f"cannot read the command {self.command!r}: {error}") from None
        if not words or not words[0]:
            raise ValueError(f"the command {self.command!r} names no program")
        return words

    @contextmanager
    def start(self, options: Options) -> Iterator[Callable[[], Side]]:
        if sys.platform == "win32":
            raise ValueError("a bot that is a command needs Linux or macOS: on Windows, use WSL")
        with ExitStack() as processes:
            bot = _CommandBot(self, options)
            for _ in SEATS:
                bot.add_seat(processes)
            yield lambda: Side(self.command, bot, BotResults(), time.monotonic, bot.evidence)
            bot.finish()


class _CommandBot(Bot):
    """One process for each of the four seats.

    A bot holds two seats of a deal, and then the other two. So each process is shown one hand of
    each deal, once: never its partner's, nor an opponent's from the other seating.
    """

    def __init__(self, entrant: CommandEntrant, options: Options) -> None:
        self._entrant, self._options = entrant, options
        self._hello = bot_messages.hello_line(options)
        self._processes: list[BotProcess] = []
        self._turns = [0] * len(SEATS)
        self._last_asked: tuple[BotProcess, list[bytes]] | None = None

    def add_seat(self, processes: ExitStack) -> None:
        """Start the next seat's process, which `processes` will kill, and greet it."""
        entrant, needed = self._entrant, self._options.rules
        try:
            process = BotProcess(entrant.words, self._show_errors)
            processes.callback(process.kill)
            self._processes.append(process)
            self._last_asked = process, [self._hello]
            answer = process.ask(self._hello, entrant.start_time, "--start-time")
            known = bot_messages.rules_in(answer)
        except (CannotStart, OSError) as error:
            raise ValueError(f"cannot start {entrant.words[0]!r}: {error}") from None
        except NoMove as error:
            raise fault_of(f"{entrant.command}, on starting,", error, self.evidence()) from None
        if known < needed:
            raise ValueError(
                f"{entrant.command} plays only classic Belote without house rules:"
                f' answer the hello with "rules": {needed} once it can play this game'
            )

    def choose(self, view: View, rng: random.Random) -> Move:
        assert view.seat is not None
        self._turns[view.seat] += 1
        process, turn_id = self._processes[view.seat], self._turns[view.seat]
        turn = bot_messages.turn_line(turn_id, view)
        self._last_asked = process, [self._hello, turn]
        answer = process.ask(turn, self._entrant.move_time, "--move-time")
        return bot_messages.move_in(answer, turn_id)

    def finish(self) -> None:
        deadline = time.monotonic() + _GRACE
        for process in self._processes:
            process.close_input()
        for process in self._processes:
            process.wait(deadline)

    def evidence(self) -> str:
        """What the process that was last asked wrote to standard error, and how to ask it again."""
        assert self._last_asked is not None
        process, sent = self._last_asked
        errors = process.last_errors.splitlines()[-_SHOWN_ERRORS:]
        lines = ["The end of its standard error:"] if errors else []
        lines += [f"  | {line}" for line in errors]
        quoted = shlex.join(line.decode() for line in sent)
        again = f"  printf '%s\\n' {quoted} | {shlex.join(self._entrant.words)}"
        return "\n".join([*lines, "To ask it the same again:", again])

    def _show_errors(self, data: bytes) -> None:
        if self._entrant.show_stderr:
            sys.stderr.write(printable_lines(data.decode(errors="replace")))
