"""Requests that need no room: `hello`, `ping`, and finding one's way."""

import asyncio

import segno

from belote_hub.protocol import requests
from belote_hub.protocol.names import clean_name
from belote_hub.protocol.replies import HelloReply, ListReply, PeekReply, PingReply, QrReply
from belote_hub.rules.options import LATEST_RULES
from belote_hub.server.community.circles import Circle
from belote_hub.server.community.guests import Guest, ProgramMark, plain_name
from belote_hub.server.hub.admission import address_of, require_passphrase, require_unbanned
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.crowding import require_place, require_place_for_newcomer
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.store.futures import together
from belote_hub.server.table.seating import require_unclosed
from belote_hub.server.table.snapshot import room_listing


async def _new_guest(
    services: Services, session: Session, name: str, device: str, request: requests.Hello
) -> tuple[Guest, str]:
    await require_unbanned(services, session, None, None)
    await require_passphrase(services, session, request.passphrase)
    services.limits.guests.spend(session.link.address)
    mark = ProgramMark(services.now(), announced=True) if request.program else None
    guest, token = await services.guests.create(
        "" if services.house.words.forbids(name) else name, device, mark
    )
    await services.community.arrivals.note_new(guest.player, address_of(services, session))
    return guest, token


async def _welcome_back(services: Services, session: Session, guest: Guest, name: str) -> Guest:
    """The guest takes `name`, unless muted. A forbidden name, new or old, becomes a guest's."""
    player, arrivals = guest.player, services.community.arrivals
    arrival = await arrivals.of(player)
    await require_unbanned(services, session, player, arrival)
    await arrivals.note(player, address_of(services, session), arrival)
    wanted = plain_name(player) if services.house.words.forbids(name or guest.name) else name
    if wanted in ("", guest.name) or guest.hidden is not None:
        return guest
    if wanted != plain_name(player) and await services.community.silences.of(player):
        return guest
    guest = await services.guests.rename(player, wanted)
    # Past the limit the new name holds all the same, and each device learns it at its `hello`.
    changes = services.limits.profile_changes
    if not changes.is_spent(session.link.address):
        changes.spend(session.link.address)
        await services.community.notices.post(player)
    return guest


async def _as_program(hub: Context, guest: Guest) -> Guest:
    """Mark a guest who has a past. If a hub dies halfway, the guest's next `hello` finishes."""
    if guest.program and guest.program.announced:
        return guest
    services, player = hub.services, guest.player
    await services.guests.mark_program(player, services.now(), announced=False)
    await hub.profiles.announce(player)
    await services.community.boards.erase(player)
    return await services.guests.mark_program(player, services.now(), announced=True)


async def hello(hub: Context, session: Session, request: requests.Hello) -> HelloReply:
    services, name = hub.services, clean_name(request.name or "")
    device = clean_name(request.device or "")
    token = session.token if request.token is None else request.token.strip()
    if request.token is None and not token:
        await require_place_for_newcomer(hub, session, request.contest)
        guest, token = await _new_guest(services, session, name, device, request)
        rooms, recovery, circle = [], None, Circle()
    else:
        guest, keyring = await services.guests.recognise(token, device)
        guest = await _welcome_back(services, session, guest, name)
        if request.program or guest.program:
            guest = await _as_program(hub, guest)
        recovery = keyring.recovery(services.now())
        rooms, circle = await together(
            services.lobby.rooms_of(guest.player, max(session.rules, request.rules)),
            services.community.circles.of(guest.player),
        )
    await require_place(hub, session, guest.player, rooms, request.contest)
    if guest.player != session.player:
        hub.step_out(session)
    session.sign_in(guest.player, guest.name, token, rooms)
    session.unheard = circle.unheard
    session.describe(device, nonces=request.nonces, updates=request.updates, rules=request.rules)
    if (room := hub.rooms.of(session)) is not None:
        room.keeper.note_rules(session, session.rules)
    if (notice := services.house.notice).text or notice.maintenance:
        session.tell_notice(notice)
    return HelloReply(
        player=guest.player,
        token=token,
        name=guest.name,
        rooms=rooms,
        now=services.now(),
        public_url=services.config.public_url,
        network_url=services.network_url if session.link.local else None,
        recovery=recovery,
        rules=LATEST_RULES,
        program=guest.program_field,
    )


async def ping(hub: Context, session: Session, request: requests.Ping) -> PingReply:
    return PingReply(hub.services.now())


async def list_rooms(hub: Context, session: Session, request: requests.ListRooms) -> ListReply:
    return ListReply(await hub.services.lobby.listings(session.rules))


async def peek(hub: Context, session: Session, request: requests.Peek) -> PeekReply:
    async with hub.visit(session, request.room) as (room, _):
        require_unclosed(room.table)
        return PeekReply(room_listing(room.table, room.presence))


async def qr(hub: Context, session: Session, request: requests.Qr) -> QrReply:
    hub.services.limits.qr_codes.spend(session.link.address)
    # Choosing among the eight masks is most of the work, and any of them scans.
    code = await asyncio.to_thread(segno.make_qr, request.text, encoding="utf-8", mask=2)
    return QrReply(["".join(map(str, row)) for row in code.matrix])
