"""What `belote play` makes of its arguments and of typed moves."""

import pytest
from typer.testing import CliRunner

from belote_hub.cli.main import app
from belote_hub.cli.play import find_room
from belote_hub.cli.terminal.parsing import meant_moves, parse_levels

FIRST, SECOND = ("pass", "take:H"), ("pass", "take:S", "take:D", "take:C")
HIGHER = (*FIRST, "take:NT", "take:AT")
BIDS = ("pass", "bid:100:S", "bid:100:H", "bid:110:S", "bid:110:H", "bid:capot:H", "double")
CARDS = ("TH", "QH", "AS", "7S")


@pytest.mark.parametrize(
    ("typed", "legal", "meant"),
    [
        *[(text, CARDS, ["TH"]) for text in ("10h", "Th", "10 ♥", "h10", "ten of hearts", "10")],
        *[(text, CARDS, ["AS"]) for text in ("as", "AS", "a", "Ace of Spades", "a s")],
        ("s", CARDS, ["AS", "7S"]),
        ("kd", CARDS, ["KD"]),
        ("k", CARDS, []),
        ("hello", CARDS, []),
        *[(text, FIRST, ["pass"]) for text in ("p", "Pass", "no")],
        *[(text, FIRST, ["take:H"]) for text in ("t", "take", "y", "h", "take hearts", "TAKE:♥")],
        ("s", FIRST, ["take:S"]),
        ("take", SECOND, ["take:S", "take:D", "take:C"]),
        ("take ♠ spades", SECOND, ["take:S"]),
        ("clubs", SECOND, ["take:C"]),
        ("10h", FIRST, ["TH"]),
        *[(text, HIGHER, ["take:H"]) for text in ("t", "cœur", "th")],
        *[(text, HIGHER, ["take:NT"]) for text in ("nt", "SA", "take no-trump", "sans atout")],
        *[(text, HIGHER, ["take:AT"]) for text in ("at", "ta", "t at", "Tout-Atout", "all trumps")],
        ("80 h", FIRST, ["bid:80:H"]),
        *[
            (text, BIDS, ["bid:100:H"])
            for text in ("100 h", "100H", "100♥️", "h100", "100 ♥ hearts", "bid:100:H", "100 à cœur")
        ],
        ("110 trèfle", BIDS, ["bid:110:C"]),
        ("capot sa", BIDS, ["bid:capot:NT"]),
        ("85 d", BIDS, ["bid:85:D"]),
        ("110", BIDS, ["bid:110:S", "bid:110:H"]),
        *[(text, BIDS, ["double"]) for text in ("coinche", "Coinché!", "contre", "x", "double")],
        *[(text, ("pass", "redouble"), ["redouble"]) for text in ("sur-coinche", "xx")],
        *[(text, BIDS, ["pass"]) for text in ("p", "passe")],
        *[(text, BIDS, []) for text in ("h", "c", "y", "t", "100 x", "100 h s")],
        ("y", ("pass", "double"), []),
    ],
)
def test_typed_moves(typed, legal, meant):
    assert meant_moves(typed, legal) == meant


def test_levels_for_each_seat():
    assert parse_levels("Basic") == ["basic"] * 4
    assert parse_levels("random, expert,basic")[1:] == ["random", "expert", "basic"]


@pytest.mark.parametrize(
    ("arguments", "found"),
    [
        (("den:9000", "k7m-q2x"), ("den:9000", "K7MQ2X")),
        (("https://b.example/#room=K7MQ2X", None), ("https://b.example/#room=K7MQ2X", "K7MQ2X")),
        (("k7mq2x", None), ("localhost", "K7MQ2X")),
        (("server", None), ("server", None)),
    ],
)
def test_a_hub_and_a_room(arguments, found):
    assert find_room(*arguments) == found


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--target 0", "target must be a whole number from 1"),
        ("--tie draw", "tie must be litige, made or dedans"),
        ("--game tarot", "unknown game"),
        ("--game coinche --tie made", "tie is for the game belote"),
        ("hub.invalid --daily --game coinche", "takes no options"),
        ("--bots wizard", "'wizard' is not a level"),
        ("--bots basic,expert", "give one level, three"),
        ("--seat up", "'up' is not a seat"),
        ("--pace inf", "--pace must be"),
        ("--quick", "--quick needs a hub's address"),
        ("--save /no/such/folder/game.json", "there is no folder"),
        ("redis://hub.invalid", "is not a hub's address"),
        ("hub.invalid OOPS", "is not a room's code"),
        ("hub.invalid --watch", "--watch needs a room's code"),
        ("hub.invalid K7MQ2X --create", "--create takes no room's code"),
        ("hub.invalid K7MQ2X --target 500", "its host's to choose"),
        ("hub.invalid --quick --solo", "do not go together"),
    ],
)
def test_bad_arguments_are_refused_before_connecting(arguments, cause):
    result = CliRunner().invoke(app, ["play", *arguments.split()])
    assert result.exit_code == 1
    assert cause in result.stderr
