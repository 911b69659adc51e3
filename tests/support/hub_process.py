"""A real `belote serve`, which a test may stop, kill or pause."""

import re
import sys
import tempfile
from pathlib import Path

from support.process import Process

BELOTE = [sys.executable, "-m", "belote_hub.cli.main"]


class HubProcess(Process):
    """Pace 0 and no per-address limits, unless flags say otherwise. It restarts on its port."""

    def __init__(self, store_url, *flags, command=BELOTE, env=None):
        self._folder = tempfile.TemporaryDirectory()
        super().__init__(Path(self._folder.name) / "hub.log")
        self._command = [*command, "serve", "--store", store_url, "--pace", "0"]
        self._command += ["--max-per-address", "0", *map(str, flags)]
        self._env = env
        self.port = 0

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def http_url(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        announced = self.launch(command, re.compile(r"ws://\S+:(\d+)/ws").search, self._env)
        assert announced, f"The hub did not start:\n{self.output}"
        self.port = int(announced[1])
