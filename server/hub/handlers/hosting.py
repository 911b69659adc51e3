"""What the host does."""

from belote_hub.protocol import requests
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.session import Session
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.table import absence, seating, setup
from belote_hub.server.table.changes import Started
from belote_hub.server.table.state import TableState


async def configure(hub: Context, session: Session, request: requests.Configure) -> None:
    async with hub.hosted_room(session).log.lock() as writer:
        await writer.commit(lambda table: setup.configure(table, session.player, request))


async def start(hub: Context, session: Session, request: requests.Start) -> None:
    services, patch = hub.services, requests.SettingsPatch(bots=request.bots)

    def decide(table: TableState) -> Started | None:
        setup.require_host(table, session.player)
        # A game is on, or was when this request came. Either way this is a repeat.
        if table.match is not None and not table.match.settled:
            return None
        settings = setup.patch_settings(table.settings, patch)
        started = games.start(services, table, settings, room.presence)
        games.require_free_bots(services, started.match)
        return started

    async with hub.rooms.visit(hub.hosted_room(session).code) as (room, writer):
        await games.settle(services, writer)
        await writer.commit(decide)


async def remove(hub: Context, session: Session, request: requests.Remove) -> None:
    async with hub.hosted_room(session).log.lock() as writer:
        await writer.commit(lambda table: seating.remove(table, session.player, request.player))


async def admit(hub: Context, session: Session, request: requests.Admit) -> None:
    room, host, player = hub.hosted_room(session), session.player, request.player
    away_before = monotonic() - int(1000 * hub.services.timings.offline_grace)
    async with room.log.lock() as writer:
        await writer.commit(
            lambda table: absence.admit(
                table, host, player, request.accept, room.presence, away_before
            )
        )
        if room.table.seat_of(player) is not None:
            await hub.services.lobby.remember_seat(player, room.code)
