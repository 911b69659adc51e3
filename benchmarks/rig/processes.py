"""Child processes that are pinned to a core, measured, and always ended. Linux only."""

import asyncio
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parents[2]
_START_WAIT = 60.0
_COMPILE_WAIT = 180.0
_SQLITE = "belote_hub.server.store.sqlite"


class Failed(Exception):
    """The run's figures would be wrong."""


class Cores(NamedTuple):
    server: int
    load: int
    redis: int
    """The server's, unless there is a third."""


def available_cores() -> Cores:
    cores = sorted(os.sched_getaffinity(0))
    return Cores(cores[0], cores[-1], cores[1] if len(cores) > 2 else cores[0])


class Child:
    def __init__(self, process: subprocess.Popen[bytes], log: Path) -> None:
        self.pid, self._process, self._log = process.pid, process, log
        self._stats = psutil.Process(process.pid)
        self._read = 0

    def _serving(self) -> list[psutil.Process]:
        """Itself, and the child in which a hub runs SQLite."""
        children = self._stats.children()
        return [self._stats, *(c for c in children if _SQLITE in " ".join(c.cmdline()))]

    def _thinking(self) -> set[psutil.Process]:
        return set(self._stats.children(recursive=True)).difference(self._serving())

    def cpu(self) -> float:
        """Seconds, user and system, of all its threads and its store, without its bots."""
        # The process's CPU clock, as clock_getcpuclockid(3) names it: /proc counts in 10 ms ticks.
        return sum(time.clock_gettime((~process.pid << 3) | 2) for process in self._serving())

    def kernel_cpu(self) -> float:
        return sum(process.cpu_times().system for process in self._serving())

    def memory(self) -> int:
        """Resident bytes, counted as `cpu` is."""
        return sum(process.memory_info().rss for process in self._serving())

    def bots_cpu(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._thinking())

    def bots_memory(self) -> int:
        return sum(process.memory_info().rss for process in self._thinking())

    def tell(self, line: str) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()

    async def expect(self, pattern: str, seconds: float = _START_WAIT) -> str:
        """Wait for output, after the last that was expected, and return the match."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    running = self._process.poll() is None
                    if found := re.compile(pattern).search(self._output(), self._read):
                        self._read = found.end()
                        return found[0]
                    if not running:
                        break
                    await asyncio.sleep(0.002)
        raise Failed(f"{self._process.args!r} never said {pattern}:\n{self._output()[-2000:]}")

    def _output(self) -> str:
        return self._log.read_text(errors="replace")

    async def settle(self) -> None:
        """Wait until its bots are idle: a hub's thinking process loads or compiles at start."""
        async with asyncio.timeout(_COMPILE_WAIT):
            before = -1.0
            while before != (before := self.bots_cpu()) or self._bots_run():  # noqa: ASYNC110
                await asyncio.sleep(0.3)

    def _bots_run(self) -> bool:
        """On a busy machine, one with a low priority may get no CPU for a while."""
        return any(child.status() == psutil.STATUS_RUNNING for child in self._thinking())

    def kill(self) -> None:
        if self._process.poll() is None:
            for process in (self._stats, *self._stats.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self._process.wait()


@asynccontextmanager
async def spawn(
    command: Sequence[object], core: int | str, env: Mapping[str, str] | None = None
) -> AsyncIterator[Child]:
    # A hub would take its settings from these.
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("BELOTE_")}
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        process = subprocess.Popen(  # noqa: ASYNC220
            ["taskset", "--cpu-list", str(core), *map(str, command)],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            cwd=ROOT,
            env={**inherited, **(env or {})},
        )
        with process:
            child = Child(process, Path(log.name))
            try:
                yield child
            finally:
                child.kill()


def python(module: str, *arguments: object) -> list[object]:
    return [sys.executable, "-m", module, *arguments]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
