"""Frames as bytes, in JSON or MessagePack."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any, ClassVar, NoReturn

import msgpack
import msgspec

from belote_hub.protocol.answers import ANSWERS
from belote_hub.protocol.base import Frame, Request, RequestId
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.frames import HubFrame

JSON = "belote.v1.json"
MSGPACK = "belote.v1.msgpack"
MAX_FRAME = 16 * 1024
"""Bytes in one request."""

ALL_REQUESTS = tuple(ANSWERS)
_ANY_REQUEST: Any = reduce(or_, ALL_REQUESTS)
_MAX_ITEMS = 64
# msgspec's errors and most of msgpack's are ValueErrors.
_UNREADABLE = (ValueError, TypeError, RecursionError, OverflowError, msgpack.UnpackException)


class BadFrame(Refusal):
    """A frame that is not a valid request. `id` is the frame's own, if it could be read."""

    def __init__(self, message: str, request_id: RequestId | None = None) -> None:
        super().__init__(Code.BAD_MESSAGE, message)
        self.id = request_id


class _IdOnly(msgspec.Struct):
    id: RequestId | None = None


class Codec(ABC):
    subprotocol: ClassVar[str]
    binary: ClassVar[bool]
    encode: Callable[[HubFrame | Frame], bytes]
    """The hub sends structs, and clients send plain maps."""
    _request: Callable[[bytes], Request]

    @abstractmethod
    def decode(self, data: bytes) -> Frame:
        """Reads a hub's frame as a plain map, so that a client keeps what it does not know."""

    @abstractmethod
    def _id(self, data: bytes) -> RequestId | None: ...

    def decode_request(self, data: bytes) -> Request:
        """Reads and checks a client's frame. Whatever it holds, only `BadFrame` is raised."""
        try:
            return self._request(data)
        except msgspec.ValidationError as error:
            reason = str(error)
        except RecursionError:
            reason = "The frame is nested too deeply"
        except _UNREADABLE as error:
            form = "MessagePack" if self.binary else "JSON"
            reason = f"The frame cannot be read as {form}: {error or type(error).__name__}"
        request_id = None
        with suppress(*_UNREADABLE):
            request_id = self._id(data)
        raise BadFrame(reason[:200], request_id)


class JsonCodec(Codec):
    subprotocol = JSON
    binary = False

    def __init__(self) -> None:
        self.encode = msgspec.json.Encoder().encode
        self._request = msgspec.json.Decoder(_ANY_REQUEST).decode

    def decode(self, data: bytes) -> Frame:
        frame: Frame = msgspec.json.decode(data)
        return frame

    def _id(self, data: bytes) -> RequestId | None:
        return msgspec.json.decode(data, type=_IdOnly).id


def _no_extensions(code: int, data: bytes) -> NoReturn:
    raise ValueError("extension types are not allowed")


class MsgpackCodec(Codec):
    subprotocol = MSGPACK
    binary = True

    def __init__(self) -> None:
        self.encode = msgspec.msgpack.Encoder().encode
        self._request = self._convert
        self._types = {kind.__struct_config__.tag: kind for kind in ALL_REQUESTS}

    def decode(self, data: bytes) -> Frame:
        frame: Frame = msgpack.unpackb(data)
        return frame

    def _unpack(self, data: bytes) -> Any:
        # Without these limits a few KB of nested array headers allocate tens of MB.
        return msgpack.unpackb(
            data, max_array_len=_MAX_ITEMS, max_map_len=_MAX_ITEMS, ext_hook=_no_extensions
        )

    def _convert(self, data: bytes) -> Request:
        frame = self._unpack(data)
        # Converting to one class is far quicker. The union is only for naming a wrong `type`.
        tag = frame.get("type") if type(frame) is dict else None
        kind = self._types.get(tag) if type(tag) is str else None
        request: Request = msgspec.convert(frame, kind or _ANY_REQUEST)
        return request

    def _id(self, data: bytes) -> RequestId | None:
        return msgspec.convert(self._unpack(data), _IdOnly).id
