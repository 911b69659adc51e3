from datetime import UTC, datetime
from itertools import permutations

import pytest
from msgspec.structs import replace

from belote_hub.server.community import calendar
from belote_hub.server.community.career import Career
from belote_hub.server.community.finished import Finished
from support.community import recast

SOLO = ["5f1c0a9e7b3d4c21", None, None, None]


def at(moment):
    return int(1000 * datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp())


def daily(game, day, ended=None):
    result = recast(game, SOLO, at(ended or f"{day} 12:00"))
    return Finished(replace(result, kind="daily", day=day))


def career_of(games):
    career = Career()
    for finished in games:
        career = career.with_game(finished, 0)
    return career


def test_a_streak_is_the_same_in_whatever_order_its_days_are_counted(game):
    days = [daily(game, f"2030-05-{day}") for day in (10, 12, 13, 14)]
    for order in permutations(days):
        career = career_of(order)
        assert (career.streak(at("2030-05-14 13:00")), career.best_streak) == (3, 3)


@pytest.mark.parametrize(
    ("moment", "streak"),
    [("2030-05-15 23:59", 1), ("2030-05-16 01:59", 1), ("2030-05-16 02:00", 0)],
)
def test_a_streak_ends_when_a_missed_day_closes(game, moment, streak):
    career = career_of([daily(game, "2030-05-14")])
    assert (career.streak(at(moment)), career.best_streak) == (streak, 1)


@pytest.mark.parametrize(("ended", "ranked"), [("01:59:59", True), ("02:00:00", False)])
def test_a_daily_is_ranked_only_if_it_ends_before_two(game, ended, ranked):
    finished = daily(game, "2030-05-14", f"2030-05-15 {ended}")
    assert (finished.ranked, career_of([finished]).best_streak) == (ranked, int(ranked))


def test_a_week_begins_on_monday_and_a_late_count_does_not_disturb_it(game):
    moments = ["2030-05-18 09:00", "2030-05-20 00:00", "2030-05-19 23:59", "2030-05-26 23:59"]
    career = career_of(Finished(recast(game, SOLO, at(moment), winner=0)) for moment in moments)
    assert (career.wins.count, career.week.count) == (4, 2)
    assert calendar.spelled(career.week.monday) == "2030-05-20"


def test_contracts_are_ones_own_and_capots_the_teams(game):
    def deal(taker, outcome, capot):
        played = game.match.played[0]
        return replace(
            played, score=played.score._replace(taker=taker, outcome=outcome, capot=capot)
        )

    deals = [(0, "made", None), (0, "dedans", 1), (0, "litige", None), (2, "made", 0)]
    played = tuple(deal(*each) for each in deals)
    career = career_of([Finished(recast(game, SOLO, at("2030-05-18"), played=played))])
    assert (career.taken, career.made, career.capots) == (3, 1, 1)
