"""The requests that cut a game short, take a move back, or play one deal for practice."""

from typing import Annotated

from msgspec import Meta

from belote_hub.protocol.base import Key, Number, Request
from belote_hub.protocol.shapes import Lesson


class Claim(Request, frozen=True, tag="claim"):
    """Answers the turn of that number by claiming every trick that is left."""

    turn: Number


class Undo(Request, frozen=True, tag="undo"):
    """Takes a solo game back to the player's last choice in this deal."""

    undos: Number
    """The table's. An undo raises it, so a repeat does nothing."""


class Concede(Request, frozen=True, tag="concede"):
    """Agrees to give up that game. With `on` false, ends the team's offer to."""

    game: Key
    on: bool = True


class Retry(Request, frozen=True, tag="retry"):
    """Plays one deal of a finished game again, from one of its moves, against bots."""

    game: Annotated[str, Meta(max_length=2048)]
    deal: Number
    """Counted from 1."""
    index: Number
    """In the deal's moves, from 0. You take the seat that made this move."""
    key: Key | None = None
    """A repeat with the same one gives the same room."""


class Learn(Request, frozen=True, tag="learn"):
    """Plays a guided first deal."""

    lesson: Lesson
    key: Key | None = None
    """A repeat with the same one gives the same room."""
