"""Coming into a room, and going out of it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from belote_hub.protocol import requests
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.replies import RoomReply, SeatReply
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.marking import look_up_program
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.rooms.table_log import TableWriter
from belote_hub.server.hub.session import Session
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table import fixtures, programs, seating
from belote_hub.server.table.changes import Seating
from belote_hub.server.table.compatibility import require_rules
from belote_hub.server.table.state import TableState


@asynccontextmanager
async def leaving_last_room(hub: Context, session: Session) -> AsyncIterator[None]:
    """Entering a room leaves the one before, but only once the entering has worked."""
    before = hub.rooms.of(session)
    watching = before is not None and session in before.audience.spectators
    yield
    if before is not None and hub.rooms.of(session) is not before and not session.closed:
        # If this fails the old seat shows as offline, which is also true.
        with suppress(Unavailable, *CANNOT_SERVE):
            async with hub.rooms.visit(before.code) as (room, writer):
                await _give_up_place(room, writer, session.player, watching=watching)


def _replaced() -> Refusal:
    return Refusal(Code.REPLACED, "This seat has been taken up on another connection")


async def take_seat(
    room: Room,
    writer: TableWriter,
    session: Session,
    request: requests.Join | None = None,
    check: Callable[[TableState], None] = lambda table: None,
) -> SeatReply:
    """Without a `request` the player takes their own seat, or the first that is free.

    `check` is given the table as it is when the seat is taken, and may raise.
    """
    player, keeper, wish = session.player, room.keeper, request or requests.Join(room.code)
    reconnecting = wish.returning or wish.resume is not None
    arrival = seating.Arrival(wish.seat, wish.terms, reconnecting)
    # With the code in it, one address has another hash in each room.
    address = room.services.store_secret.keyed_hash(f"address {room.code}", session.link.address)
    marked = await look_up_program(room.services, writer, player)

    def check_claim() -> None:
        if session.closed:
            raise Refusal(Code.UNAVAILABLE, "This connection is closing")
        _check_return(room, player, wish)

    def decide(table: TableState) -> Seating | None:
        require_rules(table.rules, session.rules)
        _check_return(room, player, wish)
        check(table)
        return seating.sit(programs.knowing(table, marked), player, session.name, arrival)

    # A refusal must change nothing, so judge first. Then claim the seat before sitting in it, so
    # that nobody sees a newcomer sit down offline.
    decide(room.table)
    room.note_address(session)
    claim = await keeper.claim(
        writer,
        session,
        resume=wish.resume,
        nonces=session.nonces,
        address=address,
        rules=session.rules,
        check=check_claim,
    )
    if room.table.fixture is not None:
        await writer.commit(lambda table: fixtures.arrive(table, player))
    await writer.commit(decide)
    if room.table.policy.counts:
        await room.services.lobby.remember_seat(player, room.code, room.table.rules)
    if (latest := keeper.note.claims.get(player)) != claim:
        if latest is not None and latest.outranks(claim):
            raise _replaced()
        raise Refusal(Code.UNAVAILABLE, "The store lost this seat's claim: try again")
    room.add_player(session)
    return SeatReply(room.code, room.table.seat_of(player), claim.number)


def _check_return(room: Room, player: str, request: requests.Join) -> None:
    """A reconnect gives way to a newer connection, and to whoever was given the last seat."""
    claim, table, resume = room.keeper.note.claims.get(player), room.table, request.resume
    if request.returning and table.held_seat(player) is None:
        seating.require_welcome(table, player)
        raise Refusal(Code.NOT_SEATED, "You hold no seat at this table")
    given_away = table.seat_of(player) is None and not seating.free_seats(table)
    if resume is not None and given_away:
        raise Refusal(Code.REPLACED, "Your seat has been given to somebody else")
    if resume is not None and claim and claim.number > resume:
        raise _replaced()


async def require_unblocked(room: Room, player: str) -> None:
    """Quick play keeps two apart if either has blocked the other. A public table's host decides."""
    table, circles = room.table, room.services.community.circles
    if not table.policy.listed or table.seat_of(player) is not None:
        return
    if table.host is None:
        company = {*table.people.values(), *(each.player for each in table.queue)}
        blocked = await circles.any_blocks({player}, company)
    else:
        blocked = player in (await circles.of_many([table.host]))[table.host].blocked
    if blocked:
        raise Refusal(Code.ROOM_FULL, "This table has no seat for you")


async def start_watching(room: Room, writer: TableWriter, session: Session) -> None:
    player, audience = session.player, room.audience
    seated = session in audience.players
    # The note's count lags behind this hub's own arrivals, so ours are counted afresh.
    noted = room.keeper.note.spectators.get(room.services.heartbeat.hub_id)
    here = len(audience.spectators) - (session in audience.spectators)
    others = room.presence.spectators - (noted.count if noted else 0) + here
    await writer.commit(lambda table: seating.watch(table, player, others, giving_up_seat=seated))
    require_rules(room.table.rules, session.rules)
    room.add_spectator(session)
    if room.table.host == player:
        room.note_address(session)
        await room.keeper.update(writer)
        await room.services.lobby.remember_hosting(player, room.code)


async def join(hub: Context, session: Session, request: requests.Join) -> SeatReply:
    async with leaving_last_room(hub, session), hub.visit(session, request.room) as (room, writer):
        await games.check_day(hub.services, writer)
        await require_unblocked(room, session.player)
        return await take_seat(room, writer, session, request)


async def watch(hub: Context, session: Session, request: requests.Watch) -> RoomReply:
    async with leaving_last_room(hub, session), hub.visit(session, request.room) as (room, writer):
        await start_watching(room, writer, session)
        return RoomReply(room.code)


async def leave(hub: Context, session: Session, request: requests.Leave) -> None:
    typed, here = request.room, hub.rooms.of(session)
    if typed is None and here is not None:
        typed = here.code
    if typed is None:
        return
    try:
        async with hub.visit(session, typed) as (room, writer):
            inside, watching = hub.rooms.of(session) is room, session in room.audience.spectators
            await _give_up_place(room, writer, session.player, watching=watching)
            if inside:
                hub.rooms.remove(session)
    except Refusal as refusal:
        if refusal.code is not Code.UNKNOWN_ROOM:
            raise


async def _give_up_place(room: Room, writer: TableWriter, player: str, *, watching: bool) -> None:
    # Somebody who watches their own table from a second connection keeps their seat.
    if watching and room.table.held_seat(player) is not None:
        return
    await writer.commit(lambda table: seating.leave(table, player, room.presence))
