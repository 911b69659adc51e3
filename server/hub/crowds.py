"""The connections of each address, and which of them may stay once it has reached its limit."""

from belote_hub.server.hub.limits import Limits
from belote_hub.server.hub.link import Link


class Crowds:
    """Each connection is ordinary, at the door, or extra.

    An address has only so many ordinary ones. Past that limit a few more wait at the door until
    their `hello`. One that others depend on becomes extra, and counts only towards the ceiling.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._at_door: set[Link] = set()
        self._extra: dict[Link, str] = {}
        """With the player for whom each was let stay."""

    def has_room(self, address: str) -> bool:
        limits = self._limits
        if limits.ceiling.is_full(address):
            return False
        return not (limits.connections.is_full(address) and limits.doorway.is_full(address))

    def add(self, link: Link) -> None:
        """Its address must have room."""
        self._limits.ceiling.acquire(link.address)
        if not self._limits.connections.acquire(link.address):
            self._limits.doorway.acquire(link.address)
            self._at_door.add(link)

    def remove(self, link: Link) -> None:
        self._limits.ceiling.release(link.address)
        self._vacate(link)

    def settle(self, link: Link) -> bool:
        """Whether it is past the door. It takes an ordinary place, if one has become free."""
        if link in self._at_door and self._limits.connections.acquire(link.address):
            self._vacate(link)
        return link not in self._at_door

    def make_extra(self, link: Link, player: str) -> bool:
        """False if that player has too many such connections already. It must still be open."""
        if link not in self._extra and self._limits.extras.acquire(player):
            self._vacate(link)
            self._extra[link] = player
        return link in self._extra

    def _vacate(self, link: Link) -> None:
        if link in self._at_door:
            self._at_door.remove(link)
            self._limits.doorway.release(link.address)
        elif link in self._extra:
            self._limits.extras.release(self._extra.pop(link))
        else:
            self._limits.connections.release(link.address)
