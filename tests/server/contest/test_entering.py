import pytest

from belote_hub.protocol import contests as requests
from belote_hub.protocol.errors import Refusal
from belote_hub.server.contest import entering, organising, setup
from support.contests import Paper


def refusal(action, *arguments, **fields):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **fields)
    return caught.value.code


def pairs(paper):
    return [" ".join(entrant.players) for entrant in paper.contest.entrants]


def test_a_partner_joins_by_the_invite_however_it_is_typed_and_a_repeat_changes_nothing():
    paper = Paper()
    ana = paper.enter("ana")
    for _ in range(2):
        paper.enter("ben", entrant=" E1", invite=f"{ana.invite.upper()} ")
        paper.enter("ana")
    assert (pairs(paper), len(paper.entries)) == (["ana ben"], 3)
    assert refusal(paper.enter, "cleo", invite=ana.invite) == "bad_invite"


@pytest.mark.parametrize("fields", [{"entrant": "e1"}, {"entrant": "e1", "invite": "é"}], ids=str)
def test_a_pair_cannot_be_joined_without_its_invite(fields):
    paper = Paper()
    paper.enter("ana")
    assert refusal(paper.enter, "ben", **fields) == "bad_invite"


def test_joining_a_pair_drops_an_incomplete_one_but_never_a_partner():
    paper = Paper(1)
    ana = paper.enter("ana", alone=True)
    paper.enter("ben")
    assert refusal(paper.enter, "p1", invite=ana.invite) == "not_allowed"
    assert not paper.enter("ben", invite=ana.invite).alone
    assert pairs(paper) == ["p1 p2", "ana ben"]
    assert paper.enter("cleo").id == "e4"


def test_the_organiser_pairs_and_parts_and_an_old_invite_then_fails():
    paper = Paper()
    ana, ben = paper.enter("ana", alone=True), paper.enter("ben", alone=True)
    request = requests.ContestPair("", ana.id, ben.id)
    assert refusal(organising.pair, paper.contest, "ana", request) == "not_host"
    for _ in range(2):
        paper.commit(organising.pair(paper.contest, "boss", request))
    assert pairs(paper) == ["ana ben"]
    for unknown in "e3", "e02", "ben":
        wrong = requests.ContestPair("", ana.id, unknown)
        assert refusal(organising.pair, paper.contest, "boss", wrong) == "not_allowed"
    for _ in range(2):
        paper.commit(organising.part(paper.contest, "boss", ana.id, (paper.ticket(),) * 2))
    assert pairs(paper) == ["ana", "ben"]
    assert refusal(paper.enter, "ben", invite=ana.invite) == "bad_invite"


def test_one_comes_back_after_withdrawing_but_not_after_being_withdrawn():
    paper = Paper(2)
    assert refusal(entering.withdraw, paper.contest, "p1", "e2") == "not_host"
    paper.commit(entering.withdraw(paper.contest, "p1", None))
    paper.withdraw("e2")
    assert paper.commit(entering.withdraw(paper.contest, "p3", None)) is None
    assert paper.enter("p2").withdrawn is None
    assert refusal(paper.enter, "p3") == "not_allowed"
    assert refusal(paper.enter, "p3", invite=paper.enter("ana").invite) == "not_allowed"
    back = requests.ContestEntrant("", "e2", back=True)
    paper.commit(organising.edit_entrant(paper.contest, "boss", back, too_late=False))
    assert len(paper.contest.ready_to_play()) == 2


@pytest.mark.parametrize(("entry", "most"), [("pairs", 4), ("melee", 8)])
def test_a_full_contest_has_room_again_when_somebody_withdraws(entry, most, monkeypatch):
    monkeypatch.setattr(entering, "MAX_PEOPLE", 8)
    paper = Paper(most, entry=entry)
    assert refusal(paper.add) == "contest_full"
    paper.withdraw("e1")
    paper.add()
    assert len(paper.contest.ready_to_play()) == most


def test_entering_and_withdrawing_for_ever_fills_nothing():
    paper = Paper(entry="melee")
    for _ in range(100):
        paper.withdraw(paper.add().id)
    assert (len(paper.contest.entrants), len(paper.contest.names)) == (64, 65)


def test_those_who_come_and_go_do_not_make_room_for_somebody_who_was_put_out():
    paper = Paper(1, entry="melee")
    paper.withdraw("e1")
    for _ in range(100):
        [player] = paper.add().players
        paper.commit(entering.withdraw(paper.contest, player, None))
    assert len(paper.contest.entrants) == 64
    assert refusal(paper.enter, "p1") == "not_allowed"


def test_closed_entries_still_let_a_partner_in_and_the_last_round_lets_nobody():
    paper = Paper(2, rounds=1)
    ana, cleo = paper.enter("ana"), paper.enter("cleo")
    paper.commit(setup.configure(paper.contest, "boss", requests.ContestConfigure("", closed=True)))
    assert refusal(paper.enter, "ben") == "contest_full"
    paper.enter("ben", invite=ana.invite)
    paper.draw()
    assert refusal(paper.enter, "dan", invite=cleo.invite) == "not_allowed"


def test_only_somebody_who_came_is_made_an_organiser_and_the_creator_stays_one():
    paper = Paper(2)
    assert refusal(setup.appoint, paper.contest, "boss", "stranger", True) == "not_allowed"
    for player in "p1", "p1", "p2", "p3":
        paper.commit(setup.appoint(paper.contest, "boss", player, True))
    assert paper.contest.details.organisers == ("boss", "p1", "p2", "p3")
    assert refusal(setup.appoint, paper.contest, "p1", "p4", True) == "not_allowed"
    assert refusal(setup.appoint, paper.contest, "p1", "boss", False) == "not_allowed"
    for _ in range(2):
        paper.commit(setup.appoint(paper.contest, "p1", "p1", False))
    assert paper.contest.details.organisers == ("boss", "p2", "p3")
