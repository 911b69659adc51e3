"""Coinche, no-trump, all-trump and the house rules, beyond what the cases hold."""

from hashlib import sha256

import pytest

from belote_hub.rules import (
    DECK,
    Deal,
    Game,
    IllegalMove,
    Malformed,
    Options,
    legal_cards,
    parse_move,
    points,
    replay,
    score_sheet,
    shuffle,
    to_record,
)
from belote_hub.rules.cards import TRUMPS
from belote_hub.rules.options import PRESETS, nearest_preset
from support.positions import played
from support.records import positions

COINCHE = Options.preset("Coinche")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("BID:100:h", "bid:100:H"),
        ("110 ♥", "bid:110:H"),
        ("bid 90 sa", "bid:90:NT"),
        ("Capot TA", "bid:capot:AT"),
        ("capot c", "bid:capot:C"),
        ("take: sa", "take:NT"),
        ("Coinché", "double"),
        ("contre", "double"),
        ("surcontre", "redouble"),
        ("SURCOINCHE", "redouble"),
        ("10 h", "TH"),
    ],
)
def test_bids_as_people_type_them(typed, move):
    assert parse_move(typed) == move


@pytest.mark.parametrize("typed", ["12H", "bid:80", "bid::H", "bid:080:H", "bid:\u0668\u0660:H"])
def test_what_is_no_bid(typed):
    with pytest.raises(Malformed, match="is not a move"):
        parse_move(typed)


def test_a_record_may_space_its_bids():
    record = to_record(Game(COINCHE).deal(DECK))
    record["deals"][0]["moves"] = "bid 80 h, Bid: 100 : S coinche"
    assert replay(record).deals[0].bids == ("bid:80:H", "bid:100:S", "double")


@pytest.mark.parametrize(
    ("bids", "legal"),
    [
        ("bid:240:S", "pass bid:capot:S bid:capot:H bid:capot:D bid:capot:C double"),
        ("bid:capot:S pass", "pass"),
        ("bid:capot:S pass pass", "pass double"),
        ("bid:80:S double", "pass redouble"),
        ("bid:80:S double pass", "pass"),
        ("bid:80:S pass pass double pass pass", "pass redouble"),
    ],
)
def test_what_may_be_said(bids, legal):
    assert played(Deal.start(DECK, 3, COINCHE), bids.split()).legal == tuple(legal.split())


@pytest.mark.parametrize("trump", TRUMPS)
def test_the_cards_make_152_under_every_trump(trump):
    assert sum(points(card, trump) for card in DECK) == 152


@pytest.mark.parametrize(
    ("trump", "hand", "trick", "legal"),
    [
        ("NT", "AH 7H JS", "KH", "AH 7H"),
        ("NT", "AD JS", "KH", "AD JS"),
        ("AT", "JH 7H JS", "9H 8H", "JH"),
        ("AT", "AH 7H JS", "9H JD", "AH 7H"),
        ("AT", "AD JS", "KH", "AD JS"),
    ],
)
def test_following_with_no_trump_suit(trump, hand, trick, legal):
    assert legal_cards(hand.split(), trick.split(), trump) == tuple(legal.split())


def test_an_option_of_the_other_variant_is_checked_and_then_reset():
    assert Options(scoring="bid_only", must_beat_defence=False) == Options()
    unused = {"tie": "made", "capot": 162, "thrown_in": "dealer_takes"}
    assert Options.preset("coinche", **unused) == COINCHE
    with pytest.raises(Malformed, match="scoring must be points_and_bid or bid_only, not 'x'"):
        Options(scoring="x")


@pytest.mark.parametrize(
    "wrong", [{"deals": 49}, {"deals": True}, {"capot": 252.0}, {"rounding": 1}]
)
def test_a_wrong_option_is_named(wrong):
    with pytest.raises(Malformed, match=f"the option {next(iter(wrong))} must be"):
        Options.from_dict(wrong)


def test_only_options_that_differ_from_their_defaults_reach_an_old_program():
    assert (list(Options().to_dict()), Options(tie="made").rules) == (
        ["target", "declarations", "tie", "undertrump"],
        1,
    )
    assert Options(rounding=True).to_dict() == Options().to_dict() | {"rounding": True}
    assert [options.rules for options in PRESETS.values()] == [1, 2, 2, 2]


def test_a_game_is_named_by_its_preset_and_what_differs_from_it():
    assert [nearest_preset(options) for options in PRESETS.values()] == [(n, {}) for n in PRESETS]
    assert nearest_preset(Options.preset(" Contrée", deals=4, target=1)) == (
        "contree",
        {"deals": 4},
    )


def test_the_second_commitment():
    options = "declarations=1,rounding=1,target=2000,tie=litige,undertrump=0,variant=coinche"
    text = f"belote-commitment-2|g|{options}|a|b|c|d|secret"
    assert shuffle.commitment("g", COINCHE, "abcd", "secret") == sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("winner", [1, None])
def test_a_stopped_game_keeps_its_finished_deals(winner):
    game = next(g for g in positions(3, Game(COINCHE)) if g.scores and g.deals[-1].trick)
    stopped = game.stop("conceded", winner)
    record = to_record(game) | {"stopped": {"why": "conceded", "winner": winner}}
    assert replay(record) == replay(to_record(stopped)) == stopped
    assert score_sheet(stopped) == score_sheet(game) | {"winner": winner, "over": True}
    assert (stopped.turn, len(stopped.deals)) == (None, len(game.scores))
    with pytest.raises(IllegalMove, match="The game is over"):
        stopped.deal(DECK)


@pytest.mark.parametrize("stop", [3, {"why": "rain"}, {"why": "forfeit", "winner": True}])
def test_a_wrong_stop_is_refused(stop):
    with pytest.raises(Malformed, match="must be"):
        replay(to_record(Game()) | {"stopped": stop})
