"""A player's own profile: seeing it, renaming it and deleting it."""

from belote_hub.protocol import community as requests
from belote_hub.protocol.names import clean_name
from belote_hub.protocol.replies import ProfileReply, RenameReply
from belote_hub.server.community.calendar import KEPT_DAYS
from belote_hub.server.community.stored import together
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.records import PAGE_GAMES, prepare_to_read_results, summaries
from belote_hub.server.hub.renaming import rename_at_tables
from belote_hub.server.hub.session import Session


async def profile(hub: Context, session: Session, request: requests.Profile) -> ProfileReply:
    services, player = hub.services, session.player
    await prepare_to_read_results(hub, session)
    guest, latest = await together(
        services.guests.require(player), services.community.history.page(player, PAGE_GAMES)
    )
    career, games = guest.career, await services.results.find_many(latest)
    return ProfileReply(
        player=player,
        name=guest.name,
        name_hidden=guest.hidden is not None,
        played=career.played,
        won=career.won,
        ranked_wins=career.wins.count,
        taken=career.taken,
        made=career.made,
        capots=career.capots,
        streak=career.streak(services.now()),
        best_streak=career.best_streak,
        rating=career.rating.shown if career.ratings else None,
        ratings=career.ratings,
        games=await summaries(services, games, player),
        kept_days=KEPT_DAYS,
    )


async def rename(hub: Context, session: Session, request: requests.Rename) -> RenameReply:
    hub.services.limits.profile_changes.spend(session.link.address)
    guest = await hub.services.guests.rename(session.player, clean_name(request.name))
    await hub.profiles.announce(guest.player)
    return RenameReply(guest.name)


async def delete_profile(hub: Context, session: Session, request: requests.DeleteProfile) -> None:
    services, player, token = hub.services, session.player, session.token
    await services.community.tokens.holder(token)  # It may have just been signed out.
    here = [room.code] if (room := hub.rooms.of(session)) else []
    with hub.signing_out(session):
        await services.community.eraser.delete(player, token)
        await rename_at_tables(services, hub.rooms, player, None, here)
