"""What anybody does about a contest: looking at it, entering, withdrawing and offering to help."""

from contextlib import suppress
from functools import partial

from msgspec import UNSET
from msgspec.structs import replace

from belote_hub.protocol import contests as requests
from belote_hub.protocol.replies import ContestReply, ContestsReply, EntrantReply
from belote_hub.server.contest import entering, facts
from belote_hub.server.contest.roles import require_round
from belote_hub.server.hub.contests.hall import Hall
from belote_hub.server.hub.contests.jobs import Decide
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.randomness import new_ticket
from belote_hub.server.hub.session import Session
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.table.compatibility import require_contests

MAX_LISTED = 10


async def contest(hub: Context, session: Session, request: requests.Contest) -> ContestReply:
    async with hub.attend(session, request.contest) as hall:
        hub.services.limits.contest_rows.spend(session.link.address, len(hall.contest.entrants))
        # The asker may have just seen their game end, or this hub may have just loaded the contest.
        await hall.steward.tend()
        if request.round is not None:
            require_round(hall.contest, request.round)
        return replace(hall.facts(request.round), you=hall.place_of(session.player))


async def contests(hub: Context, session: Session, request: requests.Contests) -> ContestsReply:
    require_contests(session.rules)
    directory, player, found = hub.halls.directory, session.player, []
    codes = (await directory.of(player))[:MAX_LISTED]
    hub.services.limits.contest_requests.spend(player, 1 + len(codes))
    for code in codes:
        # One contest that is damaged, or a newer hub's, must not hide the others.
        with suppress(*CANNOT_SERVE):
            if (stored := await hub.halls.read(code)) is None:
                await directory.forget(player, code)
            elif player in stored.names:
                found.append(facts.summary(stored))
    return ContestsReply(found)


async def _take_part(hall: Hall, session: Session, decide: Decide) -> None:
    """Store a player's own change. A refusal and a repeat cost them nothing."""
    player, limits = session.player, hall.services.limits
    if decide(hall.contest) is not None:
        limits.contest_changes.spend(player)
        if player not in hall.contest.names:
            limits.contest_entries.spend(session.link.address)
            await hall.directory.remember(player, hall.code)
        await hall.commit(decide)
    if await hall.services.guests.programs([player]):
        await hall.commit(lambda contest: entering.mark_program(contest, player))


async def enter(hub: Context, session: Session, request: requests.ContestEnter) -> EntrantReply:
    player, ticket = session.player, new_ticket()
    async with hub.attend(session, request.contest) as hall:
        await _take_part(
            hall, session, lambda c: entering.enter(c, player, session.name, request, ticket)
        )
        own = hall.contest.entrant_of(player)
        assert own is not None
        if hall.contest.under_way and own.id in hall.contest.ever_drawn():
            await hall.steward.tend()  # They have come back, and can then take their seat at once.
    return EntrantReply(own.id, (own.players[0] == player and own.invite) or UNSET)


async def withdraw(hub: Context, session: Session, request: requests.ContestWithdraw) -> None:
    async with hub.attend(session, request.contest) as hall:
        await hall.commit(lambda c: entering.withdraw(c, session.player, request.entrant))
        await hall.steward.tend()


async def offer_help(hub: Context, session: Session, request: requests.ContestHelp) -> None:
    decide = partial(entering.offer_help, player=session.player, name=session.name, on=request.on)
    async with hub.attend(session, request.contest) as hall:
        await _take_part(hall, session, decide)
