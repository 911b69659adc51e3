"""Requests that need no room: `hello`, `ping`, and finding one's way."""

import asyncio

import segno

from belote_hub.protocol import requests
from belote_hub.protocol.names import clean_name
from belote_hub.protocol.replies import HelloReply, ListReply, PeekReply, PingReply, QrReply
from belote_hub.rules.options import LATEST_RULES
from belote_hub.server.community.circles import Circle
from belote_hub.server.community.stored import together
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.session import Session
from belote_hub.server.table.snapshot import room_listing


async def hello(hub: Context, session: Session, request: requests.Hello) -> HelloReply:
    services, name = hub.services, clean_name(request.name or "")
    device, address = clean_name(request.device or ""), session.link.address
    token = session.token if request.token is None else request.token.strip()
    if request.token is None and not token:
        services.limits.guests.spend(address)
        guest, token = await services.guests.create(name, device)
        rooms, recovery, circle = [], None, Circle()
    else:
        guest, keyring, renamed = await services.guests.recognise(token, name, device)
        recovery = keyring.recovery(services.now())
        # Past the limit the new name holds all the same, and each device learns it at its `hello`.
        if renamed and not services.limits.profile_changes.is_spent(address):
            services.limits.profile_changes.spend(address)
            await services.community.notices.post(guest.player)
        rooms, circle = await together(
            services.lobby.rooms_of(guest.player, max(session.rules, request.rules)),
            services.community.circles.of(guest.player),
        )
    if guest.player != session.player:
        hub.step_out(session)
    session.sign_in(guest.player, guest.name, token, rooms)
    session.unheard = circle.unheard
    session.describe(device, nonces=request.nonces, updates=request.updates, rules=request.rules)
    if (room := hub.rooms.of(session)) is not None:
        room.keeper.note_rules(session, session.rules)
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
    )


async def ping(hub: Context, session: Session, request: requests.Ping) -> PingReply:
    return PingReply(hub.services.now())


async def list_rooms(hub: Context, session: Session, request: requests.ListRooms) -> ListReply:
    return ListReply(await hub.services.lobby.listings(session.rules))


async def peek(hub: Context, session: Session, request: requests.Peek) -> PeekReply:
    async with hub.visit(session, request.room) as (room, _):
        return PeekReply(room_listing(room.table, room.presence))


async def qr(hub: Context, session: Session, request: requests.Qr) -> QrReply:
    hub.services.limits.qr_codes.spend(session.link.address)
    # Choosing among the eight masks is most of the work, and any of them scans.
    code = await asyncio.to_thread(segno.make_qr, request.text, encoding="utf-8", mask=2)
    return QrReply(["".join(map(str, row)) for row in code.matrix])
