"""New rooms: for friends, for one person, and for quick play."""

from contextlib import suppress

from msgspec.structs import replace

from belote_hub.protocol import requests
from belote_hub.protocol.frames import MatchedFrame
from belote_hub.protocol.replies import SeatReply
from belote_hub.rules.options import Options
from belote_hub.rules.shuffle import spelled
from belote_hub.server.hub import randomness
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.entering import leaving_last_room, start_watching, take_seat
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.session import Session
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table import starting
from belote_hub.server.table.compatibility import require_rules
from belote_hub.server.table.policy import TableKind
from belote_hub.server.table.presence import NOBODY
from belote_hub.server.table.setup import PUBLIC_CLOCK, new_table, patch_options, patch_settings
from belote_hub.server.table.state import Settings, TableState

_MAX_TABLES_TRIED = 20


def _options(session: Session, patch: requests.OptionsPatch | None) -> Options:
    options = patch_options(Options(), patch)
    require_rules(options.rules, session.rules)
    return options


def _table(
    kind: TableKind, session: Session, request: requests.Create | requests.Solo
) -> TableState:
    options = _options(session, request.options)
    settings = patch_settings(Settings(), request.settings)
    sit = isinstance(request, requests.Solo) or request.sit
    return new_table(kind, session.player, session.name, options, settings, sit=sit)


async def create(hub: Context, session: Session, request: requests.Create) -> SeatReply:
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
    code = await hub.rooms.create(table, key)
    async with leaving_last_room(hub, session), hub.rooms.visit(code) as (room, writer):
        return await take_seat(room, writer, session)


async def quick(hub: Context, session: Session, request: requests.Quick) -> None:
    options = _options(session, request.options)
    async with leaving_last_room(hub, session), hub.matching:
        if hub.services.heartbeat.down:
            raise Unavailable("the store failed while this request waited")
        seated = await _match(hub, session, options)
    session.send_result(request, MatchedFrame(seated.room, seated.seat, seated.claim))


def _queue_key(options: Options) -> str:
    if options.rules == 1:
        return "quick:" + ":".join(map(str, options.to_dict().values()))
    return f"quick-{options.rules}:{spelled(options)}"


async def _match(hub: Context, session: Session, options: Options) -> SeatReply:
    """Seat the player at a quick table. One key for each set of options names the one filling."""
    services, store, wait = hub.services, hub.services.store, hub.services.timings.quick_wait
    queue = _queue_key(options)
    # A repeat, on this connection or after a lost one, finds the seat that the first was given.
    here = hub.rooms.of(session)
    held = (here.code,) if here else session.known_rooms[:1]
    for code in held:
        if seated := await _try_table(hub, session, code, options, only_own_seat=True):
            return seated
    for _ in range(_MAX_TABLES_TRIED):
        filling = await store.get(queue)
        if filling and (seated := await _try_table(hub, session, filling.decode(), options)):
            return seated
        services.limits.rooms.spend(session.link.address)
        table = new_table("quick", "", "", options, Settings("public", PUBLIC_CLOCK), sit=False)
        code = await hub.rooms.create(replace(table, starts_at=services.now() + int(1000 * wait)))
        first = await store.swap(queue, filling, code.encode(), ttl=wait)
        if first and (seated := await _try_table(hub, session, code, options)):
            return seated
    raise Unavailable("every quick-play table filled up first")


async def _try_table(
    hub: Context, session: Session, code: str, options: Options, *, only_own_seat: bool = False
) -> SeatReply | None:
    with suppress(*CANNOT_SERVE):
        async with hub.rooms.visit(code) as (room, writer):
            table = room.table
            own = table.held_seat(session.player) is not None and table.phase != "over"
            filling = table.starts_at is not None and not only_own_seat
            if table.policy.queued and table.options == options and (own or filling):
                return await take_seat(room, writer, session)
    return None
