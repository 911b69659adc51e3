"""The pytest plugin by which a hub in the test's process forks its children from warm ones.

Starting Python for SQLite costs more than most tests do, and loading the expert ten times that.
A forked child is still a new process that runs the same `main` over the same pipes. Its exit status
is lost, so a test of how children start or end is marked `real_children`.
"""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from belote_hub.server.supervisor import Supervisor

_TEMPLATE = Path(__file__).with_name("fork_template.py")


def pytest_configure(config):
    config.addinivalue_line("markers", "real_children: a hub starts its own child processes")


class ForkedChild:
    """As much of `asyncio.subprocess.Process` as a supervisor uses."""

    def __init__(self):
        self.pid = self.returncode = self.stdin = None
        self.stdout = asyncio.StreamReader()
        self._ended = asyncio.Event()

    async def connect(self, requests, answers):
        loop, child = asyncio.get_running_loop(), self

        class Answers(asyncio.StreamReaderProtocol):
            def connection_lost(self, error):
                super().connection_lost(error)
                child.returncode = 0
                child._ended.set()

        self.stdin, _ = await loop.connect_write_pipe(asyncio.Protocol, requests)
        try:
            await loop.connect_read_pipe(lambda: Answers(self.stdout), answers)
            self.pid = int(await self.stdout.readline())
        except BaseException:
            self.stdin.close()
            raise

    async def wait(self):
        await self._ended.wait()
        return self.returncode

    async def communicate(self):
        await self.stdout.read()

    def kill(self):
        if self.returncode is None:
            os.kill(self.pid, signal.SIGKILL)


@pytest.fixture(scope="session")
def fork_child():
    """Forks a child that runs a `Program`. Each program's template starts when first needed."""
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"}

    @cache
    def template(module, name):
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            command = [sys.executable, "-P", _TEMPLATE, module, name]
            templates.enter_context(subprocess.Popen(command, stdin=theirs, env=env))
        return templates.enter_context(ours)

    async def fork(program):
        (its_input, requests), (answers, its_output) = os.pipe(), os.pipe()
        order = json.dumps([os.getcwd(), {**os.environ, **program.env}]).encode()
        orders = template(program.main.__module__, program.main.__name__)
        socket.send_fds(orders, [order], [its_input, its_output, 2])
        os.close(its_input)
        os.close(its_output)
        child = ForkedChild()
        await child.connect(os.fdopen(requests, "wb", 0), os.fdopen(answers, "rb", 0))
        return child

    with ExitStack() as templates:
        yield fork


@pytest.fixture(autouse=True)
def forked_children(request, fork_child):
    async def start(self):
        self._process = await fork_child(self._program)
        try:
            return await self.ask(self.first_request, self._program.start_within)
        except BaseException:
            await self.stop()
            raise

    with pytest.MonkeyPatch.context() as patch:
        # Elsewhere the system's libraries may not survive a fork.
        if sys.platform == "linux" and not request.node.get_closest_marker("real_children"):
            patch.setattr(Supervisor, "start", start)
        yield
