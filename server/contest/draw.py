"""Who plays whom in the next round."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import combinations
from typing import NamedTuple, TypeAlias, TypeVar

from belote_hub.rules.seats import SEATS, partner_of
from belote_hub.server.contest.matching import Matching, match
from belote_hub.server.contest.standings import Standing, standings
from belote_hub.server.contest.state import Contest, DrawnTable, Round

T = TypeVar("T")
Lineup: TypeAlias = tuple[str | None, ...]
"""A table's entrants, by team or in a mêlée by seat."""
Met: TypeAlias = Mapping[str, Set[str]]
_DECISIVE = ("entrants", "rounds", "drawn", "ended")


class Draw(NamedTuple):
    tables: list[Lineup]
    bye: str | None = None


def draw_round(contest: Contest, rng: random.Random, new_room: Callable[[], str]) -> Round:
    draw = _draw_melee(contest, rng) if contest.is_melee else _draw_pairs(contest, rng)
    players = {entrant.id: entrant.players for entrant in contest.entrants}

    def table(lineup: Lineup) -> DrawnTable:
        places = (divmod(seat, len(lineup)) for seat in SEATS)
        seats = (players[one][nth] if (one := lineup[place]) else None for nth, place in places)
        return DrawnTable(new_room(), lineup, tuple(seats))

    return Round(tuple(map(table, draw.tables)), draw.bye)


def has_same_draw(one: Contest, other: Contest) -> bool:
    """Whether a draw that was made for one state of a contest holds for the other."""
    return all(getattr(one, part) == getattr(other, part) for part in _DECISIVE)


def _tables_so_far(contest: Contest) -> list[DrawnTable]:
    return [table for round in contest.rounds for table in round.tables]


def _met(contest: Contest, places: Iterable[tuple[int, int]]) -> Met:
    """Who has had whom at these places of a lineup. Nobody has met one who never came."""
    met: defaultdict[str, set[str]] = defaultdict(set)
    for first, second in places:
        for table in _tables_so_far(contest):
            one, other = table.entrants[first], table.entrants[second]
            if one and other and one not in table.absent and other not in table.absent:
                met[one].add(other)
                met[other].add(one)
    return met


def _short_tables(contest: Contest) -> Counter[str | None]:
    """How often each entrant has been at a table with bots."""
    tables = (table for table in _tables_so_far(contest) if None in table.entrants)
    return Counter(each for table in tables for each in table.entrants)


def _first_with_fewest_repeats(tries: Iterable[tuple[T, Matching]]) -> tuple[T, Matching]:
    """No later try is made once one has no repeat, as the first does in all but small contests."""
    made = []
    for choice, matching in tries:
        made.append((choice, matching))
        if not matching.repeats:
            break
    return min(made, key=lambda each: each[1].repeats)


# Pairs.


def _draw_pairs(contest: Contest, rng: random.Random) -> Draw:
    playing = {entrant.id for entrant in contest.ready_to_play()}
    rows = [(n, row) for n, row in enumerate(standings(contest), 1) if row.entrant.id in playing]
    ranked = [(rank, row.entrant.id) for rank, row in rows]
    if not contest.rounds or contest.programme.pairing == "draw":
        ranked = list(enumerate(rng.sample(sorted(playing), len(playing))))
    met = _met(contest, [(0, 1)])
    if len(ranked) % 2 == 0:
        return Draw([*match(ranked, met).twos])
    candidates = _for_the_bye(contest, [row for _, row in rows], rng)
    odd, matching = _first_with_fewest_repeats(
        (out, match([each for each in ranked if each[1] != out], met)) for out in candidates
    )
    if contest.programme.odd == "bots":
        return Draw([*matching.twos, (odd, None)])
    return Draw([*matching.twos], odd)


def _for_the_bye(contest: Contest, rows: Sequence[Standing], rng: random.Random) -> list[str]:
    """The pairs with the fewest byes: the lowest-ranked first, and a newcomer last."""
    if not contest.rounds:
        return [rng.choice(rows).entrant.id]
    with_bots, known = _short_tables(contest), contest.ever_drawn()
    byes = {
        row.entrant.id: with_bots[row.entrant.id] + sum(tally.bye for tally in row.rounds)
        for row in reversed(rows)
    }
    fewest = min(byes.values())
    return sorted((each for each in byes if byes[each] == fewest), key=lambda e: e not in known)


# A mêlée.


def _draw_melee(contest: Contest, rng: random.Random) -> Draw:
    people = [entrant.id for entrant in contest.ready_to_play()]
    rng.shuffle(people)
    partners = _met(contest, [(seat, partner_of(seat)) for seat in (0, 1)])

    def with_short_table(short: Lineup) -> tuple[Lineup, Matching]:
        repeats, twos = match(list(enumerate(p for p in people if p not in short)), partners)
        again = len(short) == 3 and short[2] in partners.get(short[0] or "", ())
        return short, Matching(repeats + again, twos)

    tries = map(with_short_table, _short_lineups(people, _short_tables(contest)))
    short, (_, teams) = _first_with_fewest_repeats(tries)
    rng.shuffle(teams)
    opponents = zip(teams[::2], teams[1::2], strict=True)
    tables: list[Lineup] = [(one[0], other[0], one[1], other[1]) for one, other in opponents]
    return Draw([*tables, (*short, None, None, None)[:4]] if short else tables)


def _short_lineups(people: Sequence[str], had: Counter[str | None]) -> Iterator[Lineup]:
    """Each way to seat those left over, from among those who have had a short table least."""
    if not (count := len(people) % 4):
        yield ()
        return
    most = sorted(had[person] for person in people)[count - 1]
    sure = [person for person in people if had[person] < most]
    tied = [person for person in people if had[person] == most]
    for others in combinations(tied, count - len(sure)):
        chosen = (*sure, *others)
        # Of three people the first and the last are partners, so each takes a turn in the middle.
        for turn in range(3 if count == 3 else 1):
            yield chosen[turn:] + chosen[:turn]
