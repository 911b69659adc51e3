import copy
import random
import sys
from dataclasses import replace

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

from belote_hub.bots.environment import ACTIONS, action_of, env, move_of, observe
from belote_hub.rules import DECK, Game, IllegalMove, Malformed, Options, replay, to_record
from support.games import GAMES
from support.records import random_move


def started(*options, seed=1, **keywords):
    table = env(*options, **keywords)
    table.reset(seed=seed)
    return table


def finish(table, choose):
    """Play the episode out. Returns each agent's last reward, termination and truncation."""
    ends = {}
    for agent in table.agent_iter():
        _, *ends[agent], _ = table.last(observe=False)
        table.step(None if any(ends[agent][1:]) else action_of(choose(table.view(agent))))
    return [tuple(ends[agent]) for agent in table.possible_agents]


# An agent whose episode is over has no legal action, as in PettingZoo's own card games.
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("episode", ["deal", "game"])
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests_pass(game, episode):
    options = replace(GAMES[game], target=200, deals=min(GAMES[game].deals, 2))
    table = env(options, episode=episode)
    table.reset(seed=0)
    for seat, agent in enumerate(table.agents):
        table.action_space(agent).seed(seat)
    api_test(table)
    seed_test(lambda: env(options, episode=episode))


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_pays_each_seat_its_teams_margin(game):
    rng, table = random.Random(game), started(GAMES[game])
    for _ in range(3):
        table.reset()
        ends = finish(table, lambda view: random_move(rng, view.legal))
        [deal] = table.game.deals
        by_the_rules = Game(GAMES[game], deal.dealer).deal(deal.deck)
        for move in deal.moves:
            by_the_rules = by_the_rules.play(move)
        ours, theirs = by_the_rules.totals
        assert ends == [(ours - theirs, True, False), (theirs - ours, True, False)] * 2


@pytest.mark.parametrize("game", ["belote", "contree, house rules"])
def test_a_game_shows_the_views_of_the_rules_and_pays_its_winners(game):
    rng, table = random.Random(2), started(replace(GAMES[game], target=400), episode="game")

    def choose(view):
        seen = table.observe(table.agent_selection)
        assert view == table.game.view(table.game.turn)
        assert np.array_equal(seen["observation"], observe(view)["observation"])
        assert {move_of(a) for a in seen["action_mask"].nonzero()[0]} == set(view.legal)
        return random_move(rng, view.legal)

    ends = finish(table, choose)
    played = replay(to_record(table.game))
    assert played == table.game and played.over and len(played.deals) > 1
    assert ends == [(1 if seat % 2 == played.winner else -1, True, False) for seat in range(4)]


def test_passing_ends_a_deal_for_nothing_and_cuts_a_game_short():
    assert finish(started("contree"), lambda _: "pass") == [(0, True, False)] * 4
    table = started("contree", episode="game")
    assert finish(table, lambda _: "pass") == [(0, False, True)] * 4
    assert len(table.game.deals) == 300


def test_a_seed_fixes_the_episodes_that_follow_it():
    def deals(seed):
        table = started(seed=seed)
        return [table.reset() or table.game.deals[0] for _ in range(40)]

    assert deals(5) == deals(np.int64(5)) != deals(6)
    assert len({deal.deck for deal in deals(5)}) == 40
    assert {deal.dealer for deal in deals(5)} == {0, 1, 2, 3}


def test_the_first_deal_can_be_chosen():
    table = env()
    table.reset(options={"deck": " ".join(DECK).lower(), "dealer": 1})
    assert table.game == Game(first_dealer=1).deal(DECK) and table.agent_selection == "player_2"


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (action_of("7S"), IllegalMove, "Nobody has taken yet"),
        (action_of("bid:80:H"), IllegalMove, "This game has no bids"),
        (-1, Malformed, "from 0 to 148, not -1"),
        (149, Malformed, "from 0 to 148, not 149"),
        (32.0, Malformed, "whole number"),
        ("pass", Malformed, "whole number"),
        (None, Malformed, "must move"),
    ],
)
def test_a_bad_action_is_named_and_changes_nothing(action, error, words):
    table = started()
    before = table.game, table.agent_selection
    with pytest.raises(error, match=words):
        table.step(action)
    assert (table.game, table.agent_selection) == before


def test_pettingzoos_wrapper_makes_an_illegal_action_lose_instead():
    table = TerminateIllegalWrapper(env(), illegal_reward=-500)
    table.reset(seed=1)
    agent = table.agent_selection
    table.last()
    table.step(action_of("7S"))
    assert table.rewards[agent] == -500 and all(table.terminations.values())


def test_a_copy_plays_on_by_itself():
    table = started()
    copy.deepcopy(table).step(action_of("pass"))
    assert table.game.deals[0].bids == ()


def test_rendering_shows_one_seats_view(capsys):
    tables = [env(render_mode=mode) for mode in ("ansi", "human")]
    for table in tables:
        table.reset(options={"deck": DECK, "dealer": 3})
        for move in ("take:D", "7S"):
            table.step(action_of(move))
    assert tables[0].render().splitlines() == [
        "seat    East",
        "dealer  West",
        "turned  JD",
        "bids    South take:D",
        "table   7S",
        "hand    TS JS QS KH AH AD 7C 8C",
    ]
    assert capsys.readouterr().out.endswith(tables[0].render() + "\n")


def test_options_may_be_a_name_or_a_dict():
    assert started(" Contrée ").game.options == GAMES["contree"]
    assert started({"undertrump": False}).game.options == Options(undertrump=False)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: env("bridge"), "unknown game 'bridge'"),
        (lambda: env({"trumps": 1}), "unknown option 'trumps'"),
        (lambda: env(4), "give an Options"),
        (lambda: env(episode="trick"), "a deal or a game"),
        (lambda: env(render_mode="rgb_array"), "ansi, human or None"),
        (lambda: env().step(0), "call reset"),
        (lambda: env().last(), "call reset"),
        (lambda: started().render(), "give env.. a render_mode"),
        (lambda: started().observe("south"), "unknown agent 'south'"),
        (lambda: started().reset(options={"dealer": 4}), "the dealer must be a seat"),
        (lambda: action_of("bid:85:H"), "no game has the bid"),
        (lambda: action_of(3), "a move is text"),
        (lambda: observe(Game().deal(DECK).view(None)), "spectator"),
        (lambda: observe(Game().deal(DECK)), "give a View"),
    ],
)
def test_misuse_is_named(call, words):
    with pytest.raises((Malformed, RuntimeError), match=words):
        call()


def test_actions_and_moves_are_each_others_inverse():
    assert [action_of(move_of(action)) for action in np.arange(len(ACTIONS))] == [*range(149)]
    assert [move_of(action_of(text)) for text in ("10h", " 80 ♥ ")] == ["TH", "bid:80:H"]


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "belote_hub.bots.environment.aec", raising=False)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ModuleNotFoundError, match=r"pip install -e '\.\[rl\]'"):
        env()
