"""One deal for practice: a lesson, or another try at a finished game's."""

from belote_hub.protocol import shortcuts as requests
from belote_hub.protocol.replies import SeatReply
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.creating import enter_started
from belote_hub.server.hub.handlers.records import prepare_to_read_results
from belote_hub.server.hub.randomness import new_randomness
from belote_hub.server.hub.session import Session
from belote_hub.server.table import practice
from belote_hub.server.table.compatibility import require_rules
from belote_hub.server.table.state import Sitter, TableState


async def learn(hub: Context, session: Session, request: requests.Learn) -> SeatReply:
    person, now = Sitter(session.name, session.player), hub.services.now()
    table = practice.lesson_table(request.lesson, person, new_randomness(), now)
    return await _enter(hub, session, table, request.key)


async def retry(hub: Context, session: Session, request: requests.Retry) -> SeatReply:
    await prepare_to_read_results(hub, session)
    found = await hub.services.results.require(request.game)
    person, now = Sitter(session.name, session.player), hub.services.now()
    found.require_access(session.player, now)
    match, drawn = found.result.match, new_randomness()
    table = practice.retry_table(match, request.deal, request.index, person, drawn, now)
    return await _enter(hub, session, table, request.key)


async def _enter(hub: Context, session: Session, table: TableState, key: str | None) -> SeatReply:
    require_rules(table.rules, session.rules)
    hub.services.limits.rooms.spend(session.link.address)
    return await enter_started(hub, session, table, key)
