import json

import pytest
from typer.testing import CliRunner

from belote_hub.cli.main import app
from belote_hub.rules import shuffle
from support.records import proven_record


def verify(record):
    return CliRunner().invoke(app, ["verify", "-"], input=json.dumps(record))


def test_an_honest_record_is_verified():
    record = proven_record()
    result = verify(record)
    assert result.exit_code == 0
    assert f"Deals verified: {len(record['deals'])} decks" in result.stdout
    assert record["fairness"]["commitment"] in result.stdout
    assert "Nonces: South, North" in result.stdout


def test_a_game_without_nonces_says_what_it_lacks():
    result = verify(proven_record(nonces=[None] * 4))
    assert result.exit_code == 0
    assert "by the hub alone" in result.stdout


def swap_cards(first, second):
    def alter(record):
        deck = record["deals"][1]["deck"].split()
        deck[first], deck[second] = deck[second], deck[first]
        record["deals"][1]["deck"] = " ".join(deck)

    return alter


def put(name, value, seat=None):
    def alter(record):
        holder, key = (
            (record["fairness"], name) if seat is None else (record["fairness"][name], seat)
        )
        holder[key] = value

    return alter


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (swap_cards(0, 1), "the deck of deal 2 was altered: card 1 is"),
        (swap_cards(3, 31), "the deck of deal 2 was altered: card 4 is"),
        (lambda r: r["deals"].pop(0), "the deck of deal 1 was altered"),
        (lambda r: r.update(first_dealer=(r["first_dealer"] + 1) % 4), "dealt first"),
        (lambda r: r["options"].update(tie="made"), "do not match the commitment"),
        (lambda r: r["deals"][0].update(moves="AS"), "rule bid_first"),
        (lambda r: r.pop("fairness"), "there is no proof"),
        (lambda r: r.update(fairness=[]), "must be an object"),
        (put("secret", None), "has not revealed its secret"),
        (put("secret", "77" * 32), "do not match the commitment"),
        (put("seats", "eve", 1), "do not match the commitment"),
        (put("nonces", None, 2), "North promised a nonce, and it is missing"),
        (put("nonces", "c3" * 16, 2), "North's nonce is not the one promised"),
        (put("promises", None, 0), "South's nonce was never promised"),
        (put("promises", shuffle.promise("c3" * 16), 1), "East is a bot"),
        (put("nonces", ["a1" * 16]), "must be a list of four"),
        (put("nonces", 7, 0), '"nonces" cannot be 7'),
        (put("label", "game|1"), '"label" cannot be'),
        (put("label", "\ud800"), '"label" cannot be'),
    ],
)
def test_a_record_that_proves_nothing_fails_with_the_cause(alter, cause):
    record = proven_record()
    alter(record)
    result = verify(record)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_nonce_ground_for_a_bot_fails_although_every_hash_is_right():
    result = verify(proven_record(nonces=("a1" * 16, "c3" * 16, None, None)))
    assert result.exit_code == 1
    assert "East is a bot, and a bot may have no nonce" in result.stderr


def test_a_nonce_ground_for_one_player_of_the_daily_fails():
    nonces, seats = ("a1" * 16, None, None, None), ("player", "bot", "bot", "bot")
    result = verify(proven_record(nonces, seats))
    assert result.exit_code == 1
    assert "may have no nonce" in result.stderr
