"""Other players: their figures and faces, friendship, and muting or blocking them."""

from collections import Counter
from collections.abc import Iterable

from belote_hub.protocol import people as requests
from belote_hub.protocol.codes import parse_player
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.replies import FacesReply, FiguresReply, MetReply, PeopleReply
from belote_hub.protocol.social_shapes import Acquaintance
from belote_hub.server.community.guests import Guest, public_figures
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.records import PAGE_GAMES, prepare_to_read_results
from belote_hub.server.hub.session import Session

_GAMES_SEARCHED = 100
_MAX_MET = 50


def _unknown_player() -> Refusal:
    return Refusal(Code.UNKNOWN_PLAYER, "No player has that id: the profile may have been deleted")


def other_id(session: Session, typed: str) -> str:
    if (player := parse_player(typed)) is None:
        raise _unknown_player()
    if player == session.player:
        raise Refusal(Code.NOT_ALLOWED, "That player is you")
    return player


async def _require_player(hub: Context, player: str | None) -> Guest:
    if player is None or (guest := await hub.services.guests.find(player)) is None:
        raise _unknown_player()
    return guest


async def require_other(hub: Context, session: Session, typed: str) -> Guest:
    return await _require_player(hub, other_id(session, typed))


async def require_alike(hub: Context, player: str, partner: str) -> None:
    """For two who would be partners in quick play."""
    if len(await hub.services.guests.programs([player, partner])) == 1:
        raise Refusal(Code.NOT_ALLOWED, "Quick play never seats a program with a person")


async def people(hub: Context, session: Session, request: requests.People) -> PeopleReply:
    hub.services.limits.social_looks.spend(session.player)
    return await hub.friends.follow(session)


async def met(hub: Context, session: Session, request: requests.Met) -> MetReply:
    community = hub.services.community
    await prepare_to_read_results(hub, session)
    ids = await community.history.page(session.player, _GAMES_SEARCHED)
    hub.services.limits.lookups.spend(session.link.address, len(ids) // PAGE_GAMES)
    games: Counter[str] = Counter()
    last: dict[str, int] = {}
    for first in range(0, len(ids), PAGE_GAMES):
        for game in await community.results.find_many(ids[first : first + PAGE_GAMES]):
            for other in sorted(game.everybody - {session.player}):
                games[other] += 1
                last.setdefault(other, game.ended)
    found = (await community.guests.people(list(last)[:_MAX_MET])).items()
    return MetReply(
        [Acquaintance(p, who.name, games[p], last[p], program=who.program) for p, who in found]
    )


async def figures(hub: Context, session: Session, request: requests.Figures) -> FiguresReply:
    await prepare_to_read_results(hub, session)
    return public_figures(await _require_player(hub, parse_player(request.player)))


async def faces(hub: Context, session: Session, request: requests.Faces) -> FacesReply:
    hub.services.limits.social_looks.spend(session.player)
    players = set(filter(None, map(parse_player, request.players)))
    return FacesReply(await hub.services.guests.faces(players))


async def _subject(hub: Context, session: Session, typed: str, *, on: bool) -> str:
    """Somebody who has been deleted can still be taken off a list."""
    hub.services.limits.circle_changes.spend(session.player)
    return (await require_other(hub, session, typed)).player if on else other_id(session, typed)


async def _tell(hub: Context, session: Session, unheard: Iterable[str], *others: str) -> None:
    """Past the limit the player's other connections learn of it at their next `hello`."""
    session.unheard = tuple(unheard)
    hub.conversations.tell(session)
    changes, address = hub.services.limits.profile_changes, session.link.address
    if not changes.is_spent(address):
        changes.spend(address)
        await hub.profiles.announce(session.player)
    await hub.friends.announce([session.player, *others])


async def befriend(hub: Context, session: Session, request: requests.Befriend) -> None:
    other = await _subject(hub, session, request.player, on=request.on)
    services, player = hub.services, session.player
    circles = services.community.circles
    if not request.on:
        await circles.part(player, other)
    else:
        if other not in (await circles.of(player)).askers:
            await services.community.silences.require_none(player)
            services.limits.friend_requests.spend(player)
            services.limits.friend_requests_from_address.spend(session.link.address)
        await circles.befriend(player, other)
    await hub.friends.announce([player, other])


async def mute(hub: Context, session: Session, request: requests.Mute) -> None:
    other = await _subject(hub, session, request.player, on=request.on)
    circle = await hub.services.community.circles.mute(session.player, other, request.on)
    await _tell(hub, session, circle.unheard)


async def block(hub: Context, session: Session, request: requests.Block) -> None:
    other = await _subject(hub, session, request.player, on=request.on)
    circle = await hub.services.community.circles.block(session.player, other, request.on)
    await _tell(hub, session, circle.unheard, other)
