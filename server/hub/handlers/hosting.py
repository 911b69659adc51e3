"""What the host does."""

from belote_hub.protocol import requests
from belote_hub.server.hub import duties
from belote_hub.server.hub.handlers.context import Context, hosted_room
from belote_hub.server.hub.session import Session
from belote_hub.server.table import absence, seating, setup
from belote_hub.server.table.changes import Started
from belote_hub.server.table.state import TableState


async def configure(hub: Context, session: Session, request: requests.Configure) -> None:
    room = hosted_room(session)
    async with room:
        await room.commit(lambda table: setup.configure(table, session.player, request))


async def start(hub: Context, session: Session, request: requests.Start) -> None:
    room = hosted_room(session)

    def decide(table: TableState) -> Started | None:
        setup.require_host(table, session.player)
        # A game that another hub has just ended was still on when this request came.
        if table.match is not None and not table.match.settled:
            return None
        patch = requests.SettingsPatch(bots=request.bots)
        change = duties.start_game(room, setup.patch_settings(table.settings, patch))
        duties.require_time_for(change.match, hub.services)
        return change

    async with room:
        await room.refresh()
        await duties.settle(room)
        await room.commit(decide, fresh=True)


async def remove(hub: Context, session: Session, request: requests.Remove) -> None:
    room = hosted_room(session)
    async with room:
        await room.commit(lambda table: seating.remove(table, session.player, request.player))


async def admit(hub: Context, session: Session, request: requests.Admit) -> None:
    room, host, player = hosted_room(session), session.player, request.player
    away_before = hub.services.now() - int(1000 * hub.services.timings.offline_grace)
    async with room:
        await room.commit(
            lambda table: absence.admit(
                table, host, player, request.accept, room.presence, away_before
            )
        )
        if room.table.seat_of(player) is not None:
            await hub.services.lobby.note_seat(player, room.code)
