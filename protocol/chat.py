"""The requests about chat. Each is about the room's chat, unless it names a `contest`."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from belote_hub.protocol.base import Key, Request

MAX_LINE = 280
"""In code points."""

_Contest: TypeAlias = Annotated[str, Meta(max_length=2048)]


class Chat(Request, frozen=True, tag="chat"):
    """Asks for the latest lines, and for each new one while the connection stays."""

    contest: _Contest | None = None


class Say(Request, frozen=True, tag="say"):
    """Writes a line."""

    text: Annotated[str, Meta(max_length=MAX_LINE)]
    contest: _Contest | None = None
    key: Key | None = None
    """A repeat with the same one writes nothing."""


class Report(Request, frozen=True, tag="report"):
    """Reports a player to the operator, with a copy of the lines that the reporter can see."""

    player: Key
    reason: Annotated[str, Meta(max_length=MAX_LINE)] = ""
    contest: _Contest | None = None
