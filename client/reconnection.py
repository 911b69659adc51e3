"""The protocol's rules for reconnecting, with no I/O. The library and `belote load` follow them."""

import random
from collections.abc import Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from belote_hub.protocol.base import Frame
from belote_hub.protocol.errors import Close, Code

A = TypeVar("A")

_FIRST_WAIT, _LONGEST_WAIT = 0.25, 5.0
_TEMPORARY = (Code.UNAVAILABLE, Code.RATE_LIMITED, Code.INTERNAL)


def backoff(failures: int) -> float:
    """A random wait under a growing bound, so that a dead hub's clients do not return together."""
    bound = min(_FIRST_WAIT * 2.0 ** min(failures, 32), _LONGEST_WAIT)
    # Not the module's shared generator: copies of one program often seed it alike.
    return random.SystemRandom().uniform(0, bound)


class Place(NamedTuple):
    """The room to go back to after a reconnect."""

    room: str
    claim: int | None
    """The claim on the client's seat; None for a spectator."""

    def resume_request(self) -> Frame:
        if self.claim is None:
            return {"type": "watch", "room": self.room}
        # Not `returning`: programs rely on sitting down again if their seat was freed meanwhile.
        return {"type": "join", "room": self.room, "resume": self.claim}


class Next(Enum):
    """What a client does when the hub refuses its `hello`, or its return to a room."""

    RECONNECT = auto()
    FORGET_ROOM = auto()
    STOP = auto()


def after_refusal(code: str, *, resuming: bool) -> Next:
    if code in _TEMPORARY:
        return Next.RECONNECT
    return Next.FORGET_ROOM if resuming and code != Code.REPLACED else Next.STOP


class Reconnection(Generic[A]):
    """Which address one client tries next, after what wait, and with what `hello`."""

    __slots__ = ("_addresses", "_current", "_failures", "_succeeded_at", "hello")

    def __init__(self, addresses: Sequence[A], hello: Frame, first: int = 0) -> None:
        self.hello = hello
        self._addresses, self._current = addresses, first
        self._failures = 0
        self._succeeded_at: float | None = None

    @property
    def address(self) -> A:
        return self._addresses[self._current % len(self._addresses)]

    def welcomed(self, token: str) -> None:
        # The name is left out from now on, or a reconnect would undo a change made elsewhere.
        self.hello = {**self.hello, "token": token}
        self.hello.pop("name", None)

    def succeeded(self, now: float) -> None:
        """Note that the client has said hello and is back in its room."""
        self._succeeded_at = now

    def lost(self, close_code: int | None, now: float) -> float | None:
        """Move on to the next address. Returns the seconds to wait first, or None to stop.

        The hub that closed may be stopping, or too old for the room, so it is tried last.
        There is one wait before each round of the addresses.
        """
        if close_code == Close.REPLACED:
            return None
        if self._succeeded_at is not None:
            # A hub that lets clients in only to send them on must not be redialled at full speed.
            if close_code != Close.ELSEWHERE or now - self._succeeded_at >= _LONGEST_WAIT:
                self._failures = 0
            self._succeeded_at = None
        rounds, tried = divmod(self._failures, len(self._addresses))
        self._failures += 1
        self._current += 1
        return 0.0 if tried else backoff(rounds)
