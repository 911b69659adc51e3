"""What each round gave each entrant, and the ranking."""

from typing import NamedTuple

from belote_hub.server.contest.state import Contest, DrawnTable, Entrant, Round


class Tally(NamedTuple):
    """One entrant's result in one round."""

    points: int
    wins: float
    conceded: int
    bye: bool = False


class Standing(NamedTuple):
    entrant: Entrant
    points: int
    wins: float
    conceded: int
    rounds: tuple[Tally, ...]


def round_mean(round: Round) -> int:
    """Of people's totals at the tables that were played to the end. A half goes up."""
    totals = [
        table.totals[team]
        for table in round.tables
        if table.outcome and not table.outcome.stopped and not _is_forfeited(table)
        for entrant, team in table.by_team()
        if entrant not in table.absent
    ]
    return (2 * sum(totals) + len(totals)) // (2 * len(totals)) if totals else 0


def _is_forfeited(table: DrawnTable) -> bool:
    """In a mêlée the others keep the table's result. Between pairs there is none."""
    return bool(table.absent) and table.by_pairs


def _tallies(round: Round, mean: int) -> dict[str, Tally]:
    """Of those who took part in a finished round."""
    bye = Tally(mean, 1, mean, bye=True)
    tallies = {round.bye: bye} if round.bye else {}
    for table in round.tables:
        for entrant, team in table.by_team():
            if entrant not in table.absent:
                ours, theirs = table.totals[team], table.totals[1 - team]
                played = Tally(ours, 0.5 if ours == theirs else int(ours > theirs), theirs)
                tallies[entrant] = bye if _is_forfeited(table) else played
    return tallies


def standings(contest: Contest) -> list[Standing]:
    """Every entrant, the first first. Only finished rounds count."""
    finished = [(round, round_mean(round)) for round in contest.rounds if round.ended is not None]
    results = [(_tallies(round, mean), Tally(0, 0, mean)) for round, mean in finished]

    def standing(entrant: Entrant) -> Standing:
        rounds = tuple(tallies.get(entrant.id, missed) for tallies, missed in results)
        points, conceded = sum(r.points for r in rounds), sum(r.conceded for r in rounds)
        return Standing(entrant, points, sum(r.wins for r in rounds), conceded, rounds)

    def order(row: Standing) -> tuple[float, ...]:
        by_points = contest.programme.ranking == "points"
        first, second = (row.points, row.wins) if by_points else (row.wins, row.points)
        return bool(row.entrant.withdrawn), -first, -second, row.conceded, row.entrant.lot

    return sorted(map(standing, contest.entrants), key=order)
