import json

import pytest
from typer.testing import CliRunner

from belote_hub.cli import review as command
from belote_hub.cli.main import app
from belote_hub.rules import Game, replay, to_record
from belote_hub.server.community import analysis
from support.records import proven_record


def review(record, *flags):
    return CliRunner().invoke(app, ["review", "-", *flags], input=json.dumps(record))


def test_the_text_shows_the_score_each_mark_and_hindsight_apart():
    record = proven_record()
    found, text = json.loads(review(record, "--json").stdout), review(record).stdout
    graph, marks = text.split("The decisions that cost South most")
    marks, hindsight = marks.split("Hindsight, with all four hands open")
    assert graph.count("#") >= 20 and graph.count("|") == len(record["deals"]) + 1
    assert marks.count("Better: ") == len(found["marks"]) > 0
    assert f"1. Deal {found['marks'][0]['deal']}, " in marks
    assert hindsight.count(" more than ") == len(found["hindsight"]) > 0


@pytest.mark.parametrize("seat", ["West", " w", "3"])
def test_a_seat_is_named_as_people_would(seat):
    result = review(to_record(Game()), "--seat", seat)
    assert "West had no decision" in result.stdout and "East-West" in result.stdout


def test_a_wrong_seat_or_record_is_one_line():
    for result, cause in ((review({}, "--seat", "4"), "--seat takes"), (review({}), "not a game")):
        assert (result.exit_code, result.stdout) == (1, "")
        assert cause in result.stderr and result.stderr.count("\n") == 1


def test_a_long_record_is_reviewed_in_parts_with_progress(monkeypatch):
    monkeypatch.setattr(analysis, "MAX_DECISIONS", 12)
    monkeypatch.setattr(command, "_TOLD_EVERY", 2)
    record = proven_record()
    every = list(analysis.decisions(record, replay(record), 0))
    following = every[12].deal
    first = review(record, "--json")
    judged = json.loads(first.stdout)["decisions"]
    assert judged == sum(decision.deal < following for decision in every)
    assert (
        f"add --from-deal {following}." in first.stderr and f"2/{judged} decisions" in first.stderr
    )
    rest = json.loads(review(record, "--json", "--from-deal", str(following)).stdout)
    assert rest["decisions"] and all(mark["deal"] >= following for mark in rest["marks"])
    assert "the record has" in review(record, "--from-deal", "999").stderr
    assert '"signals" must be' in review(record | {"signals": "loud"}).stderr
