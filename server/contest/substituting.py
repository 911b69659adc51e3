"""Substitutes, as the contest sees them. The seat itself changes hands at its table."""

from msgspec.structs import replace

from belote_hub.protocol.contests import ContestSubstitute
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.contest.changes import Entries, Substituted
from belote_hub.server.contest.roles import require_known, require_organiser, require_table
from belote_hub.server.contest.state import Contest, Substitution

MAX_AT_A_TABLE = 8


def order(contest: Contest, organiser: str, request: ContestSubstitute) -> Substituted | None:
    """Whether the seat's player is away is for the table to say, before this is stored."""
    require_organiser(contest, organiser)
    round, number, seat, player = request.round, request.table, request.seat, request.player
    table = require_table(contest, round, number)
    holder = contest.seats_at(round, number)[seat]
    earlier = [each for _, each in contest.substitutions_at(round, number)]
    waiting = [each.player for each in earlier if each.seat == seat and each.seated is None]
    if player == holder or player in waiting:
        return None
    require_known(contest, player)
    if table.outcome is not None:
        raise Refusal(Code.NOT_ALLOWED, "That table has finished")
    if holder is None:
        raise Refusal(Code.NOT_ALLOWED, "A bot has that seat")
    if waiting:
        raise Refusal(Code.NOT_ALLOWED, "Another substitute takes that seat at the next deal")
    if len(earlier) >= MAX_AT_A_TABLE:
        raise Refusal(Code.NOT_ALLOWED, f"A table has at most {MAX_AT_A_TABLE} substitutions")
    if _seats_held(contest, round, player) - {(number, seat)}:
        raise Refusal(Code.NOT_ALLOWED, "That player has held another seat in this round")
    if request.stays and (contest.is_melee or not _is_free(contest, player)):
        raise Refusal(Code.NOT_ALLOWED, "Only somebody without a partner can stay, in a pair")
    substitution = Substitution(round, number, seat, player, holder, organiser, request.stays)
    return Substituted(len(contest.substitutions), substitution)


def _seats_held(contest: Contest, round: int, player: str) -> set[tuple[int, int]]:
    """By table and seat. One that waits for them counts."""
    tables = enumerate(contest.rounds[round - 1].tables, 1)
    drawn = {(n, table.seats.index(player)) for n, table in tables if player in table.seats}
    own = (each for each in contest.substitutions if (each.round, each.player) == (round, player))
    return drawn.union((each.table, each.seat) for each in own if each.seated is not False)


def _is_free(contest: Contest, player: str) -> bool:
    own = contest.entrant_of(player)
    return own is None or not contest.is_complete(own)


def conclude(contest: Contest, place: int, *, seated: bool) -> Substituted:
    """Note what came of an order. A substitute who stays joins the pair when they sit down."""
    ordered = contest.substitutions[place]
    entries = _joining_the_pair(contest, ordered) if seated and ordered.stays else None
    done = replace(ordered, seated=seated, stays=entries is not None)
    return Substituted(place, done, entries)


def _joining_the_pair(contest: Contest, ordered: Substitution) -> Entries | None:
    if not _is_free(contest, ordered.player):
        return None  # They have found a partner since the order.
    table = contest.rounds[ordered.round - 1].tables[ordered.table - 1]
    pair = next(each for each in contest.entrants if each.id == table.entrant_at(ordered.seat))
    players = list(pair.players)
    players[ordered.seat // 2] = ordered.player
    own = contest.entrant_of(ordered.player)
    return Entries((replace(pair, players=tuple(players)),), (own.id,) if own else ())
