"""The child's end of the pipes that `supervisor.py` opens. It does not import asyncio."""

import os
import pickle
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

HEADER = 4
"""A message is its length in this many bytes, then a pickle."""


def pack(value: object) -> bytes:
    body = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(body).to_bytes(HEADER) + body


class Parent:
    """The process that started this one. Its pipe closes however it ends, even by SIGKILL."""

    def __init__(self) -> None:
        self._requests = os.dup(0)
        self._answers = os.fdopen(os.dup(1), "wb")
        self._next_request = self._read
        # A stray print must not land among the answers.
        os.dup2(2, 1)
        # Nor may a library touch the requests. On Windows, one that only looks at standard input
        # as it loads would wait for as long as a thread is reading that pipe.
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)

    def receive(self) -> Any:
        """The next request. If the parent has gone instead, this process exits."""
        request = self._next_request()
        if not request:
            raise SystemExit
        return pickle.loads(request)

    def answer(self, value: object) -> None:
        """Answer a request. If `value` is an exception, the parent raises it."""
        message = pack(value)
        with suppress(BrokenPipeError):
            self._answers.write(message)
            self._answers.flush()

    def answer_calls(self) -> None:
        """For ever: take a function and its arguments, call it, and answer with the result."""
        while True:
            try:
                function, arguments = self.receive()
                self.answer(function(*arguments))
            except Exception as error:
                error.add_note(traceback.format_exc())
                self.answer(error)

    def when_gone(self, action: Callable[[], object]) -> None:
        """Call `action` from a thread as soon as the pipe closes, however busy this process is."""
        inbox: SimpleQueue[bytes] = SimpleQueue()
        self._next_request = inbox.get

        def listen() -> None:
            while request := self._read():
                inbox.put(request)
            action()

        threading.Thread(target=listen, daemon=True).start()

    def _read(self) -> bytes:
        """Empty if the pipe has closed, even in the middle of a message."""
        return self._read_exactly(int.from_bytes(self._read_exactly(HEADER)))

    def _read_exactly(self, size: int) -> bytes:
        # Not a buffered file: a thread that waits in one holds a lock that Python needs to exit.
        parts = []
        while size and (part := os.read(self._requests, size)):
            parts.append(part)
            size -= len(part)
        return b"" if size else b"".join(parts)
