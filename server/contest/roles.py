"""The checks that most decisions about a contest begin with."""

import re

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.contest.state import Contest, DrawnTable, Entrant


def require_organiser(contest: Contest, player: str) -> None:
    if player not in contest.details.organisers:
        raise Refusal(Code.NOT_HOST, "Only an organiser of this contest may do that")


def require_unbarred(contest: Contest, player: str) -> None:
    if player in contest.details.barred:
        raise Refusal(
            Code.NOT_ALLOWED, "The hub's operator has barred that player from this contest"
        )


def require_unfinished(contest: Contest) -> None:
    if contest.ended is not None:
        raise Refusal(Code.NOT_ALLOWED, "This contest is over")


def require_known(contest: Contest, player: str) -> None:
    """Nobody is given a part in a contest that they have not come to."""
    require_unbarred(contest, player)
    if player not in contest.names:
        raise Refusal(Code.NOT_ALLOWED, "That player has neither entered nor offered to help")


def find_entrant(contest: Contest, named: str) -> Entrant | None:
    return next((each for each in contest.entrants if each.id == named.strip().lower()), None)


def has_gone(contest: Contest, named: str) -> bool:
    """Whether that was once an entrant's id, and is no more."""
    number = re.fullmatch(r"e([1-9][0-9]{0,8})", named.strip().lower())
    given = number is not None and int(number[1]) <= contest.entered
    return given and find_entrant(contest, named) is None


def require_entrant(contest: Contest, named: str) -> Entrant:
    if (entrant := find_entrant(contest, named)) is None:
        raise Refusal(Code.NOT_ALLOWED, "This contest has no such entrant")
    return entrant


def require_round(contest: Contest, round: int) -> None:
    if not 1 <= round <= len(contest.rounds):
        raise Refusal(Code.NOT_ALLOWED, f"Round {round} has not been drawn")


def require_table(contest: Contest, round: int, table: int) -> DrawnTable:
    require_round(contest, round)
    tables = contest.rounds[round - 1].tables
    if not 1 <= table <= len(tables):
        raise Refusal(Code.NOT_ALLOWED, f"Round {round} has tables 1 to {len(tables)}")
    return tables[table - 1]
