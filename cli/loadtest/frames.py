"""The few fields that a load needs of the hub's frames. The decoder skips the rest unread."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec
from websockets.frames import Opcode

from belote_hub.protocol.codecs import JSON, MSGPACK


class Event(msgspec.Struct, gc=False):
    event: str = "turn"
    number: int = 0
    legal: tuple[str, ...] = ()
    awaiting: tuple[int, ...] = ()
    game: str | None = None


class Deal(msgspec.Struct, gc=False):
    number: int


class Frame(msgspec.Struct, gc=False):
    type: str
    id: int | str | None = None
    events: tuple[Event, ...] = ()
    code: str = ""
    token: str = ""
    room: str = ""
    claim: int | None = None
    phase: str = ""
    game: str | None = None
    turn: Event | None = None
    deal: Deal | None = None
    awaiting: tuple[int, ...] = ()


class Wire(NamedTuple):
    subprotocol: str
    opcode: int
    encode: Callable[[object], bytes]
    decode: Callable[[bytes], Frame]


def wire_for(codec: str) -> Wire:
    if codec == "msgpack":
        packer, unpacker = msgspec.msgpack.Encoder(), msgspec.msgpack.Decoder(Frame)
        return Wire(MSGPACK, int(Opcode.BINARY), packer.encode, unpacker.decode)
    writer, reader = msgspec.json.Encoder(), msgspec.json.Decoder(Frame)
    return Wire(JSON, int(Opcode.TEXT), writer.encode, reader.decode)
