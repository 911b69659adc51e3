"""The steps of a game's life that need more than its table: its start, its day and its result."""

import logging
from contextlib import suppress

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.hub import randomness
from belote_hub.server.hub.rooms.table_log import TableWriter
from belote_hub.server.hub.services import Services
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table import fixtures, ranking, starting
from belote_hub.server.table.changes import Started, Stopped
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.result import Result, settled
from belote_hub.server.table.state import Match, Settings, TableState

log = logging.getLogger(__name__)


def require_free_bots(services: Services, match: Match | None) -> None:
    if match is not None and ranking.needs_experts(match) and services.thinkers.overloaded:
        raise Refusal(Code.BOTS_BUSY, "The expert bots are busy: try again, or choose other bots")


def within_capacity(services: Services, started: Started, presence: Presence) -> Started:
    """The game as it can begin: unranked, if its experts could not play at full strength."""
    match, thinkers = started.match, services.thinkers
    if not ranking.needs_experts(match):
        return started
    addresses = (presence.addresses.get(player) for player in match.people.values())
    address = next(addresses, None) if services.config.max_per_address else None
    served = thinkers.admit(match.id, address) if match.solo else not thinkers.overloaded
    return started if served else ranking.with_busy_bots(started)


def long_absent(services: Services, presence: Presence) -> frozenset[str]:
    """Those who have been away from a healthy hub for longer than a player is waited for."""
    return presence.absent_before(monotonic() - 1000 * services.timings.offline_grace)


def start(
    services: Services,
    table: TableState,
    settings: Settings,
    presence: Presence,
    starter: str | None = None,
) -> Started:
    drawn, gone = randomness.new_randomness(), long_absent(services, presence)
    return starting.start(
        table, settings, drawn, presence, services.now(), starter=starter, long_absent=gone
    )


def towards_forfeit(
    services: Services, table: TableState, presence: Presence
) -> Started | Stopped | None:
    """Only a game can be stopped. So a table that has none begins one, and asks for no nonce."""
    if table.phase == "over" or not fixtures.can_be_forfeited(table):
        return None
    if table.match is None:
        return start(services, table, table.settings, presence._replace(offering=frozenset()))
    return fixtures.forfeit(table)


async def check_day(services: Services, writer: TableWriter) -> None:
    """Before seating anybody: a Daily's attempt is unranked if its day has closed."""
    days = services.community.days
    if (until := days.ranked_until(writer.state)) is None:
        return
    if services.now() >= until:
        await writer.commit(ranking.after_day_closed)
    else:
        await days.note_bots(writer.state)


async def write_opening(services: Services, table: TableState) -> None:
    await services.results.open(Result.of(table))
    log.info("A game begins", extra={"room": table.code})


def somebody_is_back(services: Services, before: TableState, table: TableState) -> bool:
    """Whether a change shows that somebody whom the sweeper may have noted as gone is playing."""
    was_idle = table.since - before.since >= 1000 * services.community.first_look
    if not (was_idle or table.seats is not before.seats):
        return False
    if not before.phase == table.phase == "playing":
        return False
    gone = ranking.deserters(table, walked_away=False)
    return was_idle or any(s not in gone for s in ranking.deserters(before, walked_away=False))


async def note_who_is_gone(services: Services, table: TableState) -> None:
    """Correct who would lose if the room were lost, since an outage may precede the next sweep."""
    gone = ranking.deserters(table, walked_away=False)
    with suppress(Unavailable, *CANNOT_SERVE):
        await services.results.keep_open(table.game.id, gone, table.game.spared)


async def write_result(services: Services, table: TableState) -> None:
    if not table.policy.counts:
        return
    result = Result.of(table)
    await services.results.close(result)
    log.info("A game ended at %d to %d", *result.match.standing()[0], extra={"room": table.code})


async def settle(services: Services, writer: TableWriter) -> None:
    """Write a finished game's result and reveal its secret now, if no hub has yet."""
    match = writer.state.match
    if match is not None and match.ended is not None and not match.settled:
        await write_result(services, writer.state)
        await writer.commit(lambda table: settled(table) if table.match == match else None)
