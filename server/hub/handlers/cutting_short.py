"""Claims, Undo and concessions."""

from belote_hub.protocol import shortcuts as requests
from belote_hub.server.hub.handlers.as_shown import commit_as_shown
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.session import Session
from belote_hub.server.table import claiming, conceding, undoing


async def claim(hub: Context, session: Session, request: requests.Claim) -> None:
    room, turn, paced = hub.seated_room(session), request.turn, hub.services.config.pace > 0
    await commit_as_shown(room, session, turn, claiming.claim, turn, paced)


async def undo(hub: Context, session: Session, request: requests.Undo) -> None:
    room = hub.seated_room(session)
    hub.services.limits.undos.spend(session.player)
    await commit_as_shown(room, session, None, undoing.undo, request.undos)


async def concede(hub: Context, session: Session, request: requests.Concede) -> None:
    room, player, game = hub.seated_room(session), session.player, request.game
    if request.on:
        hub.services.limits.concessions.spend(player)
        await commit_as_shown(room, session, None, conceding.concede, game, True)
    else:
        async with room.log.lock() as writer:
            await writer.commit(lambda table: conceding.concede(table, player, game, False))
