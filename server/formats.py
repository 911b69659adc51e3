"""How anything is stored: one byte of version, from version 2 a CRC-32, then MessagePack.

Reading is strict, so that a hub never drops or misreads what a newer one wrote. docs/stores.md
says how to add a field.
"""

import re
import zlib
from collections.abc import Callable, Sequence
from operator import ne
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

T = TypeVar("T")

_LAST_VERSION = 31
"""A first byte above this is damage, not a version."""

# How msgspec reports an unknown field, an array's wrong length, and where either is.
_UNKNOWN_FIELD = re.compile(r"Object contains unknown field `([a-z0-9_]+)`")
_LENGTH = re.compile(r"Expected `array` of (?:at most )?length (?:\d+ to )?(\d+), got (\d+)")
_PATH_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")


class NewerFormat(Exception):
    """A later release wrote this. It must be left untouched, for a newer hub to serve."""


class Unreadable(Exception):
    """The data is damaged. The message names a kind of fault, never the cards."""


class Stored(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """The base of every stored struct."""


class Older(NamedTuple):
    """An earlier version: the type that it is read as, and how that becomes today's type."""

    type: Any
    upgrade: Callable[[Any], Any] = lambda value: value


class Format(Generic[T]):
    """One kind of stored thing. `older` has its versions from 1 on, and today's is the next."""

    def __init__(
        self, name: str, type: type[T], older: Sequence[Older] = (), *, compressed: bool = False
    ) -> None:
        self.name, self.type, self.version = name, type, len(older) + 1
        self._types = [*(version.type for version in older), type]
        self._upgrades = [version.upgrade for version in older]
        self._decoders = [msgspec.msgpack.Decoder(each).decode for each in self._types]
        self._encode = msgspec.msgpack.Encoder().encode
        self._prefix, self._compressed = bytes([self.version]), compressed

    def pack(self, value: T, *, as_version_1: bool = False) -> bytes:
        """A value that uses nothing later can be written `as_version_1`, for older hubs to read."""
        body = self._encode(value)
        if self._compressed:
            body = zlib.compress(body)
        if self.version == 1 or as_version_1:
            return b"\x01" + body
        return self._prefix + zlib.crc32(body).to_bytes(4) + body

    def unpack(self, data: bytes) -> T:
        """Raises `NewerFormat` or `Unreadable`."""
        version = data[0] if data else 0
        if not 1 <= version <= _LAST_VERSION:
            raise Unreadable(f"the {self.name} has no version")
        if version > self.version:
            raise NewerFormat(f"the {self.name} has version {version}, above {self.version}")
        checksummed = version > 1
        body = data[5:] if checksummed else data[1:]
        if checksummed and zlib.crc32(body).to_bytes(4) != data[1:5]:
            raise Unreadable(f"the {self.name} has a bad checksum")
        try:
            if self._compressed:
                body = zlib.decompress(body)
            value: T = self._decoders[version - 1](body)
        except (ValueError, RecursionError, zlib.error) as error:
            # msgspec's message can quote the data, so it goes no further.
            misfit = isinstance(error, msgspec.ValidationError)
            if misfit and (checksummed or _only_adds(body, self._types[version - 1])):
                raise NewerFormat(f"the {self.name} holds something unknown") from None
            raise Unreadable(f"the {self.name} cannot be decoded") from None
        return value if version == self.version else self._upgrades[version - 1](value)


def _only_adds(body: bytes, stored_type: Any) -> bool:
    """Whether the body decodes once its unknown fields and extra elements are taken away."""
    try:
        plain = msgspec.msgpack.decode(body)
        while True:
            try:
                msgspec.msgpack.decode(msgspec.msgpack.encode(plain), type=stored_type)
                return True
            except msgspec.ValidationError as error:
                if not _take_away(plain, str(error), stored_type):
                    return False
    except (ValueError, TypeError, LookupError, RecursionError):
        return False


def _take_away(plain: Any, message: str, stored_type: Any) -> bool:
    """Remove the field or element that msgspec's message complains of, if it is an extra one."""
    for field, index in _PATH_STEP.findall(message.partition(" - at `$")[2]):
        plain = plain[field or int(index)]
    if (unknown := _UNKNOWN_FIELD.match(message)) and not _is_misspelt(unknown[1], stored_type):
        del plain[unknown[1]]
        return True
    if (length := _LENGTH.match(message)) and int(length[2]) > int(length[1]):
        del plain[-1]
        return True
    return False


def _is_misspelt(name: str, stored_type: Any) -> bool:
    """Whether the name is one letter off a field's. A field with a default would not be missed."""
    structs = msgspec.json.schema(stored_type).get("$defs", {}).values()
    fields = (field for struct in structs for field in struct.get("properties", ()))
    return any(len(field) == len(name) and sum(map(ne, field, name)) == 1 for field in fields)
