"""What an organiser does to entrants, rounds and results."""

from msgspec.structs import replace

from belote_hub.protocol import contests as requests
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.names import clean_name
from belote_hub.server.contest.changes import Corrected, Entries
from belote_hub.server.contest.entering import Ticket, entries, new_entrant
from belote_hub.server.contest.roles import (
    has_gone,
    require_entrant,
    require_organiser,
    require_table,
    require_unfinished,
)
from belote_hub.server.contest.state import Contest, Correction

MIN_FOR_MELEE = 4


def pair(contest: Contest, player: str, request: requests.ContestPair) -> Entries | None:
    require_organiser(contest, player)
    one = require_entrant(contest, request.entrant)
    if has_gone(contest, request.other) and len(one.players) == 2:
        return None  # A repeat: the other entrant went when the two were paired.
    require_unfinished(contest)
    other = require_entrant(contest, request.other)
    if one == other or any(contest.is_complete(each) or each.withdrawn for each in (one, other)):
        raise Refusal(Code.NOT_ALLOWED, "Only two entrants who lack a partner can be paired")
    paired = replace(one, players=one.players + other.players, alone=False)
    return entries(contest, paired, dropped=(other.id,))


def part(
    contest: Contest, player: str, named: str, tickets: tuple[Ticket, Ticket]
) -> Entries | None:
    """Undo a pairing. The invite changes, or the second player's link would pair them again."""
    require_organiser(contest, player)
    entrant = require_entrant(contest, named)
    if len(entrant.players) == 1:
        return None
    require_unfinished(contest)
    if entrant.id in contest.ever_drawn():
        raise Refusal(Code.NOT_ALLOWED, "A pair that has been drawn stays together")
    first, second = entrant.players
    kept = replace(entrant, players=(first,), alone=True, title="", invite=tickets[0].invite)
    new = new_entrant(contest, second, tickets[1], alone=True)
    return entries(contest, kept, replace(new, withdrawn=entrant.withdrawn))


def _require_in_time(too_late: bool) -> None:
    if too_late:
        raise Refusal(Code.NOT_ALLOWED, "Results can be corrected only until a day after the end")


def edit_entrant(
    contest: Contest, player: str, request: requests.ContestEntrant, *, too_late: bool
) -> Entries | None:
    """Bringing an entrant back after the end is a correction: it gives them their rank again."""
    require_organiser(contest, player)
    entrant = require_entrant(contest, request.entrant)
    if request.title is not None:
        entrant = replace(entrant, title=clean_name(request.title, requests.MAX_TITLE))
    if request.back and entrant.withdrawn:
        _require_in_time(too_late)
        entrant = replace(entrant, withdrawn=None)
    return entries(contest, entrant)


def correct(
    contest: Contest, player: str, request: requests.ContestCorrect, *, too_late: bool
) -> Corrected | None:
    require_organiser(contest, player)
    table = require_table(contest, request.round, request.table)
    if request.totals == (table.correction and table.correction.totals):
        return None
    if table.outcome is None:
        raise Refusal(Code.NOT_ALLOWED, "That table is still playing")
    _require_in_time(too_late)
    correction = None if request.totals is None else Correction(request.totals, player)
    return Corrected(request.round, request.table, correction)


def needs_drawing(contest: Contest, player: str, round: int, *, unattended: bool) -> bool:
    """Check a request for a round. False if it has been drawn already.

    A contest is `unattended` once its organisers have been away so long that entrants may go on.
    """
    drawn, entrant = round <= contest.rounds_drawn, contest.entrant_of(player)
    put_out = entrant is None or entrant.withdrawn == "organiser"
    if put_out or not (drawn or (unattended and contest.rounds)):
        require_organiser(contest, player)
    if drawn:
        return False
    require_unfinished(contest)
    if contest.under_way:
        raise Refusal(Code.NOT_ALLOWED, f"Round {contest.rounds_drawn} is not over")
    if round != contest.rounds_drawn + 1:
        raise Refusal(Code.NOT_ALLOWED, f"The next round is round {contest.rounds_drawn + 1}")
    ready = len(contest.ready_to_play())
    if contest.is_melee and not contest.rounds and ready < MIN_FOR_MELEE:
        raise Refusal(Code.NOT_ALLOWED, f"A mêlée needs {MIN_FOR_MELEE} people, and has {ready}")
    if ready < 2:
        raise Refusal(Code.NOT_ALLOWED, f"A round needs 2 complete pairs, and there are {ready}")
    return True
