"""Lines of chat, friends and invitations, as the hub shows them."""

from belote_hub.protocol.base import Shape, Somebody
from belote_hub.protocol.shapes import GameOptions, Person


class LineFacts(Somebody, frozen=True):
    """A line of chat."""

    line: str
    """Its id."""
    player: str
    name: str
    text: str
    at: int
    aside: bool
    """A spectator wrote it during a game, and no player sees it until that game ends."""


class Friend(Person, frozen=True):
    """Somebody with whom the player has agreed to be friends."""

    online: bool


class Acquaintance(Person, frozen=True):
    """Somebody with whom the player has finished games."""

    games: int
    last: int
    """When the latest ended."""


class InvitationFacts(Person, frozen=True):
    """A friend's invitation: to a `room`, or to be partners in `quick` play."""

    room: str | None
    quick: GameOptions | None
    """With a `room` too, it is the friend's yes: both have seats there."""
    expires: int


class SentInvitation(Shape, frozen=True):
    """An invitation that a friend holds from the player. With no `room` it is to quick play."""

    player: str
    room: str | None
