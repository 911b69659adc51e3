"""New rooms: for friends, and for one person."""

from belote_hub.protocol import requests
from belote_hub.protocol.replies import SeatReply
from belote_hub.rules.options import Options
from belote_hub.server.hub import randomness
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.entering import leaving_last_room, start_watching, take_seat
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.session import Session
from belote_hub.server.table import programs, starting
from belote_hub.server.table.compatibility import require_rules
from belote_hub.server.table.policy import TableKind
from belote_hub.server.table.presence import NOBODY
from belote_hub.server.table.setup import new_table, patch_options, patch_settings
from belote_hub.server.table.state import Settings, TableState


def options_for(session: Session, patch: requests.OptionsPatch | None) -> Options:
    options = patch_options(Options(), patch)
    require_rules(options.rules, session.rules)
    return options


def _table(
    kind: TableKind, session: Session, request: requests.Create | requests.Solo
) -> TableState:
    options = options_for(session, request.options)
    settings = patch_settings(Settings(), request.settings)
    sit = isinstance(request, requests.Solo) or request.sit
    return new_table(kind, session.player, session.name, options, settings, sit=sit)


async def create(hub: Context, session: Session, request: requests.Create) -> SeatReply:
    hub.services.house.require_open()
    table = _table("friends", session, request)
    hub.services.limits.rooms.spend(session.link.address)
    code = await hub.rooms.create(table, request.key)
    async with leaving_last_room(hub, session), hub.rooms.visit(code) as (room, writer):
        if request.sit:
            return await take_seat(room, writer, session)
        await start_watching(room, writer, session)
        return SeatReply(code, None, None)


async def solo(hub: Context, session: Session, request: requests.Solo) -> SeatReply:
    services, table = hub.services, _table("solo", session, request)
    me = frozenset([session.player])
    table = programs.knowing(table, await services.guests.programs(me))
    presence = NOBODY._replace(
        online=me,
        offering=me if session.nonces else frozenset(),
        addresses={session.player: session.link.address},
    )
    started = starting.start(
        table, table.settings, randomness.new_randomness(), presence, services.now()
    )
    services.limits.rooms.spend(session.link.address)
    started = games.within_capacity(services, started, presence)
    return await enter_started(hub, session, started.apply(table, services.now()), request.key)


async def enter_started(
    hub: Context, session: Session, table: TableState, key: str | None
) -> SeatReply:
    """Store a table whose game has already begun, in one entry, and take its seat."""
    hub.services.house.require_open()
    code = await hub.rooms.create(table, key)
    async with leaving_last_room(hub, session), hub.rooms.visit(code) as (room, writer):
        return await take_seat(room, writer, session)
