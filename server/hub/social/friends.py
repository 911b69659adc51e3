"""Keeps the connections that asked for `people` told of their friends, and shows them online.

A player is online while the key `online:PLAYER` names a hub that is alive. Only somebody who has
friends, or has asked for one, has that key.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress

from msgspec.structs import asdict

from belote_hub.protocol.frames import PeopleFrame
from belote_hub.protocol.replies import PeopleReply
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.hub.social.bell import Bell, ring_other_hubs
from belote_hub.server.hub.social.people_facts import online_key, people_facts, who_is_online
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Unavailable

_RELOAD = 3.0
"""Seconds for which a player stays online with no connection, so that a reload shows nothing."""


def _channel(player: str) -> str:
    return f"people:{player}"


class _Follower:
    """One player's connections to this hub."""

    def __init__(self, services: Services, watch: "FriendWatch", player: str) -> None:
        self._services, self._watch, self._player = services, watch, player
        self.bell = Bell(services, _channel(player), self._read)
        self.sessions: set[Session] = set()
        self.last_here = monotonic()
        self.facts = PeopleReply((), (), (), (), (), (), ())

    @property
    def friends(self) -> list[str]:
        return [friend.player for friend in self.facts.friends]

    @property
    def has_company(self) -> bool:
        facts = self.facts
        return bool(facts.friends or facts.asked or facts.asking)

    def shows(self, players: Collection[str]) -> bool:
        facts = self.facts
        shown = (*facts.friends, *facts.asking, *facts.asked, *facts.muted, *facts.blocked)
        return any(person.player in players for person in shown)

    async def _read(self) -> None:
        services, before = self._services, self.facts
        self.facts = facts = await people_facts(services, self._player)
        if facts != before:
            for session in self.sessions:
                session.tell(PeopleFrame(**asdict(facts)))
        if facts.friends or facts.asked:
            await self._show_online()

    async def _show_online(self) -> None:
        """Only an arrival is rung. Two hubs that each have a device take the key in turns."""
        services, key = self._services, online_key(self._player)
        hub, was_online = services.heartbeat.hub_id, await who_is_online(services, [self._player])
        await services.store.put(key, hub.encode(), ttl=3 * services.timings.renew)
        if not was_online:
            # One of those asked may have said yes since they were read.
            asked = (person.player for person in self.facts.asked)
            await self._watch.announce([*self.friends, *asked])

    async def show_offline(self) -> None:
        """A hub that has another of the player's devices hears of it, and says otherwise."""
        store, hub = self._services.store, self._services.heartbeat.hub_id.encode()
        if await store.swap(online_key(self._player), hub, None):
            await self._watch.announce([self._player, *self.friends])


class FriendWatch:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._followers: dict[str, _Follower] = {}

    def __len__(self) -> int:
        return len(self._followers)

    async def follow(self, session: Session) -> PeopleReply:
        player = session.player
        if (follower := self._followers.get(player)) is None:
            follower = self._followers[player] = _Follower(self._services, self, player)
        follower.last_here = monotonic()
        await follower.bell.read_now()
        if not session.closed:
            follower.sessions.add(session)
        return PeopleReply(**asdict(follower.facts))

    def remove(self, session: Session) -> None:
        if (follower := self._followers.get(session.player)) is not None:
            follower.sessions.discard(session)
            follower.last_here = monotonic()

    async def announce(self, players: Iterable[str]) -> None:
        """What these players are shown has changed, on whichever hubs they are."""
        channels = []
        for player in players:
            channels.append(_channel(player))
            if (follower := self._followers.get(player)) is not None:
                follower.bell.ring()
        await together(*(ring_other_hubs(self._services, channel) for channel in channels))

    def follow_profiles(self, players: Collection[str]) -> None:
        """These players have changed their names, or been deleted."""
        for follower in self._followers.values():
            if follower.shows(players):
                follower.bell.ring()

    async def look(self) -> None:
        """Renew who is online, notice dead hubs and lost rings, and let go of those who left."""
        renew, left = self._services.timings.renew, []
        for player, follower in list(self._followers.items()):
            bell = follower.bell
            if follower.sessions:
                if bell.failed or (follower.has_company and bell.is_stale(renew)):
                    bell.ring()
            elif monotonic() - follower.last_here >= 1000 * _RELOAD and not bell.busy:
                del self._followers[player]
                bell.close()
                left.append(follower)
        with suppress(Unavailable):  # Their keys will expire.
            await together(*(follower.show_offline() for follower in left if follower.has_company))
