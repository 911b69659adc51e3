"""What a contest's organiser does."""

from collections.abc import Callable
from functools import partial
from typing import TypeVarTuple

from msgspec.structs import replace

from belote_hub.protocol import contests as requests
from belote_hub.protocol.replies import ContestCodeReply
from belote_hub.server.contest import organising, roles, setup, substituting
from belote_hub.server.contest.changes import Change
from belote_hub.server.contest.state import Contest
from belote_hub.server.hub.contests import jobs, orders
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.randomness import new_ticket
from belote_hub.server.hub.session import Session
from belote_hub.server.store.interface import MAX_CONFLICTS, Unavailable
from belote_hub.server.table.compatibility import require_contests

_Arguments = TypeVarTuple("_Arguments")


async def _commit(
    hub: Context,
    session: Session,
    typed: str,
    decide: Callable[[Contest, str, *_Arguments], Change | None],
    *arguments: *_Arguments,
) -> None:
    """Store what `decide(contest, player, *arguments)` says."""
    async with hub.attend(session, typed) as hall:
        await hall.commit(lambda contest: decide(contest, session.player, *arguments))


async def _require_fit_to_show(hub: Context, session: Session, text: str | None) -> None:
    if text:
        hub.services.house.require_decent(text)
        await hub.services.community.silences.require_none(session.player)


async def create(
    hub: Context, session: Session, request: requests.ContestCreate
) -> ContestCodeReply:
    require_contests(session.rules)
    hub.services.house.require_open()
    await _require_fit_to_show(hub, session, request.name)
    contest = setup.new_contest(session.player, session.name, request)
    hub.services.limits.contests.spend(session.link.address)
    programs = tuple(await hub.services.guests.programs([session.player]))
    code = await hub.halls.create(replace(contest, programs=programs), request.key)
    async with hub.halls.visit(code) as hall:
        hub.halls.follow(session, hall)
    return ContestCodeReply(code, hall.link_key)


async def configure(hub: Context, session: Session, request: requests.ContestConfigure) -> None:
    await _require_fit_to_show(hub, session, request.name)
    async with hub.attend(session, request.contest) as hall:
        await hall.commit(lambda contest: setup.configure(contest, session.player, request))
        if hall.is_busy:
            await hall.directory.note_busy(hall.code)


async def post_notice(hub: Context, session: Session, request: requests.ContestNotice) -> None:
    await _require_fit_to_show(hub, session, request.text)
    await _commit(hub, session, request.contest, setup.post_notice, request.text)


async def appoint(hub: Context, session: Session, request: requests.ContestOrganiser) -> None:
    await _commit(hub, session, request.contest, setup.appoint, request.player, request.on)


async def pair(hub: Context, session: Session, request: requests.ContestPair) -> None:
    await _commit(hub, session, request.contest, organising.pair, request)


async def part(hub: Context, session: Session, request: requests.ContestPart) -> None:
    tickets = new_ticket(), new_ticket()
    await _commit(hub, session, request.contest, organising.part, request.entrant, tickets)


def _is_too_late(hub: Context, contest: Contest) -> bool:
    """For a correction."""
    age = 0 if contest.ended is None else hub.services.now() - contest.ended
    return age > 1000 * hub.services.timings.correction_wait


async def edit_entrant(hub: Context, session: Session, request: requests.ContestEntrant) -> None:
    await _require_fit_to_show(hub, session, request.title)
    async with hub.attend(session, request.contest) as hall:
        edit = partial(organising.edit_entrant, player=session.player, request=request)
        await hall.commit(lambda contest: edit(contest, too_late=_is_too_late(hub, contest)))
        await hall.steward.tend()


async def correct(hub: Context, session: Session, request: requests.ContestCorrect) -> None:
    async with hub.attend(session, request.contest) as hall:
        await hall.steward.tend()
        edit = partial(organising.correct, player=session.player, request=request)
        await hall.commit(lambda contest: edit(contest, too_late=_is_too_late(hub, contest)))


async def draw(hub: Context, session: Session, request: requests.ContestRound) -> None:
    player, round = session.player, request.round
    async with hub.attend(session, request.contest) as hall:
        may_draw = player in hall.contest.details.organisers or hall.is_unattended()
        if may_draw and round == hall.contest.rounds_drawn + 1:
            # The last table may have just ended, on another hub.
            await hall.steward.tend(fresh=True)
        for _ in range(MAX_CONFLICTS):
            async with hall.log.lock() as writer:
                await writer.refresh()
                alone = hall.is_unattended()
                if organising.needs_drawing(hall.contest, player, round, unattended=alone):
                    hub.services.house.require_open()
                    await writer.commit(await jobs.prepare_draw(hall))
            await hall.steward.tend()
            if len(hall.contest.rounds) >= round:
                return
    raise Unavailable("the contest is too busy")


async def order_table(hub: Context, session: Session, request: requests.ContestTable) -> None:
    async with hub.attend(session, request.contest) as hall:
        roles.require_organiser(hall.contest, session.player)
        await hall.steward.tend()
        drawn = roles.require_table(hall.contest, request.round, request.table)
        if drawn.outcome is None:
            async with hub.rooms.visit(drawn.room) as (room, writer):
                await orders.carry_out(request.action, room, writer)
            await hall.steward.tend()


async def substitute(hub: Context, session: Session, request: requests.ContestSubstitute) -> None:
    decide = partial(substituting.order, organiser=session.player, request=request)
    async with hub.attend(session, request.contest) as hall:
        await hall.steward.tend()
        if decide(hall.contest) is None:
            return
        drawn = roles.require_table(hall.contest, request.round, request.table)
        async with hub.rooms.visit(drawn.room) as (room, _):
            orders.require_replaceable(room, request.seat)
        await hall.commit(decide)
        await hall.steward.tend()
