"""A player's own profile: seeing it, carrying it to another device, and deleting it."""

from belote_hub.protocol import community as requests
from belote_hub.protocol.replies import ProfileReply, RedeemReply, TransferReply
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


async def transfer(hub: Context, session: Session, request: requests.Transfer) -> TransferReply:
    hub.services.limits.transfers.spend(session.link.address)
    code, expires = await hub.services.community.transfers.offer(session.player)
    return TransferReply(code, expires)


async def redeem(hub: Context, session: Session, request: requests.Redeem) -> RedeemReply:
    hub.services.limits.transfers.spend(session.link.address)
    guest, token = await hub.services.community.transfers.redeem(request.code, session.token)
    return RedeemReply(guest.player, guest.name, token)


async def delete_profile(hub: Context, session: Session, request: requests.DeleteProfile) -> None:
    services, player, token = hub.services, session.player, session.token
    here = [room.code] if (room := hub.rooms.of(session)) else []
    hub.rooms.remove(session)
    # Sign out first. Deleting closes the player's connections, and this one has yet to reply.
    name, rooms = session.name, session.known_rooms
    session.sign_out()
    try:
        await services.community.eraser.delete(player, token)
        await rename_at_tables(services, hub.rooms, player, None, here)
    except BaseException:
        session.sign_in(player, name, token, rooms)
        raise
