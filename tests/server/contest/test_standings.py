"""Each test is a round's results, and the (points, wins, conceded) that they give."""

import pytest

from belote_hub.protocol.contests import ContestConfigure, ContestCorrect, ContestEntrant
from belote_hub.protocol.errors import Refusal
from belote_hub.server.contest import log, organising, setup
from belote_hub.server.contest.state import DrawnTable, Round
from support.contests import Paper


def play(paper, *results, bye=None):
    """A result is a lineup such as "e1 e2", with `-` for bots, its totals, and maybe more."""
    lineups = [tuple(None if e == "-" else e for e in each[0].split()) for each in results]
    paper.begin(Round(tuple(DrawnTable("", lineup, (None,) * 4) for lineup in lineups), bye))
    for number, (_, totals, *more) in enumerate(results, 1):
        paper.report(number, totals, **(more[0] if more else {}))


def correct(paper, table, totals, too_late=False):
    request = ContestCorrect("", 1, table, totals)
    return paper.commit(organising.correct(paper.contest, "boss", request, too_late=too_late))


def test_a_draw_is_half_a_win_and_a_bye_is_the_mean_with_a_half_upward():
    paper = Paper(5)
    play(paper, ("e1 e2", (100, 100)), ("e3 e4", (150, 52)), bye="e5")
    assert paper.rows() == {
        "e3": (150, 1, 52),
        "e5": (101, 1, 101),
        "e1": (100, 0.5, 100),
        "e2": (100, 0.5, 100),
        "e4": (52, 0, 150),
    }


def test_only_finished_rounds_count():
    paper = Paper(4)
    paper.draw()
    paper.report(1, (100, 50))
    assert set(paper.rows().values()) == {(0, 0, 0)}


@pytest.mark.parametrize(("ranking", "order"), [("points", "e3 e4 e1 e2"), ("wins", "e3 e1 e4 e2")])
def test_the_ranking_goes_by_points_or_by_wins(ranking, order):
    paper = Paper(4, ranking=ranking)
    play(paper, ("e1 e2", (90, 70)), ("e3 e4", (200, 100)))
    assert paper.order() == order.split()


def test_equals_are_parted_by_points_conceded_and_then_by_the_lot_of_their_entry():
    paper = Paper(6)
    play(paper, ("e1 e2", (100, 60)), ("e3 e4", (100, 50)), ("e5 e6", (100, 60)))
    lots = {entrant.id: entrant.lot for entrant in paper.contest.entrants}
    assert paper.order()[:3] == ["e3", *sorted(["e1", "e5"], key=lots.get)]


def test_a_forfeit_scores_nothing_gives_a_bye_and_stays_out_of_the_mean():
    paper = Paper(6)
    early = {"stopped": True}
    forfeit = ("e1 e2", (900, 5), {"absent": ("e1",)})
    play(paper, forfeit, ("e3 e4", (120, 80)), ("e5 e6", (10, 20), early))
    rows = paper.rows()
    assert (rows["e1"], rows["e2"], rows["e6"]) == ((0, 0, 100), (100, 1, 100), (20, 1, 10))
    assert paper.order()[-1] == "e1" and paper.contest.entrants[0].withdrawn == "absent"


def test_with_no_table_played_to_the_end_the_mean_is_nil():
    paper = Paper(3)
    play(paper, ("e1 e2", (50, 9), {"stopped": True}), bye="e3")
    assert paper.rows()["e3"] == (0, 1, 0)


def test_the_bots_total_is_no_part_of_the_mean_and_a_latecomer_concedes_it():
    paper = Paper(3, odd="bots")
    play(paper, ("e1 e2", (100, 60)), ("e3 -", (20, 1000)))
    late = paper.add()
    assert (paper.rows()["e3"], paper.rows()[late.id]) == ((20, 0, 1000), (0, 0, 60))


def test_in_a_melee_one_who_never_came_scores_nothing_and_the_others_keep_the_result():
    paper = Paper(5, entry="melee")
    play(paper, ("e1 e2 e3 e4", (100, 40), {"absent": ("e3",)}), ("e5 - - -", (20, 500)))
    assert paper.rows() == {
        "e1": (100, 1, 40),
        "e2": (40, 0, 100),
        "e4": (40, 0, 100),
        "e5": (20, 0, 500),
        "e3": (0, 0, 50),
    }


def test_who_withdraws_keeps_their_points_below_those_who_stayed():
    paper = Paper(4)
    play(paper, ("e1 e2", (500, 60)), ("e3 e4", (100, 50)))
    paper.withdraw("e1")
    assert (paper.order(), paper.rows()["e1"]) == (["e3", "e2", "e4", "e1"], (500, 1, 60))


def test_a_correction_changes_standings_and_byes_but_no_draw_and_can_be_taken_back():
    paper = Paper(3)
    play(paper, ("e1 e2", (100, 60)), bye="e3")
    before, drawn = paper.rows(), paper.draw()
    assert correct(paper, 1, (100, 300)) and not correct(paper, 1, (100, 300), too_late=True)
    assert paper.rows() == {"e2": (300, 1, 100), "e3": (200, 1, 200), "e1": (100, 0, 300)}
    assert paper.contest.rounds[1] == drawn
    with pytest.raises(Refusal, match="a day after"):
        correct(paper, 1, None, too_late=True)
    correct(paper, 1, None)
    assert paper.rows() == before


def test_a_correction_gives_a_forfeited_table_a_result():
    paper = Paper(4)
    play(paper, ("e1 e2", (0, 0), {"absent": ("e1",), "stopped": True}), ("e3 e4", (9, 5)))
    correct(paper, 1, (700, 600))
    assert (paper.rows()["e1"], paper.rows()["e2"]) == ((700, 1, 600), (600, 0, 700))


def test_a_correction_gives_nothing_to_somebody_who_never_came_to_a_melee():
    paper = Paper(4, entry="melee")
    play(paper, ("e1 e2 e3 e4", (100, 40), {"absent": ("e3",)}))
    correct(paper, 1, (120, 40))
    assert (paper.rows()["e1"], paper.rows()["e3"]) == ((120, 1, 40), (0, 0, 67))


def test_a_pair_that_forfeited_the_last_round_can_have_its_rank_back_for_a_day():
    paper = Paper(2, rounds=1)
    play(paper, ("e1 e2", (0, 0), {"absent": ("e1",), "stopped": True}))
    correct(paper, 1, (700, 600))
    back, ended = ContestEntrant("", "e1", back=True), paper.contest.ended
    with pytest.raises(Refusal, match="a day after"):
        organising.edit_entrant(paper.contest, "boss", back, too_late=True)
    paper.commit(organising.edit_entrant(paper.contest, "boss", back, too_late=False))
    assert (paper.order(), paper.contest.ended) == (["e1", "e2"], ended)


def test_a_contest_ends_with_its_last_round_its_last_opponents_or_by_fewer_rounds():
    last, deserted, cut = Paper(2, rounds=1), Paper(2), Paper(2)
    for paper in last, deserted, cut:
        paper.draw()
    deserted.withdraw("e1")
    with pytest.raises(Refusal, match="only between rounds"):
        setup.configure(cut.contest, "boss", ContestConfigure("", rounds=1))
    assert {paper.contest.phase for paper in (last, deserted, cut)} == {"playing"}
    for paper in last, deserted, cut:
        paper.finish_round()
    assert [paper.contest.phase for paper in (last, deserted, cut)] == ["over", "over", "between"]
    cut.commit(setup.configure(cut.contest, "boss", ContestConfigure("", rounds=1)))
    assert cut.contest.phase == "over"


def test_a_log_gives_the_same_contest_from_each_of_its_checkpoints():
    paper = Paper(41, rounds=4)
    while paper.contest.ended is None:
        paper.draw()
        paper.finish_round()
    stored = list(map(log.pack, paper.entries))
    starts = [n for n, body in enumerate(paper.entries) if body.checkpoint]
    assert starts == [0, 127, len(stored) - 1]
    assert [log.rebuild(stored[start:]) for start in starts] == [paper.contest] * 3
