"""The requests about what outlasts a room: the Daily, boards, profiles and reviews."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from belote_hub.protocol.base import BoardKind, Key, Request, SeatNumber

_IdOrLink: TypeAlias = Annotated[str, Meta(max_length=2048)]


class Daily(Request, frozen=True, tag="daily"):
    """Takes a seat in a day's Daily, by default today's."""

    day: Key | None = None
    key: Key | None = None
    """A repeat with the same one gives the same room."""


class Day(Request, frozen=True, tag="day"):
    """Asks how a day's Daily stands. It starts nothing."""

    day: Key | None = None


class Board(Request, frozen=True, tag="board"):
    """Asks for a page of a leaderboard."""

    board: BoardKind
    day: Key | None = None
    start: Annotated[int, Meta(ge=0, le=2**40)] = 0
    count: Annotated[int, Meta(ge=0, le=50)] = 10


class Profile(Request, frozen=True, tag="profile"):
    """Asks for the player's own figures and latest games."""


class Game(Request, frozen=True, tag="game"):
    """Asks for a finished game, by its id or its review link."""

    game: _IdOrLink
    replay: bool = False
    """Also send each deal with its cards face up."""


class Review(Request, frozen=True, tag="review"):
    """Has the coach go through a seat's decisions in a finished game."""

    game: _IdOrLink
    seat: SeatNumber | None = None


class Export(Request, frozen=True, tag="export"):
    """Asks for a page of the player's games, with their records."""

    after: Annotated[str, Meta(pattern=r"\A[0-9a-f]{20}\Z")] | None = None


class Transfer(Request, frozen=True, tag="transfer"):
    """Asks for a code that gives this profile to one other device."""


class Redeem(Request, frozen=True, tag="redeem"):
    """Trades a transfer code, or its link, for a token of that profile."""

    code: _IdOrLink


class PeekTransfer(Request, frozen=True, tag="peek_transfer"):
    """Asks whose profile a transfer code would give. It spends nothing."""

    code: _IdOrLink


class Rename(Request, frozen=True, tag="rename"):
    """Changes the player's name on every device and table. An empty one gives a guest's name."""

    name: str


class Devices(Request, frozen=True, tag="devices"):
    """Asks which devices hold a token of this profile."""


class SignOut(Request, frozen=True, tag="sign_out"):
    """Ends one device's token, or with `others` all but this one."""

    device: Key | None = None
    others: bool = False
    token: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{32,128}$")] | None = None
    """With `others`: random text that takes the place of this token, so that copies of it end."""


class RecoveryKey(Request, frozen=True, tag="recovery_key"):
    """Makes a key that restores this profile with no other device."""

    old: _IdOrLink | None = None
    """The key that it replaces, which then ends at once."""
    key: Annotated[str, Meta(min_length=16, max_length=64)] | None = None
    """Random text. A repeat with the same one gives the same recovery key."""


class Recover(Request, frozen=True, tag="recover"):
    """Trades a recovery key for a token of its profile."""

    recovery: _IdOrLink


class DeleteProfile(Request, frozen=True, tag="delete_profile"):
    """Deletes the player's profile and ends all its tokens."""
