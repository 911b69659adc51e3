"""The few primitives that both stores offer. Every feature is written once, above these.

Times to live are in seconds. Every call either answers within its `Timeouts` or raises
`Unavailable`, and no write is ever sent twice behind the caller's back.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Sequence
from typing import NamedTuple, Protocol

MAX_CONFLICTS = 50
"""How many races a conditional write may lose before its caller gives up."""


class Unavailable(Exception):
    """The store is down, slow, full or locked. A write may or may not have been applied.

    The message never holds a password.
    """


class Corrupt(Exception):
    """One log or key is not what this program writes. The rest of the store is unharmed."""


class CannotOpen(Exception):
    """A bad URL, no server, a wrong password or a newer format. The message is one line."""


class Timeouts(NamedTuple):
    """How many seconds a store waits before a call is `Unavailable`."""

    redis_silence: float = 1.25
    """For a server that answers nothing."""
    redis_connect: float = 5
    """For a host name to be looked up, and a connection to be accepted."""
    redis_replicas: float = 1
    """For the replicas that the URL asks for to have a write."""
    redis_backlog: float = 10
    """For a server that keeps answering, to work through its queue."""
    redis_retries: float = 1.25
    """For a cluster that says to try again, as it does while a slot is half migrated."""
    sqlite_lock: float = 0.6
    """For a locked file. A call may wait twice: behind the group before it, then in its own."""
    sqlite_stall: float = 3
    """For a disk that finishes no transaction. A healthy one can take a second to sync."""


class Entry(NamedTuple):
    seq: int
    """1 for a log's first entry."""
    id: bytes
    """Eight random bytes."""
    after: bytes
    """The id of the entry before it; empty for a log's first."""
    data: bytes


class Head(NamedTuple):
    """Where a log ends. A log that does not exist has the head `(b"", b"")`."""

    id: bytes
    note: bytes
    """One small value that is kept beside the log, and expires with it. Empty until it is set."""


class Follower(Protocol):
    """Hears what others do to one log. Any message can be lost, and its own may come back."""

    def on_entry(self, entry: Entry) -> None: ...

    def on_note(self, note: bytes) -> None: ...

    def on_news(self, news: bytes) -> None: ...

    def on_gap(self) -> None:
        """The subscription was broken and is back: look at the log again."""


class Ranked(NamedTuple):
    member: str
    score: float


class Store(ABC):
    # Logs. A log's entries, note and channel share one Redis Cluster slot.

    @abstractmethod
    def append(
        self, log: str, entry: Entry, *, ttl: float | None = None, trim: bool = False
    ) -> Awaitable[bool]:
        """Add and publish the entry in one step, only if the log ends with `entry.after`.

        With an empty `after` the log must not exist, and `ttl` is required. Otherwise `ttl`
        renews the life of the log and its note, and None leaves it alone. `trim` drops every
        earlier entry. Appends of one loop turn travel together.
        """

    @abstractmethod
    async def read(self, log: str, first: int = 1) -> tuple[list[Entry], Head]:
        """The entries from number `first` on that are still kept, and the head, at one instant."""

    @abstractmethod
    async def heads(self, logs: Sequence[str]) -> list[Head]:
        """Each log's head. A corrupt log does not fail the call: its id matches no entry."""

    @abstractmethod
    async def swap_note(self, log: str, old: bytes, new: bytes, *, ttl: float) -> bytes | None:
        """Set and publish the note if it is `old`, and renew the life of the log and the note.

        Returns the note as it now stands, or None, writing nothing, if the log does not exist.
        """

    @abstractmethod
    async def announce(self, log: str, news: bytes) -> None:
        """Tell the log's other followers something that is not stored. It never comes back."""

    @abstractmethod
    async def follow(self, log: str, follower: Follower) -> None:
        """Returns once the subscription holds. A store object has one follower for a log."""

    @abstractmethod
    def unfollow(self, log: str) -> None:
        """Takes effect at once, and never fails."""

    # Keys. A `ttl` of None means for ever.

    @abstractmethod
    async def get_many(self, keys: Sequence[str]) -> list[bytes | None]: ...

    async def get(self, key: str) -> bytes | None:
        return (await self.get_many([key]))[0]

    @abstractmethod
    async def put(self, key: str, value: bytes, *, ttl: float | None = None) -> None: ...

    @abstractmethod
    async def swap(
        self, key: str, old: bytes | None, new: bytes | None, *, ttl: float | None = None
    ) -> bool:
        """Compare and set. None stands for no key, so it also creates once and deletes."""

    @abstractmethod
    async def delete(self, key: str) -> None: ...

    # Sorted sets, highest score first, and among equals the greater member first. A set with no
    # members does not exist. A `ttl` renews the whole set's life, and None leaves it alone.

    @abstractmethod
    async def set_score(
        self, name: str, member: str, score: float, *, ttl: float | None = None
    ) -> None: ...

    @abstractmethod
    async def add_score_once(
        self,
        name: str,
        member: str,
        amount: float,
        *,
        once: str,
        remember: float,
        start: float = 0,
        ttl: float | None = None,
    ) -> bool:
        """Add to a member's score (`start` if it has none), in one step with marking `once` done.

        False, changing nothing, if this set saw that `once` in the last `remember` seconds.
        """

    @abstractmethod
    async def remove_member(self, name: str, member: str) -> None: ...

    @abstractmethod
    async def page(self, name: str, start: int, count: int) -> list[Ranked]:
        """`count` members from place `start`, counted from 0. Its cost barely grows with size."""

    @abstractmethod
    async def place(self, name: str, member: str) -> tuple[int, float] | None:
        """A member's place, counted from 0, and score. Its cost barely grows with size."""

    @abstractmethod
    async def size(self, name: str) -> int: ...

    @abstractmethod
    async def close(self) -> None: ...
