"""A program that a test starts, and may stop, kill, pause and start again."""

import signal
import subprocess

from support.waiting import PATIENCE, wait_until


class Process:
    """Runs for the length of a `with`. A subclass gives `start`, which calls `launch`."""

    def __init__(self, log):
        self._log = log
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def output(self):
        """All that it has printed, over all its starts."""
        return self._log.read_text(errors="replace") if self._log.exists() else ""

    def launch(self, command, is_ready, env=None):
        """Returns what `is_ready` finds in the new output, or None if the program ends first."""
        earlier = len(self.output)
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, env=env)

        def ready():
            return is_ready(self.output[earlier:])

        try:
            wait_until(lambda: ready() or not self.running, f"{command[0]} to start")
        except BaseException:
            self.kill()
            raise
        return ready() or None

    def stop(self):
        """Sends SIGTERM, and returns the exit status."""
        if self.running:
            self.resume()
            self._process.terminate()
        return self._process.wait(PATIENCE)

    def kill(self):
        if self.running:
            self._process.kill()
            self._process.wait(PATIENCE)

    def pause(self):
        self._process.send_signal(signal.SIGSTOP)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)
