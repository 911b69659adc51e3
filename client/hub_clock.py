"""The hub's time of day, followed on the monotonic clock. No I/O happens here."""

import time

from belote_hub.protocol.base import Frame

_USUAL_DELAY = 2.0
"""The seconds by which a fresh turn clock may seem off, before the hub is asked for its time."""


class HubClock:
    """Countdowns stay right when this machine's wall clock is set, or the hub's."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()
        self._countdown: int | None = None
        """The table's deadline, or when it starts, by the hub's clock."""
        self._ends = 0.0
        """When that is on the monotonic clock. A later step of the hub's does not move it."""
        self._turn_length = 0

    def seconds_until(self, moment: int) -> float:
        ends = self._ends if moment == self._countdown else moment / 1000 - self._offset
        return max(0.0, ends - time.monotonic())

    def set(self, now: int) -> None:
        """The hub says that it is `now`."""
        self._offset = now / 1000 - time.monotonic()

    def follow(self, snapshot: Frame, *, afresh: bool) -> bool:
        """Place the table's countdown, if it is new. Returns whether the hub's time is in doubt."""
        deadline = (snapshot["turn"] or {}).get("deadline")
        countdown = deadline or snapshot["starts_at"]
        if countdown == self._countdown and not afresh:
            return False
        self._countdown = countdown
        self._turn_length = snapshot["settings"]["clock"] if deadline else 0
        return countdown is not None and abs(self.place() - self._turn_length) > _USUAL_DELAY

    def place(self) -> float:
        """Place the countdown by the hub's time as last heard. Returns its seconds, uncut."""
        now = time.monotonic()
        left = (self._countdown or 0) / 1000 - self._offset - now
        # A deadline that was stored before the hub's clock went back seems far ahead.
        self._ends = now + min(left, self._turn_length or left)
        return left
