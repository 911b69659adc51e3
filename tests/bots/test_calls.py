"""Giving and reading calls. Hearts are trump."""

import random
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from belote_hub.bots import calls, make_bot
from belote_hub.bots.coach import advise
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import INDEX
from belote_hub.bots.engine.policy import new_network
from belote_hub.bots.estimates import WEIGHTS
from belote_hub.bots.inference import draw_worlds
from belote_hub.bots.memory import Memory
from belote_hub.rules import Options
from belote_hub.rules.signals import suit_called
from support.positions import every_option, every_turn, position, turn_view

HANDS = (
    "JH 9H AH KS 8S 9D JD 8C / QH 8H 9S 7S TD 8D KC JC"
    " / AS TS AD 7D QD AC 7C QC / TH KH 7H QS JS KD TC 9C"
)


def view_after(cards, signals="direct"):
    return replace(turn_view(position(HANDS, taker=0, cards=cards)), signals=signals)


@pytest.mark.parametrize(
    ("card", "trump", "direct", "indirect"),
    [
        ("7C", "H", "C", "S"),
        ("9S", "H", "S", "C"),
        ("8D", "H", "D", None),
        ("8D", "NT", "D", "H"),
        ("JC", "H", None, None),
        ("TC", "H", None, None),
    ],
)
def test_what_a_first_discard_asks_for(card, trump, direct, indirect):
    asked = [suit_called(card, trump, signals) for signals in ("direct", "indirect", "none")]
    assert asked == [direct, indirect, None]


def test_only_the_first_discard_calls_and_a_call_falls_once_its_suit_is_led():
    def wanted(cards, signals="direct"):
        return calls.suit_wanted(Memory(view_after(cards, signals)))

    called = "JH 8H 7C 7H"
    assert [wanted(called, signals) for signals in ("direct", "indirect", "none")] == [
        "C",
        "S",
        None,
    ]
    assert wanted(f"{called} 9H QH 7D KH") == "C"
    assert wanted("JH 8H QC 7H 9H QH 7D KH") is None
    assert wanted("JH 8H 7D 7H 9H QH 7C KH") == "D"
    assert wanted(f"{called} 8C JC AC 9C QC TC AH KC") is None


@pytest.mark.parametrize("level", ["basic", "expert", "belote_hub.bots.instinct:Instinct"])
@pytest.mark.parametrize(("signals", "discard", "suit"), [
    ("direct", "7C", "C"), ("direct", "7D", "D"), ("indirect", "7C", "S"),
])  # fmt: skip
def test_once_trumps_are_drawn_a_call_is_answered(level, signals, discard, suit):
    view = view_after(f"JH 8H {discard} 7H 9H QH QD KH AH 7S QC TH", signals)
    assert make_bot(level).choose(view, random.Random(1))[1] == suit


def test_the_coach_says_that_the_partner_called():
    view = view_after("JH 8H 7C 7H 9H QH QD KH AH 7S QC TH")
    assert "Your partner called for clubs" in map(str, advise(view, random.Random(1)).reasons)
    silent = advise(replace(view, signals="none"), random.Random(1))
    assert not [reason for reason in silent.reasons if "call" in reason.code]


def test_the_engine_hears_the_same_calls():
    heard = 0
    for seed in range(240):
        signals = ("direct", "indirect", "none")[seed % 3]
        for deal in every_turn(seed, "basic", every_option)[-33:-9]:
            memory = Memory(replace(turn_view(deal), signals=signals))
            if not deal.trick and (suit := calls.suit_wanted(memory)):
                state = draw_worlds(memory, new_network(WEIGHTS), 3, 1, random.Random(1)).states[0]
                nibble = INDEX[memory.trump]["A" + suit] // 8 * 4
                assert state[st.CALLED] >> nibble + memory.partner & 1
                heard += 1
    assert heard > 5


@pytest.mark.parametrize("level", ["basic", "expert"])
@pytest.mark.parametrize(("game", "signals"), [("belote", "direct"), ("contree", "indirect")])
def test_three_calls_in_four_are_answered_and_the_calls_given_are_true(
    level, game, signals, monkeypatch
):
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[2]), *sys.path])
    from benchmarks.bots.calls import measure

    found = measure(make_bot(level), Options.preset(game), signals, 60, seed=1)
    assert found["led after call"] >= 45
    assert found["led after other"] < found["other"] / 2
    assert found["gave 1"] > 4 * found["gave -1"] + 10
