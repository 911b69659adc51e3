"""What the host does."""

from collections.abc import Callable
from functools import partial

from belote_hub.protocol import requests
from belote_hub.protocol.replies import BansReply
from belote_hub.protocol.seating import Bans, Draw, Place, Unban, Unseat
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.randomness import new_lot
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.session import Session
from belote_hub.server.table import partners, programs, seating, setup
from belote_hub.server.table.changes import Change, Configured, Started
from belote_hub.server.table.compatibility import require_known_to_players, require_rules
from belote_hub.server.table.host import require_host
from belote_hub.server.table.state import TableState


async def _commit(
    hub: Context, session: Session, decide: Callable[[TableState, str], Change | None]
) -> None:
    """Store what `decide(table, host)` says."""
    async with hub.hosted_room(session).log.lock() as writer:
        await writer.commit(lambda table: decide(table, session.player))


async def configure(hub: Context, session: Session, request: requests.Configure) -> None:
    def decide(table: TableState, host: str) -> Configured | None:
        if (configured := setup.configure(table, host, request)) is not None:
            options = configured.options.for_rules()
            require_rules(options.rules, session.rules)
            require_known_to_players(table, options, hub.hosted_room(session).presence)
        return configured

    await _commit(hub, session, decide)


async def start(hub: Context, session: Session, request: requests.Start) -> None:
    services, patch = hub.services, requests.SettingsPatch(bots=request.bots)

    def decide(table: TableState) -> Started | None:
        require_host(table, session.player)
        # A game is on, or was when this request came. Either way this is a repeat.
        if table.match is not None and not table.match.settled:
            return None
        services.house.require_open()
        programs.require_seen(table, session.player, request.terms)
        settings = setup.patch_settings(table.settings, patch)
        started = games.start(services, table, settings, room.presence, session.player)
        if not started.match.solo:
            games.require_free_bots(services, started.match)
        return games.within_capacity(services, started, room.presence)

    async with hub.rooms.visit(hub.hosted_room(session).code) as (room, writer):
        await games.settle(services, writer)
        await writer.commit(decide)


async def remove(hub: Context, session: Session, request: requests.Remove) -> None:
    await _commit(hub, session, partial(seating.unseat, player=request.player, ban=True))


async def unseat(hub: Context, session: Session, request: Unseat) -> None:
    await _commit(hub, session, partial(seating.unseat, player=request.player, ban=False))


async def unban(hub: Context, session: Session, request: Unban) -> None:
    await _commit(hub, session, partial(seating.unban, player=request.player))


async def bans(hub: Context, session: Session, request: Bans) -> BansReply:
    async with hub.rooms.visit(hub.hosted_room(session).code) as (room, _):
        require_host(room.table, session.player)
        banned = room.table.banned
    return BansReply(list((await hub.services.guests.people(banned)).values()))


async def place(hub: Context, session: Session, request: Place) -> None:
    await _commit(hub, session, partial(partners.place, player=request.player, seat=request.seat))


async def draw(hub: Context, session: Session, request: Draw) -> None:
    await _commit(hub, session, partial(partners.draw, terms=request.terms, lot=new_lot()))
