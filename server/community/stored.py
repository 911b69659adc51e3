"""What the parts of this package share in using the store."""

from collections.abc import Callable
from typing import TypeVar

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.formats import Format, Unreadable
from belote_hub.server.store.interface import MAX_CONFLICTS, Store, Unavailable

T = TypeVar("T")


class DamagedValue(Refusal):
    """A refusal, so that one damaged value fails a request but never the room that it came from."""

    def __init__(self, name: str) -> None:
        super().__init__(Code.ROOM_DAMAGED, f"What is stored for this {name} is damaged")


class ValueFormat(Format[T]):
    """One kind of value under a key. Every way of reading it can raise `NewerFormat`."""

    def unpack(self, data: bytes) -> T:
        try:
            return super().unpack(data)
        except Unreadable:
            raise DamagedValue(self.name) from None

    def read(self, data: bytes | None) -> T | None:
        return None if data is None else self.unpack(data)

    def read_unless_damaged(self, data: bytes | None) -> T | None:
        """For one item of many, whose damage must not spoil the others."""
        try:
            return self.read(data)
        except DamagedValue:
            return None


async def change_value(
    store: Store,
    key: str,
    format: ValueFormat[T],
    empty: T,
    change: Callable[[T], T],
    life: Callable[[T], float | None],
) -> T:
    """Change a value by compare-and-set, and return it. A missing or damaged one is `empty`."""
    for _ in range(MAX_CONFLICTS):
        data = await store.get(key)
        before = format.read_unless_damaged(data) or empty
        after = change(before)
        if after == before or await store.swap(key, data, format.pack(after), ttl=life(after)):
            return after
    raise Unavailable(f"the {format.name} is too busy")
