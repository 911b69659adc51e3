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

    def cpu(self) -> float:
        """Seconds, user and system, of all its threads and none of its children."""
        # The process's CPU clock, as clock_getcpuclockid(3) names it: /proc counts in 10 ms ticks.
        return time.clock_gettime((~self.pid << 3) | 2)

    def kernel_cpu(self) -> float:
        return self._stats.cpu_times().system

    def children_cpu(self) -> float:
        return sum(sum(child.cpu_times()[:2]) for child in self._stats.children(recursive=True))

    def children_memory(self) -> int:
        return sum(child.memory_info().rss for child in self._stats.children(recursive=True))

    def memory(self) -> int:
        """Resident bytes."""
        return self._stats.memory_info().rss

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
        """Wait until its children are idle: a hub's thinking process loads or compiles at start."""
        async with asyncio.timeout(_COMPILE_WAIT):
            before = -1.0
            while before != (before := self.children_cpu()) or self._children_run():  # noqa: ASYNC110
                await asyncio.sleep(0.3)

    def _children_run(self) -> bool:
        """On a busy machine, one with a low priority may get no CPU for a while."""
        return any(child.status() == psutil.STATUS_RUNNING for child in self._stats.children())

    def kill(self) -> None:
        if self._process.poll() is None:
            for process in (self._stats, *self._stats.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self._process.wait()


@asynccontextmanager
async def spawn(
    command: Sequence[object], core: int, env: Mapping[str, str] | None = None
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
