"""Claims, Undo and concessions."""

from belote_hub.protocol import shortcuts as requests
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.session import Session
from belote_hub.server.table import claiming, conceding, undoing
from belote_hub.server.table.changes import Claimed
from belote_hub.server.table.state import TableState


async def claim(hub: Context, session: Session, request: requests.Claim) -> None:
    def decide(table: TableState) -> Claimed:
        if writer.rewound:
            raise Refusal(Code.STALE_TURN, "The table is no longer as it was shown")
        return claiming.claim(table, session.player, request.turn, hub.services.config.pace > 0)

    async with hub.seated_room(session).log.lock() as writer:
        await writer.commit(decide)


async def undo(hub: Context, session: Session, request: requests.Undo) -> None:
    room = hub.seated_room(session)
    hub.services.limits.undos.spend(session.player)
    async with room.log.lock() as writer:
        await writer.commit(lambda table: undoing.undo(table, session.player, request.undos))


async def concede(hub: Context, session: Session, request: requests.Concede) -> None:
    player, game = session.player, request.game
    async with hub.seated_room(session).log.lock() as writer:
        if request.on:
            hub.services.limits.concessions.spend(player)
        await writer.commit(lambda table: conceding.concede(table, player, game, request.on))
