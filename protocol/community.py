"""The requests about what outlasts a room: the Daily, boards, profiles and reviews."""

import re
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from belote_hub.protocol.base import BoardKind, Key, Request, SeatNumber

_IdOrLink: TypeAlias = Annotated[str, Meta(max_length=2048)]


def parse_id(text: str, label: Literal["review", "transfer"]) -> str | None:
    """A game's id or a transfer code, alone or in its link, as somebody pasted it."""
    found = re.search(rf"(?:\A|{label}=)([0-9a-f]{{20}})(?![0-9a-z])", text.strip().lower())
    return found[1] if found else None


class Daily(Request, frozen=True, tag="daily"):
    day: Key | None = None
    key: Key | None = None


class Day(Request, frozen=True, tag="day"):
    day: Key | None = None


class Board(Request, frozen=True, tag="board"):
    board: BoardKind
    day: Key | None = None
    start: Annotated[int, Meta(ge=0, le=2**40)] = 0
    count: Annotated[int, Meta(ge=0, le=50)] = 10


class Profile(Request, frozen=True, tag="profile"):
    pass


class Game(Request, frozen=True, tag="game"):
    game: _IdOrLink


class Review(Request, frozen=True, tag="review"):
    game: _IdOrLink
    seat: SeatNumber | None = None


class Export(Request, frozen=True, tag="export"):
    after: Annotated[str, Meta(pattern=r"\A[0-9a-f]{20}\Z")] | None = None


class Transfer(Request, frozen=True, tag="transfer"):
    pass


class Redeem(Request, frozen=True, tag="redeem"):
    code: _IdOrLink


class DeleteProfile(Request, frozen=True, tag="delete_profile"):
    pass
