"""A real `belote serve`, which a test may stop, kill or pause."""

import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from support.redis_server import wait_until

BELOTE = [sys.executable, "-m", "belote_hub.cli.main"]


class HubProcess:
    """Pace 0 and no per-address limits, unless flags say otherwise. It restarts on its port."""

    def __init__(self, store_url, *flags, command=BELOTE, env=None):
        self._command = [*command, "serve", "--store", store_url, "--pace", "0"]
        self._command += ["--max-per-address", "0", *map(str, flags)]
        self._env = env
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "hub.log"
        self._process = None
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def http_url(self):
        return f"http://127.0.0.1:{self.port}/"

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def output(self):
        """All that it has printed and logged, over all its starts."""
        return self._log.read_text(errors="replace") if self._log.exists() else ""

    def start(self):
        earlier = len(self.output)
        with self._log.open("ab") as log:
            command = [*self._command, "--port", str(self.port)]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, env=self._env)

        def announced():
            found = re.search(r"ws://\S+:(\d+)/ws", self.output[earlier:])
            assert found or self.running, f"The hub did not start:\n{self.output}"
            return found

        try:
            self.port = int(wait_until(announced, "the hub to start", timeout=60)[1])
        except BaseException:
            self.kill()
            raise

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.resume()
        self._process.terminate()
        return self._process.wait(30)

    def kill(self):
        if self.running:
            self._process.kill()
            self._process.wait(30)

    def pause(self):
        self._process.send_signal(signal.SIGSTOP)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)
