"""What a replicated log needs from its user: how entries are written, and whom to tell."""

from collections.abc import Awaitable, Sequence
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from belote_hub.protocol.errors import Refusal

State = TypeVar("State")
Change = TypeVar("Change")
_StateIn = TypeVar("_StateIn", contravariant=True)
_ChangeIn = TypeVar("_ChangeIn", contravariant=True)


class Written(Struct, Generic[State], frozen=True, gc=False):
    """A change that is ready to be stored."""

    state: State
    """After the change."""
    data: bytes
    checkpoint: bool
    """The entry holds the whole state, so the entries before it can be dropped."""
    ttl: float | None
    """The log's life from now on, in seconds. None leaves it as it is."""


class LogKind(Protocol[State, Change]):
    """One use of the log, such as a table. Reading raises `NewerFormat` or `Unreadable`."""

    def write(self, seq: int, state: State, change: Change, at: int) -> Written[State]: ...

    def replay(self, state: State, data: bytes) -> tuple[State, Change, int]:
        """The state after a stored entry, the entry's change, and its time."""

    def rebuild(self, entries: Sequence[bytes]) -> tuple[State, int]:
        """The state after a whole log, and the time of its last entry."""

    def life(self, state: State) -> float:
        """Seconds that the log is kept after its last use."""

    def not_found(self) -> Refusal:
        """What a client is told of a log that does not exist."""


class Listener(Protocol[_StateIn, _ChangeIn]):
    """Is told what happens to a hub's copy of a log, after the copy has changed."""

    def on_adopted(self, before: _StateIn, change: _ChangeIn) -> None:
        """One more entry is in the copy, whichever hub wrote it."""

    def on_committed(self, before: _StateIn, change: _ChangeIn) -> Awaitable[None] | None:
        """This hub wrote that entry. What is returned is awaited before `commit` returns."""

    def on_loaded(self) -> None:
        """The whole copy was read, note included: at first, or after the store lost its tail."""

    async def before_note(self, note: bytes) -> None:
        """This note was just read, and is about to be adopted."""

    def on_note_changed(self) -> None: ...

    def on_news(self, news: bytes) -> None:
        """Another hub announced something that is not stored."""

    def on_outage(self) -> None:
        """A call to the store failed while the log was locked."""

    def on_lost(self, *, newer: bool) -> None:
        """The log has expired, is damaged, or was written by a `newer` release."""

    def on_idle(self) -> None:
        """Nobody holds the copy any more."""
