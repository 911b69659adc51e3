import random
import subprocess
import sys
from dataclasses import replace
from hashlib import sha256

import pytest

from belote_hub.bots import LEVELS, make_bot
from belote_hub.bots.arena import run_match
from belote_hub.bots.levels import VERSION
from belote_hub.rules import DECK, Game, Options
from belote_hub.rules.shuffle import shuffled_deck
from support.positions import every_option, every_turn, turn_view, with_unseen_cards_swapped


@pytest.mark.parametrize("level", LEVELS)
def test_swapping_the_cards_that_a_seat_cannot_see_changes_no_move(level):
    bot, rng, swaps = make_bot(level), random.Random(1), 0
    for seed in range(8):
        for deal in every_turn(seed, "beginner", every_option)[seed:-1:7]:
            other = with_unseen_cards_swapped(deal, rng)
            swaps += other.hands != deal.hands
            view = turn_view(other)
            # Nor does the order of the hand, which a client is free to sort.
            view = replace(view, hand=view.hand[::-1], legal=view.legal[::-1])
            move = bot.choose(turn_view(deal), random.Random(seed))
            assert move == bot.choose(view, random.Random(seed))
            assert move in deal.legal
    assert swaps > 20


def test_the_expert_plays_as_its_version_did():
    """If this fails because the expert was changed, raise VERSION and add its fingerprint.

    If it fails on one kind of machine only, the Daily is not the same for everybody.
    """
    fingerprints = {1: "bbd2d9420c89992e", 2: "1238b7bc92870622", 3: "66bf82419fd648ac"}
    expert, thoughts = make_bot("expert"), []
    short = Options(target=100, declarations=False, undertrump=False)
    for options in (Options(), short, Options.preset("coinche", no_and_all_trump=True)):
        game = Game(options).deal(shuffled_deck("fingerprint", options.target))
        while game.turn is not None:
            move, estimates, _ = expert.think(
                game.view(game.turn), random.Random(bytes(len(thoughts)))
            )
            thoughts.append((move, [tuple(estimate) for estimate in estimates.values()]))
            game = game.play(move)
    assert len(thoughts) > 96
    assert sha256(repr(thoughts).encode()).hexdigest()[:16] == fingerprints[VERSION]


def test_basic_wins_95_games_in_100_against_random():
    rng, wins = random.Random(1), 0
    for number in range(200):
        team, game = number % 2, Game()
        bots = {team: make_bot("basic"), 1 - team: make_bot("random")}
        while game.winner is None:
            if game.turn is None:
                game = game.deal(rng.sample(DECK, 32))
            game = game.play(bots[game.turn % 2].choose(game.view(game.turn), rng))
        wins += game.winner == team
    assert wins >= 190


@pytest.mark.parametrize(
    ("names", "deals"), [(("beginner", "random"), 40), (("basic", "beginner"), 200)]
)
@pytest.mark.parametrize("options", [Options(), Options.preset("coinche", no_and_all_trump=True)])
def test_the_cheap_levels_are_in_order(names, deals, options):
    assert run_match(names, deals, seed=1, options=options).interval[0] > 0


@pytest.mark.parametrize("level", LEVELS)
def test_a_dealer_who_must_take_does(level):
    game = Game(Options(thrown_in="dealer_takes", no_and_all_trump=True)).deal(sorted(DECK))
    for _ in range(7):
        game = game.play("pass")
    assert make_bot(level).choose(game.view(game.turn), random.Random(1)).startswith("take:")


@pytest.mark.parametrize("level", ["beginner", "basic"])
def test_a_cheap_level_plays_legally_under_any_options(level):
    trumps = {every_turn(seed, level, every_option)[-1].contract.trump for seed in range(100)}
    assert len(trumps) == 6


def test_the_cheap_levels_load_neither_numba_nor_numpy():
    script = (
        "import sys, belote_hub.bots.advice, belote_hub.server.thinking.thinkers;"
        "[belote_hub.bots.make_bot(name) for name in belote_hub.bots.LEVELS[:-1]];"
        "print(*{'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_a_level_may_be_typed_in_any_case():
    assert type(make_bot(" Basic ")) is type(make_bot("belote_hub.bots.basic:Basic"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("exprt", "give random, beginner, basic, expert or module:Class"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        ("json:Nothing", "has no attribute 'Nothing'"),
        ("json:JSONDecoder", "no method choose"),
        ("belote_hub.bots:Bot", "abstract"),
    ],
)
def test_a_name_that_is_no_bot_is_refused_with_the_cause(name, cause):
    with pytest.raises(ValueError, match=cause):
        make_bot(name)
