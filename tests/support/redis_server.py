"""A real redis-server on a free loopback port, which a test may stop, kill or pause."""

import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, timeout=30):
    """Poll until `condition()` is true. A Redis error counts as not yet."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            if found := condition():
                return found
        except redis.RedisError:
            pass
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(0.02)


class RedisServer:
    """Keeps nothing on disk unless asked: `RedisServer(folder, "--appendonly", "yes")`.

    It keeps its port and folder when it is started again.
    """

    def __init__(self, directory, *extra_args):
        self.directory = Path(directory)
        self.extra_args = [str(arg) for arg in extra_args]
        self.port = None
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    def client(self, **options):
        options = {"socket_timeout": 10, "retry": Retry(NoBackoff(), 0), "protocol": 2, **options}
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
        program = shutil.which("redis-server")
        if program is None:
            raise RuntimeError("redis-server is not on PATH. scripts/test installs it.")
        self.directory.mkdir(parents=True, exist_ok=True)
        log = self.directory / "redis.log"
        first_start = self.port is None
        for _ in range(5):  # Another process can take a free port before Redis does.
            if first_start:
                self.port = free_port()
            with log.open("wb") as output:
                self._process = subprocess.Popen(
                    [program, *self.arguments()], stdout=output, stderr=subprocess.STDOUT
                )
            try:
                wait_until(lambda: not self.running or _is_ready(log), "redis-server to start")
            except BaseException:
                self.kill()
                raise
            if self.running:
                return
        raise RuntimeError(f"redis-server did not start:\n{log.read_text()}")

    def stop(self):
        """A clean shutdown, which flushes an append-only file."""
        if self.running:
            self.resume()
            self._process.terminate()
            self._process.wait(30)

    def kill(self):
        if self.running:
            self._process.kill()
            self._process.wait(30)

    def pause(self):
        self._process.send_signal(signal.SIGSTOP)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)


def _is_ready(log):
    # Its own log, because whatever answers on the port might be somebody else's server.
    text = log.read_text(errors="replace")
    return "Ready to accept connections" in text or "+monitor" in text
