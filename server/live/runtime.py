"""What every live log on one hub shares."""

import random
import secrets
from collections.abc import Callable

from belote_hub.server.live.heartbeat import Heartbeat
from belote_hub.server.live.tasks import Tasks
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import Timings


class Runtime:
    def __init__(
        self, store: Store, timings: Timings, now: Callable[[], int], heartbeat: Heartbeat
    ) -> None:
        self.store = store
        self.timings = timings
        self.now = now
        """Milliseconds since 1970. Waits are counted on the other clock of `clocks.py`."""
        self._ids = random.Random(secrets.token_bytes(32))
        self.tasks = Tasks()
        self.heartbeat = heartbeat
        self.stopping = False

    def new_entry_id(self) -> bytes:
        """An id must be unique but is no secret, so it need not cost a system call."""
        return self._ids.getrandbits(64).to_bytes(8)

    def begin_stopping(self) -> None:
        self.stopping = True
