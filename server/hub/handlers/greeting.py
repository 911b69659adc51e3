"""Requests that need no room: `hello`, `ping`, and finding one's way."""

import asyncio

import segno

from belote_hub.protocol import requests
from belote_hub.protocol.base import Frame
from belote_hub.protocol.names import clean_name
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.session import Session
from belote_hub.server.table.snapshot import listing


async def hello(hub: Context, session: Session, request: requests.Hello) -> Frame:
    services, name = hub.services, clean_name(request.name or "")
    token = session.token if request.token is None else request.token.strip()
    if request.token is None and not token:
        services.limits.guests.spend(session.link.address)
        guest, token = await services.guests.create(name)
        rooms = []
    else:
        guest = await services.guests.recognise(token, name)
        rooms = await services.lobby.rooms_of(guest.player)
    if session.room is not None and guest.player != session.player:
        session.room.audience.remove(session)
        session.forget_held()
    session.player, session.name, session.token = guest.player, guest.name, token
    session.nonces, session.known_rooms = request.nonces, tuple(rooms)
    return {
        "player": guest.player,
        "token": token,
        "name": guest.name,
        "rooms": rooms,
        "now": services.now(),
        "public_url": services.config.public_url,
        "network_url": services.network_url if session.link.local else None,
    }


async def ping(hub: Context, session: Session, request: requests.Ping) -> Frame:
    return {"now": hub.services.now()}


async def list_rooms(hub: Context, session: Session, request: requests.ListRooms) -> Frame:
    return {"rooms": await hub.services.lobby.listings()}


async def peek(hub: Context, session: Session, request: requests.Peek) -> Frame:
    async with hub.visit(session, request.room) as room:
        return {"listing": listing(room.table, room.presence)}


async def qr(hub: Context, session: Session, request: requests.Qr) -> Frame:
    hub.services.limits.qr_codes.spend(session.link.address)
    # Choosing among the eight masks is most of the work, and any of them scans.
    code = await asyncio.to_thread(segno.make_qr, request.text, encoding="utf-8", mask=2)
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}
