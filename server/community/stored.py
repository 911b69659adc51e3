"""What the parts of this package share in using the store."""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.formats import Format, Unreadable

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


async def together(*calls: Awaitable[Any]) -> list[Any]:
    """Make the calls at once. If one fails, none is still running when its error is raised."""
    results = await asyncio.gather(*calls, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return results
