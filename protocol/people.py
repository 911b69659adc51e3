"""The requests about other players: friends, invitations, and whom to keep away."""

from typing import Annotated

from msgspec import Meta

from belote_hub.protocol.base import Face, Key, Request
from belote_hub.protocol.requests import OptionsPatch

MAX_FACES = 64


class People(Request, frozen=True, tag="people"):
    """Asks for the player's friends and invitations, and follows them. It shows them online."""


class Met(Request, frozen=True, tag="met"):
    """Asks whom the player has played with."""


class Figures(Request, frozen=True, tag="figures"):
    """Asks for any player's public figures."""

    player: Key


class Befriend(Request, frozen=True, tag="befriend"):
    """Says yes to being friends. With `on` false it declines, withdraws or ends that."""

    player: Key
    on: bool = True


class Mute(Request, frozen=True, tag="mute"):
    """Stops showing that player's lines and phrases."""

    player: Key
    on: bool = True


class Block(Request, frozen=True, tag="block"):
    """Mutes a player, ends a friendship, and keeps the two apart."""

    player: Key
    on: bool = True


class Invite(Request, frozen=True, tag="invite"):
    """Invites a friend to this room, or to be partners in `quick` play."""

    player: Key
    quick: OptionsPatch | None = None
    on: bool = True
    """False withdraws the invitation."""


class Dismiss(Request, frozen=True, tag="dismiss"):
    """Removes that player's invitation, whether it was taken up or not."""

    player: Key


class ChooseFace(Request, frozen=True, tag="choose_face"):
    """Chooses the picture that others see. Null gives back the one that follows from the id."""

    face: Face | None


class Faces(Request, frozen=True, tag="faces"):
    """Asks which faces these players have chosen."""

    players: Annotated[list[Key], Meta(max_length=MAX_FACES)]
