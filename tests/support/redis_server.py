"""A real redis-server on a free loopback port, which a test may stop, kill or pause."""

import os
import shutil
import socket
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from support.process import Process
from support.waiting import PATIENCE


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer(Process):
    """Keeps nothing on disk unless asked: `RedisServer(folder, "--appendonly", "yes")`.

    It keeps its port and folder when it is started again.
    """

    program = os.environ.get("TEST_REDIS_SERVER", "redis-server")
    """Set that to `valkey-server`, and every test runs on Valkey."""

    def __init__(self, directory, *extra_args):
        self.directory = Path(directory)
        self.extra_args = [str(arg) for arg in extra_args]
        self.port = None
        super().__init__(self.directory / "redis.log")

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def client(self, **options):
        options = {
            "socket_timeout": PATIENCE,
            "retry": Retry(NoBackoff(), 0),
            "protocol": 2,
            **options,
        }
        return redis.Redis("127.0.0.1", self.port, **options)

    def arguments(self):
        return [
            *("--port", str(self.port), "--bind", "127.0.0.1", "--dir", str(self.directory)),
            *("--save", "", "--repl-diskless-sync-delay", "0", *self.extra_args),
        ]

    def start(self):
        """Returns once it has loaded its data and answers."""
        if self.running:
            return
        program = shutil.which(self.program)
        if program is None:
            raise RuntimeError(f"{self.program} is not on PATH. scripts/test installs it.")
        self.directory.mkdir(parents=True, exist_ok=True)
        first_start = self.port is None
        for _ in range(5):  # Another process can take a free port before Redis does.
            if first_start:
                self.port = free_port()
            if self.launch([program, *self.arguments()], _is_ready):
                return
        raise RuntimeError(f"{self.program} did not start:\n{self.output}")


class ValkeyServer(RedisServer):
    program = "valkey-server"


def _is_ready(output):
    # Its own output, because whatever answers on the port might be somebody else's server.
    return "Ready to accept connections" in output or "+monitor" in output
