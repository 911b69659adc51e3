"""A stored value: one byte of format, then MessagePack. A newer format is refused untouched."""

import asyncio
import zlib
from collections.abc import Awaitable
from typing import Any, Generic, TypeVar

import msgspec

from belote_hub.protocol.errors import Code, Refusal

T = TypeVar("T")

FORMAT = 1
"""Raise it with any new field too: an older hub that rewrote the value would drop the field."""
MAX_CONFLICTS = 50
_PREFIX = bytes([FORMAT])


class Damaged(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(Code.ROOM_DAMAGED, f"What is stored for this {what} is damaged")


class ValueFormat(Generic[T]):
    """How one kind of value is written."""

    def __init__(self, kind: type[T], what: str, *, compressed: bool = False) -> None:
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self._what, self._compressed = what, compressed

    def pack(self, value: T) -> bytes:
        body = msgspec.msgpack.encode(value)
        return _PREFIX + (zlib.compress(body) if self._compressed else body)

    def unpack(self, data: bytes) -> T:
        # Formats are small numbers; any other first byte is damage, not the future.
        if data and FORMAT < data[0] < 32:
            message = f"A newer hub wrote this {self._what}, and this one cannot read it"
            raise Refusal(Code.UNAVAILABLE, message)
        if data[:1] != _PREFIX:
            raise Damaged(self._what)
        try:
            return self._decode(zlib.decompress(data[1:]) if self._compressed else data[1:])
        except (ValueError, zlib.error):
            raise Damaged(self._what) from None

    def read(self, data: bytes | None) -> T | None:
        return None if data is None else self.unpack(data)

    def read_if_sound(self, data: bytes | None) -> T | None:
        """For an item of a list, whose damage must not spoil the others."""
        try:
            return self.read(data)
        except Damaged:
            return None


async def together(*calls: Awaitable[Any]) -> list[Any]:
    """Make the calls at once. If one fails, none is still running when its error is raised."""
    results = await asyncio.gather(*calls, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return results
