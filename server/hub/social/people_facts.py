"""What a player is shown of their circle."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from belote_hub.protocol.replies import PeopleReply
from belote_hub.protocol.shapes import Person
from belote_hub.protocol.social_shapes import Friend, InvitationFacts, SentInvitation
from belote_hub.server.hub.services import Services
from belote_hub.server.store.futures import together
from belote_hub.server.table.deal_facts import game_options


def online_key(player: str) -> str:
    return f"online:{player}"


async def who_is_online(services: Services, players: Sequence[str]) -> set[str]:
    found = await services.store.get_many(list(map(online_key, players))) if players else []
    hubs = {p: hub.decode(errors="replace") for p, hub in zip(players, found, strict=True) if hub}
    await services.heartbeat.look_up(set(hubs.values()))
    return {player for player, hub in hubs.items() if services.heartbeat.is_alive(hub)}


async def people_facts(services: Services, player: str) -> PeopleReply:
    circles, now = services.community.circles, services.now()
    own = await circles.of(player)
    listed = {*own.likes, *own.askers, *own.unheard}
    known, theirs = await together(
        services.guests.people(listed), circles.of_many({*own.likes, *own.askers})
    )
    if gone := listed - known.keys():
        await circles.forget(player, gone)

    def named(players: Iterable[str]) -> list[Person]:
        return [known[other] for other in players if other in known]

    friends = [other for other in own.likes if other in known and player in theirs[other].likes]
    online = await who_is_online(services, friends)
    invitations = [
        InvitationFacts(
            **asdict(known[each.player]),
            room=each.room,
            quick=game_options(each.quick.for_rules()) if each.quick else None,
            expires=each.expires,
        )
        for each in own.invitations
        if each.player in friends and each.expires > now
    ]
    sent = {other: theirs[other].invitation_from(player, now) for other in friends}
    return PeopleReply(
        friends=[Friend(**asdict(known[other]), online=other in online) for other in friends],
        asking=named(p for p in own.askers if player in theirs[p].likes and p not in own.likes),
        asked=named(other for other in own.likes if other not in friends),
        invitations=invitations,
        inviting=[SentInvitation(other, held.room) for other, held in sent.items() if held],
        muted=named(own.muted),
        blocked=named(own.blocked),
    )
