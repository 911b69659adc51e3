"""A player's own profile: seeing it, changing it and deleting it."""

from msgspec.structs import asdict

from belote_hub.protocol import community as requests
from belote_hub.protocol.events import FaceEvent
from belote_hub.protocol.names import clean_name
from belote_hub.protocol.people import ChooseFace
from belote_hub.protocol.replies import ProfileReply, RenameReply
from belote_hub.server.community.calendar import KEPT_DAYS
from belote_hub.server.community.finished import Finished
from belote_hub.server.community.guests import public_figures
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.records import PAGE_GAMES, prepare_to_read_results, summaries
from belote_hub.server.hub.renaming import rename_at_tables
from belote_hub.server.hub.session import Session
from belote_hub.server.store.futures import together

_MAX_PAGES = 5


async def _latest_games(hub: Context, session: Session) -> list[Finished]:
    """Those whose rules the client knows, from among the latest hundred."""
    community, games, after = hub.services.community, [], None
    for _ in range(_MAX_PAGES):
        ids = await community.history.page(session.player, PAGE_GAMES, after)
        found = await community.results.find_many(ids)
        known = [game for game in found if game.rules <= session.rules]
        games += known
        if len(ids) < PAGE_GAMES or len(games) >= PAGE_GAMES or len(known) == len(found):
            break
        after = ids[-1]
    return games[:PAGE_GAMES]


async def profile(hub: Context, session: Session, request: requests.Profile) -> ProfileReply:
    services, player = hub.services, session.player
    await prepare_to_read_results(hub, session)
    guest, games = await together(services.guests.require(player), _latest_games(hub, session))
    career = guest.career
    return ProfileReply(
        **asdict(public_figures(guest)),
        name_hidden=guest.hidden is not None,
        streak=career.streak(services.now()),
        ratings=career.ratings,
        ratings_coinche=career.ratings_coinche,
        games=await summaries(services, games, player),
        kept_days=KEPT_DAYS,
    )


async def rename(hub: Context, session: Session, request: requests.Rename) -> RenameReply:
    hub.services.limits.profile_changes.spend(session.link.address)
    hub.services.house.require_decent(name := clean_name(request.name))
    if name:
        await hub.services.community.silences.require_none(session.player)
    guest = await hub.services.guests.rename(session.player, name)
    await hub.profiles.announce(guest.player)
    return RenameReply(guest.name)


async def choose_face(hub: Context, session: Session, request: ChooseFace) -> None:
    hub.services.limits.circle_changes.spend(session.player)
    await hub.services.guests.choose_face(session.player, request.face)
    room = hub.rooms.of(session)
    if room is not None and session in room.audience.players:
        await room.announce(FaceEvent(session.player, request.face))


async def delete_profile(hub: Context, session: Session, request: requests.DeleteProfile) -> None:
    services, player, token = hub.services, session.player, session.token
    await services.community.tokens.holder(token)  # It may have just been signed out.
    here = [room.code] if (room := hub.rooms.of(session)) else []
    with hub.signing_out(session):
        await services.community.eraser.delete(player, token)
        await rename_at_tables(services, hub.rooms, player, None, here)
        await hub.halls.rename(player, None)
