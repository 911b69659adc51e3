"""Starts a child process, talks to it, replaces it when it ends, and stops it.

This is not `multiprocessing`, whose children import the parent's main script again and outlive a
parent that is killed. Requests go by pipe, since any user can read a command line.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NoReturn

from belote_hub.server.child import HEADER, Parent, pack

# Ctrl-C goes to the terminal's whole group, so a child ignores it before its slow imports. Starting
# it in a new session would cancel a thinker's low priority: Linux shares the CPU between sessions.
_START = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN);"
    " from {0.__module__} import Parent; from {1.__module__} import {1.__name__} as main;"
    " main(Parent())"
)


class ChildEnded(Exception):
    """The child process has ended. `str()` says how."""

    def __init__(self, status: int) -> None:
        super().__init__(f"killed by signal {-status}" if status < 0 else f"with status {status}")
        self.status = status


class ChildHung(Exception):
    """The child did not answer in time. Ask it nothing more: stop it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Program:
    """What a child runs, and how it is treated. Times are in seconds."""

    main: Callable[[Parent], object]
    env: Mapping[str, str] = field(default_factory=dict)
    grace: float = 0
    """How long it has to end by itself once its pipe is closed. Then it is killed."""
    first_pause: float = 0.1
    """The pause before it is replaced, which doubles at each failure up to `longest_pause`."""
    longest_pause: float = 10
    stable_after: float = 0
    """Once a child has served this long, the pause after it is the first one again."""
    start_within: float | None = None
    """How long it has for its first answer."""


class Supervisor:
    """Looks after one child at a time. A child is ready once it has answered `first_request`."""

    def __init__(self, program: Program, first_request: object) -> None:
        self.first_request = first_request
        self._program = program
        self._process: asyncio.subprocess.Process | None = None

    async def start(self) -> Any:
        """Start a child and return its first answer. If that fails, no child is left."""
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", _START.format(Parent, self._program.main)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), **self._program.env},
        )
        try:
            return await self.ask(self.first_request, self._program.start_within)
        except BaseException:
            await self.stop()
            raise

    async def ask(self, request: object, within: float | None = None) -> Any:
        """The child's answer, raised if it is an exception. Ask one thing at a time."""
        process, message = self._process, pack(request)
        assert process is not None and process.stdin is not None and process.stdout is not None
        try:
            async with asyncio.timeout(within):
                process.stdin.write(message)
                size = int.from_bytes(await process.stdout.readexactly(HEADER))
                body = await process.stdout.readexactly(size)
        except TimeoutError:
            raise ChildHung from None
        except (asyncio.IncompleteReadError, OSError, RuntimeError):
            await self.until_ended()
        answer = pickle.loads(body)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def require_alive(self) -> None:
        """Raises `ChildEnded` if the child ended while nothing was being asked of it."""
        assert self._process is not None
        if self._process.returncode is not None:
            raise ChildEnded(self._process.returncode)

    async def until_ended(self) -> NoReturn:
        assert self._process is not None
        raise ChildEnded(await self._process.wait())

    async def keep_running(
        self,
        use: Callable[[], Awaitable[object]],
        on_failure: Callable[[Exception, float], None],
        on_start: Callable[[], None] = lambda: None,
    ) -> NoReturn:
        """Run `use` with a ready child. Whenever it raises, replace the child and run it again.

        `on_failure` is given the error and the pause before the next try. The caller cancels this,
        then calls `stop`.
        """
        program, clock = self._program, asyncio.get_running_loop().time
        pause = program.first_pause
        while True:
            ready_at = None
            try:
                if self._process is None:
                    await self.start()
                    on_start()
                ready_at = clock()
                await use()
            except Exception as error:
                if ready_at is not None and clock() - ready_at >= program.stable_after:
                    pause = program.first_pause
                on_failure(error, pause)
            await self.stop()
            await asyncio.sleep(pause)
            pause = min(2 * pause, program.longest_pause)

    async def stop(self) -> None:
        """Close the child's pipe, and kill it if it has not ended within its grace."""
        if (process := self._process) is None:
            return
        assert process.stdin is not None
        process.stdin.close()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._program.grace):
                    await process.communicate()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            # Before Python 3.11.3, a timeout in a cancelled task raises `CancelledError`.
            await process.communicate()
            self._process = None
