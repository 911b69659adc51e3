"""One process of a command bot: a line goes in, and a line comes back in time."""

import math
import os
import selectors
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from belote_hub.bots.faults import NoMove

MAX_LINE = 65_536
"""The most bytes in a line of a bot's output."""
_KEPT_ERRORS = 4096
_KEEPER = Path(__file__).with_name("bot_keeper.py")
_KEEPER_WAIT = 5.0
"""Seconds after which a keeper must have met a process that it is not allowed to kill."""


class CannotStart(Exception):
    """The system could not run the command. `str()` is its reason."""


class BotProcess:
    def __init__(self, command: Sequence[str], on_errors: Callable[[bytes], None]) -> None:
        """Start the command. `on_errors` is given its standard error, a piece at a time."""
        self._on_errors = on_errors
        self._errors = self._unread = self._unsent = b""
        self._outcome: str | None = None
        self._keeper_socket, theirs = socket.socketpair()
        with theirs:
            self._keeper = subprocess.Popen(
                [sys.executable, "-PS", _KEEPER, str(theirs.fileno()), *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                # Away from the terminal, a bot can neither write to it nor be sent its Ctrl-C.
                start_new_session=True,
            )
        assert self._keeper.stdin and self._keeper.stdout and self._keeper.stderr
        self._stdin, self._stdout = self._keeper.stdin, self._keeper.stdout
        self._stderr = self._keeper.stderr
        os.set_blocking(self._stdin.fileno(), False)
        self._selector = selectors.PollSelector()
        self._selector.register(self._stdout, selectors.EVENT_READ, self._read_output)
        self._selector.register(self._stderr, selectors.EVENT_READ, self._read_errors)
        self._selector.register(self._keeper_socket, selectors.EVENT_READ, self._read_outcome)

    @property
    def last_errors(self) -> str:
        """The end of its standard error."""
        return self._errors.decode(errors="replace")

    def ask(self, line: bytes, seconds: float, limit: str) -> bytes:
        """Send a line, and return the next that is not blank. `limit` names the flag for `seconds`.

        Raises `NoMove` or `CannotStart`. With 0 seconds it waits for ever.
        """
        deadline = time.monotonic() + (seconds or math.inf)
        self._unsent += line + b"\n"
        self._write()
        in_time = True
        while (answer := self._next_line()) is None:
            if self._has_ended():
                raise self._ending()
            if not in_time:
                raise NoMove(f"gave no answer in {seconds:g} s ({limit}){self._why_silent()}")
            # One more look follows the deadline, in case it was the arena that was held up.
            in_time = time.monotonic() < deadline
            self._exchange(deadline)
        return answer

    def close_input(self) -> None:
        """Tell the bot that the match is over."""
        with suppress(KeyError):
            self._selector.unregister(self._stdin)
        self._stdin.close()

    def wait(self, deadline: float) -> None:
        """Let it end by itself, until that time on the monotonic clock."""
        while not self._has_ended() and time.monotonic() < deadline:
            self._unread = b""
            self._exchange(deadline)

    def kill(self) -> None:
        """End the bot and all that it started, and wait until they have gone."""
        with suppress(OSError):  # The keeper has ended.
            self._keeper_socket.shutdown(socket.SHUT_WR)
        with suppress(subprocess.TimeoutExpired):
            self._keeper.wait(_KEEPER_WAIT)
        for each in self._selector, self._keeper_socket, self._stdin, self._stdout, self._stderr:
            each.close()

    def _next_line(self) -> bytes | None:
        self._unread = self._unread.lstrip()
        line, newline, rest = self._unread.partition(b"\n")
        if len(line) > MAX_LINE:
            raise NoMove(f"flooded its output: a line has more than {MAX_LINE:,} bytes")
        if not newline:
            return None
        self._unread = rest
        return line

    def _exchange(self, deadline: float) -> None:
        """Wait until a pipe is ready, and serve each that is."""
        for key, _ in self._selector.select(min(max(deadline - time.monotonic(), 0), 60)):
            key.data()

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # What became of the bot shows in its other pipes.
            self._unsent = b""
        waiting = self._stdin in self._selector.get_map()
        if self._unsent and not waiting:
            self._selector.register(self._stdin, selectors.EVENT_WRITE, self._write)
        elif waiting and not self._unsent:
            self._selector.unregister(self._stdin)
        if len(self._unsent) > MAX_LINE:
            raise NoMove("answers without reading its input")

    def _read_output(self) -> None:
        if not (data := os.read(self._stdout.fileno(), MAX_LINE)):
            self._selector.unregister(self._stdout)
        self._unread += data

    def _read_errors(self) -> None:
        if not (data := os.read(self._stderr.fileno(), MAX_LINE)):
            self._selector.unregister(self._stderr)
        self._errors = (self._errors + data)[-_KEPT_ERRORS:]
        self._on_errors(data)

    def _read_outcome(self) -> None:
        self._outcome = self._keeper_socket.recv(1024).decode(errors="replace")
        self._selector.unregister(self._keeper_socket)

    def _has_ended(self) -> bool:
        """Whether it has ended, and all that it wrote has been read."""
        return self._outcome is not None and not self._selector.select(0)

    def _ending(self) -> Exception:
        if not self._outcome:
            return NoMove("was lost: the process that watched over it has died")
        if not self._outcome.removeprefix("-").isdecimal():
            return CannotStart(self._outcome)
        if (status := int(self._outcome)) < 0:
            return NoMove(f"was killed by signal {-status} ({signal.strsignal(-status)})")
        return NoMove(f"ended with exit status {status} before it answered")

    def _why_silent(self) -> str:
        if self._stdout not in self._selector.get_map():
            return ": it has closed its standard output"
        if self._unread:
            return ": it began a line, and did not end it with a newline"
        return ": it is slow or stuck, or does not flush its output"
