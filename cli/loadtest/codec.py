"""The few fields that a load needs of the hub's frames. The decoder skips the rest unread."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from belote_hub.protocol.codecs import JSON, MSGPACK


class LoadEvent(msgspec.Struct, gc=False):
    event: str = "turn"
    number: int = 0
    legal: tuple[str, ...] = ()
    awaiting: tuple[int, ...] = ()
    game: str | None = None


class LoadDeal(msgspec.Struct, gc=False):
    number: int


class LoadFrame(msgspec.Struct, gc=False):
    type: str
    id: int | str | None = None
    events: tuple[LoadEvent, ...] = ()
    code: str = ""
    token: str = ""
    room: str = ""
    claim: int | None = None
    phase: str = ""
    game: str | None = None
    turn: LoadEvent | None = None
    deal: LoadDeal | None = None
    awaiting: tuple[int, ...] = ()


class LoadCodec(NamedTuple):
    subprotocol: str
    binary: bool
    encode: Callable[[object], bytes]
    decode: Callable[[bytes], LoadFrame]


def load_codec(codec: str) -> LoadCodec:
    if codec == "msgpack":
        packer, unpacker = msgspec.msgpack.Encoder(), msgspec.msgpack.Decoder(LoadFrame)
        return LoadCodec(MSGPACK, True, packer.encode, unpacker.decode)
    writer, reader = msgspec.json.Encoder(), msgspec.json.Decoder(LoadFrame)
    return LoadCodec(JSON, False, writer.encode, reader.decode)
