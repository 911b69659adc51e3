"""Whom each player likes, mutes and blocks, and what others have asked of them.

A circle is one key. Two players are friends only while each one's circle likes the other, so a
change to two circles that is cut short never makes a friend of somebody who has not agreed.
"""

from collections.abc import Callable, Collection
from contextlib import suppress

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community import tokens
from belote_hub.server.community.stored import ValueFormat, change_value
from belote_hub.server.formats import NewerFormat, Stored
from belote_hub.server.store.interface import Store
from belote_hub.server.table.stored_rules import StoredOptions
from belote_hub.server.timings import DAY

MAX_FRIENDS = 100
"""With those who have been asked and have not answered."""
MAX_KEPT_AWAY = 200
"""Muted, and as many blocked."""
MAX_WAITING = 20
"""Requests, and as many invitations. A new one pushes out the oldest."""
_RENEW_AFTER = 30 * DAY
_LIFE = tokens.LIFE + 2 * _RENEW_AFTER
"""A circle must not expire before its profile, which is renewed at other times."""


class Invitation(Stored, frozen=True):
    player: str
    expires: int
    room: str | None = None
    quick: StoredOptions | None = None


class Circle(Stored, frozen=True, omit_defaults=True):
    likes: tuple[str, ...] = ()
    askers: tuple[str, ...] = ()
    muted: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()
    invitations: tuple[Invitation, ...] = ()
    renewed: int = 0

    @property
    def unheard(self) -> tuple[str, ...]:
        return self.muted + self.blocked

    def invitation_from(self, player: str, now: int) -> Invitation | None:
        return next((i for i in self.invitations if i.player == player and i.expires > now), None)

    def without_invitation(self, player: str) -> "Circle":
        return replace(self, invitations=tuple(i for i in self.invitations if i.player != player))

    def apart_from(self, player: str) -> "Circle":
        likes, askers = _without(self.likes, player), _without(self.askers, player)
        return replace(self.without_invitation(player), likes=likes, askers=askers)


_CIRCLE = ValueFormat("circle", Circle)


def _key(player: str) -> str:
    return f"circle:{player}"


def _without(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    return tuple(other for other in players if other != player)


def _listed(players: tuple[str, ...], player: str, on: bool, most: int) -> tuple[str, ...]:
    if not on:
        return _without(players, player)
    if player not in players and len(players) >= most:
        raise Refusal(Code.LIST_FULL, f"That list holds {most} players: take one off it first")
    return players if player in players else (*players, player)


class Circles:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def of(self, player: str) -> Circle:
        """A player's own circle. Reading it keeps it alive."""
        circle = _CIRCLE.read_unless_damaged(await self._store.get(_key(player)))
        if circle is not None and self._now() - circle.renewed > 1000 * _RENEW_AFTER:
            return await self.change(player, lambda old: replace(old, renewed=self._now()))
        return circle or Circle()

    async def of_many(self, players: Collection[str]) -> dict[str, Circle]:
        """One that cannot be read counts as empty, so that it spoils nobody else's list."""
        found = await self._store.get_many(list(map(_key, players))) if players else []
        circles = dict.fromkeys(players, Circle())
        for player, data in zip(players, found, strict=True):
            with suppress(NewerFormat):
                circles[player] = _CIRCLE.read_unless_damaged(data) or Circle()
        return circles

    async def change(self, player: str, change: Callable[[Circle], Circle]) -> Circle:
        def renewing(old: Circle) -> Circle:
            return old if (new := change(old)) == old else replace(new, renewed=self._now())

        return await change_value(
            self._store, _key(player), _CIRCLE, Circle(), renewing, lambda _: _LIFE
        )

    async def are_friends(self, player: str, other: str) -> bool:
        circles = await self.of_many({player, other})
        return other in circles[player].likes and player in circles[other].likes

    async def any_blocks(self, these: Collection[str], those: Collection[str]) -> bool:
        """Whether one of either group has blocked one of the other."""
        circles = await self.of_many({*these, *those} if these and those else ())
        pairs = ((one, other) for one in these for other in those)
        return any(b in circles[a].blocked or a in circles[b].blocked for a, b in pairs)

    async def befriend(self, player: str, other: str) -> None:
        """Somebody who is blocked is not told so. Their request is just never shown."""

        def like(own: Circle) -> Circle:
            if other in own.blocked:
                raise Refusal(Code.NOT_ALLOWED, "You have blocked that player")
            likes = _listed(own.likes, other, True, MAX_FRIENDS)
            return replace(own, likes=likes, askers=_without(own.askers, other))

        def ask(theirs: Circle) -> Circle:
            if player in (*theirs.likes, *theirs.askers, *theirs.blocked):
                return theirs
            return replace(theirs, askers=(*theirs.askers, player)[-MAX_WAITING:])

        await self.change(player, like)
        await self.change(other, ask)

    async def part(self, player: str, other: str) -> None:
        """End a friendship, or a request either way. To be friends again both must agree again."""
        await self.change(player, lambda own: own.apart_from(other))
        await self.change(other, lambda theirs: theirs.apart_from(player))

    async def mute(self, player: str, other: str, on: bool) -> Circle:
        return await self.change(
            player, lambda own: replace(own, muted=_listed(own.muted, other, on, MAX_KEPT_AWAY))
        )

    async def block(self, player: str, other: str, on: bool) -> Circle:
        def block(own: Circle) -> Circle:
            blocked = _listed(own.blocked, other, on, MAX_KEPT_AWAY)
            return replace(own.apart_from(other) if on else own, blocked=blocked)

        circle = await self.change(player, block)
        if on:
            await self.change(other, lambda theirs: theirs.apart_from(player))
        return circle

    async def invite(self, player: str, invitation: Invitation) -> None:
        """It replaces the inviter's last one."""

        def deliver(circle: Circle) -> Circle:
            others = circle.without_invitation(invitation.player).invitations
            open_ones = (each for each in others if each.expires > self._now())
            return replace(circle, invitations=(*open_ones, invitation)[-MAX_WAITING:])

        await self.change(player, deliver)

    async def drop_invitation(self, player: str, inviter: str) -> None:
        await self.change(player, lambda circle: circle.without_invitation(inviter))

    async def forget(self, player: str, gone: Collection[str]) -> None:
        """Free the places of players who no longer exist."""

        def forget(own: Circle) -> Circle:
            for other in gone:
                muted, blocked = _without(own.muted, other), _without(own.blocked, other)
                own = replace(own.apart_from(other), muted=muted, blocked=blocked)
            return own

        await self.change(player, forget)

    async def erase(self, player: str) -> None:
        await self._store.delete(_key(player))
