"""Quick play: a seat among those who wait for the same game, alone or with a friend.

For each set of options one key names the table that is filling. A set beside it has the tables
that fill more slowly: those whose people wait longer, and those that somebody could not join.
Programs have keys and tables of their own.
"""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from belote_hub.protocol import requests
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.frames import MatchedFrame
from belote_hub.protocol.replies import SeatReply
from belote_hub.rules.options import Options
from belote_hub.rules.shuffle import spelled
from belote_hub.server.hub.handlers.acquainting import require_alike, require_other
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.creating import options_for
from belote_hub.server.hub.handlers.entering import leaving_last_room, take_seat
from belote_hub.server.hub.handlers.inviting import drop_invitation, send_invitation
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.rooms.table_log import TableWriter
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.hub.social.people_facts import who_is_online
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table import programs, quick_play
from belote_hub.server.table.changes import Seating
from belote_hub.server.table.setup import PUBLIC_CLOCK, new_table
from belote_hub.server.table.state import Settings, Sitter, TableState
from belote_hub.server.table.stored_rules import StoredOptions

_MAX_TABLES_TRIED = 20


class _Party(NamedTuple):
    session: Session
    options: Options
    partner: Sitter | None
    of_programs: bool

    @property
    def sitters(self) -> list[Sitter]:
        return [Sitter(self.session.name, self.session.player), *filter(None, [self.partner])]

    @property
    def players(self) -> set[str]:
        return {sitter.player for sitter in self.sitters if sitter.player}

    def known_at(self, table: TableState) -> TableState:
        return programs.knowing(table, self.players if self.of_programs else ())

    def belongs_at(self, table: TableState) -> bool:
        return table.options == self.options and _is_for_programs(table) == self.of_programs

    def sits_at(self, table: TableState) -> bool:
        player = self.session.player
        if self.partner is not None and self.partner.player is not None:
            return quick_play.are_partners(table, player, self.partner.player)
        return table.held_seat(player) is not None


class _NewCompany(Exception):
    """Another hub has seated somebody since the blocks were looked up."""


def _is_for_programs(table: TableState) -> bool:
    return table.policy.only_for == "programs"


def _queue_key(options: Options, for_programs: bool) -> str:
    if for_programs:
        return f"quick-programs:{spelled(options)}"
    if options.rules == 1:
        return "quick:" + ":".join(map(str, options.to_dict().values()))
    return f"quick-{options.rules}:{spelled(options)}"


def _slow_tables(queue: str) -> str:
    return f"slow-{queue}"


async def _note_slow(services: Services, queue: str, code: str) -> None:
    life = services.timings.public_life
    await services.store.set_score(_slow_tables(queue), code, services.now(), ttl=life)


async def quick(hub: Context, session: Session, request: requests.Quick) -> None:
    options, player = options_for(session, request.options), session.player
    friend = None if request.partner is None else await require_other(hub, session, request.partner)
    partner = Sitter(friend.name, friend.player) if friend else None
    party = _Party(session, options, partner, bool(await hub.services.guests.programs([player])))
    async with leaving_last_room(hub, session), hub.matching:
        if hub.services.heartbeat.down:
            raise Unavailable("the store failed while this request waited")
        if (seated := await _own_seat(hub, party)) is None:
            hub.services.house.require_open()
            if friend is not None:
                await require_alike(hub, player, friend.player)
                await _require_invitation(hub.services, player, friend.player, options)
            seated = await _match(hub, party)
    if friend is not None:
        await send_invitation(hub, player, friend.player, seated.room, StoredOptions.of(options))
        await drop_invitation(hub, player, inviter=friend.player)
    session.send_result(request, MatchedFrame(seated.room, seated.seat, seated.claim))


async def _require_invitation(
    services: Services, player: str, friend: str, options: Options
) -> None:
    circle = await services.community.circles.of(player)
    offer = circle.invitation_from(friend, services.now())
    invited = offer is not None and (offer.room, offer.quick) == (None, StoredOptions.of(options))
    if not invited or not await who_is_online(services, [friend]):
        raise Refusal(Code.TOO_LATE, "That friend is not waiting to play this game with you")


async def _own_seat(hub: Context, party: _Party) -> SeatReply | None:
    """A repeat, on this connection or after a lost one, finds the seat that the first was given."""
    here = hub.rooms.of(party.session)
    for code in (here.code,) if here else party.session.known_rooms[:1]:
        with suppress(*CANNOT_SERVE):
            async with hub.rooms.visit(code) as (room, writer):
                table = room.table
                resumes = table.phase == "playing" and table.options == party.options
                waits = table.phase == "waiting" and party.belongs_at(table)
                if table.policy.queued and (resumes or waits) and party.sits_at(table):
                    return await take_seat(room, writer, party.session)
    return None


async def _match(hub: Context, party: _Party) -> SeatReply:
    services, store, wait = hub.services, hub.services.store, hub.services.timings.quick_wait
    options, queue = party.options, _queue_key(party.options, party.of_programs)
    for code, _ in await store.page(_slow_tables(queue), 0, _MAX_TABLES_TRIED):
        seated, filling = await _try_table(hub, party, code, slow=True)
        if seated:
            return seated
        if not filling:
            await store.remove_member(_slow_tables(queue), code)
    for _ in range(_MAX_TABLES_TRIED):
        if newest := await store.get(queue):
            seated, filling = await _try_table(hub, party, newest.decode())
            if seated:
                return seated
            if filling:
                await _note_slow(services, queue, newest.decode())
        services.limits.rooms.spend(party.session.link.address)
        table = new_table("quick", "", "", options, Settings("public", PUBLIC_CLOCK), sit=False)
        if party.of_programs:
            table = replace(table, policy_name="quick_programs")
        code = await hub.rooms.create(replace(table, starts_at=services.now() + int(1000 * wait)))
        first = await store.swap(queue, newest, code.encode(), ttl=wait)
        if first and (seated := (await _try_table(hub, party, code, new=True))[0]):
            return seated
    raise Unavailable("every quick-play table filled up first")


async def _try_table(
    hub: Context, party: _Party, code: str, *, new: bool = False, slow: bool = False
) -> tuple[SeatReply | None, bool]:
    """The seat, if the party got one; and whether the table is still waiting for people."""
    with suppress(*CANNOT_SERVE):
        async with hub.rooms.visit(code) as (room, writer):

            def is_open() -> bool:
                table = room.table
                abandoned = not new and (table.starts_at or 0) <= hub.services.now()
                has_room = len(table.people) < len(table.seats) or party.sits_at(table)
                same_game = party.belongs_at(table)
                return quick_play.is_filling(table) and same_game and has_room and not abandoned

            if slow and not room.presence.present(room.table):
                return None, is_open()  # Whoever waited there has gone, or is reloading the page.
            while is_open():
                with suppress(_NewCompany):
                    return await _sit(hub, party, room, writer), is_open()
    return None, False


async def _sit(hub: Context, party: _Party, room: Room, writer: TableWriter) -> SeatReply | None:
    company = set(room.table.people.values()) - party.players

    def require_same_company(table: TableState) -> None:
        if not set(table.people.values()) <= company | party.players:
            raise _NewCompany

    def seat_pair(table: TableState) -> Seating | None:
        require_same_company(table)
        if party.sits_at(table):
            return None
        return quick_play.seat_pair(party.known_at(table), *party.sitters)

    if len(company) + len(party.players) > len(room.table.seats):
        return None
    if await hub.services.community.circles.any_blocks(party.players, company):
        return None
    if party.partner is None:
        return await take_seat(room, writer, party.session, check=require_same_company)
    await writer.commit(seat_pair)
    return await take_seat(room, writer, party.session)


async def wait(hub: Context, session: Session, request: requests.Wait) -> None:
    room, services = hub.seated_room(session), hub.services
    services.limits.waits.spend(session.player)
    async with room.log.lock() as writer:
        await writer.commit(
            lambda table: quick_play.wait(table, session.player, request.on, services.timings)
        )
    if request.on:
        queue = _queue_key(room.table.options, _is_for_programs(room.table))
        await _note_slow(services, queue, room.code)
