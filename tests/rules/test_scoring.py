"""Declarations and scores, on positions where other Belote programs have gone wrong."""

import pytest

from belote_hub.rules import DECK, Deal, Options, Trick
from belote_hub.rules.contract import Contract
from belote_hub.rules.declarations import declared_by
from belote_hub.rules.score import score_deal
from belote_hub.rules.sheet import winner_at


def finished(points, *, holding=(), belote=None, capot=None, tie="litige"):
    """South took hearts. `points` are the takers' cards; the defenders won the last trick."""
    if capot is None:
        tricks = (Trick(0, (), 0, points), Trick(0, (), 1, 152 - points))
    else:
        tricks = (Trick(0, (), capot, 152),)
    held = [declared_by(seat, hand.split()) for seat, hand in enumerate(holding)]
    contract = Contract(0, "H", sum(held, ()), belote)
    return Deal.start(DECK, 3, Options(tie=tie))._replace(
        bids=("take:H",), contract=contract, tricks=tricks, turn=None
    )


@pytest.mark.parametrize(
    ("hand", "found"),
    [
        ("7S 8S 9S", [("tierce", 20)]),
        ("9H TH JH QH", [("cinquante", 50)]),
        ("7S 8S 9S TS JS QS KS AS", [("cent", 100)]),
        ("KS AS 7H", []),
        ("7S 7H 7D 7C 8S 8H 8D 8C", []),
        ("JS JH JD JC 9S 9H 9D 9C", [("four", 200), ("four", 150)]),
        ("QS QH QD QC KS AS JS", [("four", 100)]),
        ("QS QH QD QC 9S TS JS", [("four", 100), ("tierce", 20)]),
        ("7S 7H 7D 7C 8S 9S", [("tierce", 20)]),
    ],
)
def test_what_a_hand_declares(hand, found):
    assert [(d.kind, d.points) for d in declared_by(0, hand.split())] == found


@pytest.mark.parametrize(
    ("holding", "declarations"),
    [
        pytest.param(["7S 8S 9S", "", "7D 8D 9D"], (40, 0), id="partners never cancel"),
        pytest.param(["7S 8S 9S", "7D 8D 9D"], (0, 0), id="equal runs, neither in trump"),
        pytest.param(["7S 8S 9S", "7H 8H 9H"], (0, 20), id="trump breaks the tie"),
        pytest.param(["8S 9S TS", "7H 8H 9H"], (20, 0), id="top card before trump"),
        pytest.param(["QS KS AS", "7D 8D 9D TD"], (0, 50), id="kind before top card"),
        pytest.param(["7S 8S 9S TS JS", "QS QH QD QC"], (0, 100), id="a four beats a cent"),
        pytest.param(["KS KH KD KC", "TS TH TD TC"], (0, 100), id="tens beat kings"),
        pytest.param(["7S 8S 9S TS JS QS", "9D TD JD QD KD"], (0, 100), id="length is nothing"),
    ],
)
def test_whose_declarations_score(holding, declarations):
    assert score_deal(finished(100, holding=holding)).declarations == declarations


def test_sweepers_score_the_declarations_of_a_team_without_a_trick():
    score = score_deal(finished(152, holding=["", "7S 8S 9S TS"], belote=1, capot=0))
    assert (score.declarations, score.scored) == ((0, 50), (302, 20))


def test_a_litige_holds_81_and_the_next_takers_go_dedans():
    first = score_deal(finished(81))
    assert (first.outcome, first.scored, first.held) == ("litige", (0, 81), 81)
    second = score_deal(finished(40), first.totals, first.held)
    assert (second.outcome, second.scored, second.held) == ("dedans", (0, 243), 0)


@pytest.mark.parametrize(("tie", "scored"), [("made", (81, 81)), ("dedans", (0, 162))])
def test_the_option_tie(tie, scored):
    score = score_deal(finished(81, tie=tie))
    assert (score.outcome, score.scored, score.held) == (tie, scored, 0)


@pytest.mark.parametrize(
    ("totals", "winner"),
    [((999, 0), None), ((1000, 0), 0), ((1010, 1020), 1), ((1010, 1010), None)],
)
def test_winning(totals, winner):
    assert winner_at(totals, 1000) == winner
