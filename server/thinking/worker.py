"""A process that runs one function at a time for the hub, and both ends of its pipe."""

import asyncio
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, Self

# Ctrl-C goes to the terminal's whole group: ignore it before the slow imports, not after. A new
# session would do that too, but Linux shares the CPU between sessions whatever their niceness.
_START = f"import signal as s; s.signal(s.SIGINT, s.SIG_IGN); import {__name__} as w; w.main()"
_NICENESS = 10
_HEADER = 4


class WorkerDied(Exception):
    """The process ended before it answered."""


def frame(value: object) -> bytes:
    body = pickle.dumps(value)
    return len(body).to_bytes(_HEADER) + body


class Worker:
    """The hub's end."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    async def spawn(cls) -> Self:
        # Not multiprocessing: its children import the parent's main script again, and outlive a
        # parent that is killed.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", _START),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"},
        )
        return cls(process)

    async def call(self, request: bytes) -> tuple[bool, Any]:
        """Send a framed function and arguments. Returns whether it worked, and its result."""
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None and stdout is not None
        try:
            stdin.write(request)
            body = await stdout.readexactly(int.from_bytes(await stdout.readexactly(_HEADER)))
        except (asyncio.IncompleteReadError, OSError, RuntimeError) as error:
            raise WorkerDied("a thinking process ended before it answered") from error
        try:
            worked, result = pickle.loads(body)
        except Exception as error:
            return False, error
        return worked, result

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()


def _listen(requests: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    while header := requests.read(_HEADER):
        inbox.put(requests.read(int.from_bytes(header)))
    # The pipe closes however the hub ends, and this thread sees it even in mid-search.
    os._exit(0)


def _answer(request: bytes) -> bytes:
    try:
        function: Callable[..., object]
        function, arguments = pickle.loads(request)
        return frame((True, function(*arguments)))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return frame((False, error))


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # A stray print must not land among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    requests = os.fdopen(os.dup(0), "rb")
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            answers.write(_answer(inbox.get()))
            answers.flush()
    os._exit(0)
