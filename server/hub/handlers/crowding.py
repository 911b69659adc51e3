"""Who may stay when they say `hello` from an address that has reached its limit of connections."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from belote_hub.protocol.errors import Close, Code, Refusal
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.session import Session
from belote_hub.server.live.log import CANNOT_SERVE

_LOOKED_AT = 5
"""How many of a player's latest rooms, and of their contests."""
_CROWDED = "Too many connections from this address"


async def require_place_for_newcomer(hub: Context, session: Session, contest: str | None) -> None:
    """Before a guest is made, so that one who is turned away costs the address nothing."""
    crowds = hub.services.crowds
    if not crowds.settle(session.link) and not await _is_contest(hub, session, contest):
        _turn_away(session)


async def require_place(
    hub: Context, session: Session, player: str, rooms: Sequence[str], contest: str | None
) -> None:
    crowds = hub.services.crowds
    if crowds.settle(session.link):
        return
    expected = (
        await _sits_with_others(hub, player, rooms)
        or await _is_contest(hub, session, contest)
        or await _is_in_a_contest(hub, player)
    )
    if not expected or session.closed or not crowds.make_extra(session.link, player):
        _turn_away(session)


def _turn_away(session: Session) -> NoReturn:
    """The connection is closed once it has its reply, to make way for the next at the door."""
    session.close()
    asyncio.get_running_loop().call_soon(session.link.close, Close.CROWDED, _CROWDED)
    raise Refusal(Code.RATE_LIMITED, _CROWDED)


async def _sits_with_others(hub: Context, player: str, rooms: Sequence[str]) -> bool:
    for code in rooms[:_LOOKED_AT]:
        with suppress(*CANNOT_SERVE):
            async with hub.rooms.visit(code) as (room, _):
                table = room.table
                if table.held_seat(player) is not None and len(table.people) > 1:
                    return True
    return False


async def _is_contest(hub: Context, session: Session, typed: str | None) -> bool:
    if typed is not None:
        with suppress(*CANNOT_SERVE):
            async with hub.find_contest(session, typed):
                return True
    return False


async def _is_in_a_contest(hub: Context, player: str) -> bool:
    for code in (await hub.halls.directory.of(player))[:_LOOKED_AT]:
        with suppress(*CANNOT_SERVE):
            async with hub.halls.visit(code) as hall:
                if player in hall.contest.names and hall.contest.ended is None:
                    return True
    return False
