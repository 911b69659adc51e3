import random
from dataclasses import replace

import numpy as np
import pytest

from belote_hub.bots import sample_deals
from belote_hub.bots.environment import ACTIONS, LAYOUT, action_of, env, observe
from belote_hub.rules import DECK, Game, Options
from belote_hub.rules.cards import TRUMPS
from belote_hub.rules.options import CHOICES, DEFAULTS, ONLY_FOR, RANGES
from belote_hub.rules.view import view_of
from support.games import GAMES
from support.positions import every_option, every_turn


def parts(view):
    numbers = observe(view)["observation"]
    return {name: numbers[part] for name, part in LAYOUT.items()}


def marked(part, columns):
    """A part's (row, column) pairs, each as often as its number says."""
    rows = part.reshape(-1, len(columns)).astype(int)
    return sorted((r, columns[c]) for r, c in np.argwhere(rows).tolist() for _ in range(rows[r, c]))


def test_every_part_reads_back_as_the_view_says():
    seen = set()
    for seed in range(30):
        for deal in every_turn(seed, "random", every_option)[seed % 5 :: 5]:
            view = view_of(deal, (seed + len(deal.moves)) % 4)
            observed = parts(view)
            for name, (columns, pairs) in expected_of(view).items():
                assert marked(observed[name], columns) == sorted(pairs), (seed, name)
                seen.update([name] if pairs else [])
    assert seen == LAYOUT.keys() - {"rules", "signals", "score"}


def expected_of(view):
    def rows(pairs):
        return [((seat - view.seat) % 4, item) for seat, item in pairs if seat is not None]

    plays, done, terms = view.plays, 4 * len(view.tricks), view.terms
    led = [plays[n - n % 4][1][1] for n in range(len(plays))]
    voids = {(seat, suit) for (seat, card), suit in zip(plays, led, strict=True) if card[1] != suit}
    opening = next((n for n, bid in enumerate(view.bids) if bid != "pass"), len(view.bids))
    declared = [(seat, kind) for seat, kinds in enumerate(view.declared) for kind in kinds]
    return {
        "hand": (DECK, [(0, card) for card in view.hand]),
        "upcard": (DECK, [(0, view.upcard)] if view.upcard else []),
        "trick": (DECK, rows(plays[done:])),
        "played": (DECK, rows(plays[:done])),
        "tricks": (DECK, [(n // 4, card) for n, (_, card) in enumerate(plays[:done])]),
        "voids": ("SHDC", rows(voids)),
        "dealer": ("x", rows([(view.dealer, "x")])),
        "turn": ("x", rows([(view.turn, "x")])),
        "leader": ("x", rows([(view.leader, "x")] if view.trump else [])),
        "bids": (ACTIONS[32:], set(rows(enumerate(view.bids, view.dealer + 1)))),
        "opening_passes": ("x", [(n, "x") for n in range(opening)]),
        "bidder": ("x", rows([(view.dealer + 1 + terms.place, "x")] if terms else [])),
        "trump": (TRUMPS, [(0, terms.trump)] if terms else []),
        "value": (range(80, 260, 10), [(0, terms.value)] if terms and terms.value else []),
        "doubled": ((2, 4), [(0, n) for n in (2, 4) if terms and terms.multiplier >= n]),
        "declared": (("tierce", "cinquante", "cent", "four"), rows(declared)),
        "shown": (DECK, rows((d.seat, card) for d in view.shown for card in d.cards)),
        "belotes": ("SHDC", rows(view.belotes)),
    }


@pytest.mark.parametrize("game", GAMES)
def test_other_hidden_hands_give_the_same_observation(game):
    def observed(deal, seat):
        table.reset(options={"deck": deal.deck, "dealer": np.int64(deal.dealer)})
        for move in deal.moves:
            table.step(action_of(move))
        return {key: array.tolist() for key, array in table.observe(f"player_{seat}").items()}

    table, rng, differed = env(GAMES[game]), random.Random(game), 0
    for deal in every_turn(rng.randrange(999), "random", lambda _: GAMES[game])[::4]:
        seat = rng.randrange(4)
        [other] = sample_deals(view_of(deal, seat), 1, rng)
        assert observed(other, seat) == observed(deal, seat)
        differed += observed(other, seat ^ 1) != observed(deal, seat ^ 1)
    assert differed >= 4


def test_every_house_rule_can_be_seen():
    def rules(**options):
        return parts(Game(Options(**options)).deal(DECK).view(0))["rules"].tobytes()

    for name in DEFAULTS.keys() - RANGES.keys():
        values, variant = CHOICES.get(name, (True, False)), ONLY_FOR.get(name, "classic")
        assert len({rules(**{"variant": variant, name: v}) for v in values}) == len(values), name


def test_the_score_and_the_calls_are_the_viewers():
    view = replace(Game().deal(DECK).view(1), totals=(250, 500), held=125, signals="indirect")
    assert parts(view)["score"].tolist() == [0.5, 0.25, 0.125, 1, 0]
    assert parts(view)["signals"].tolist() == [0, 1]
    view = replace(view, seat=2, options=Options(deals=12), deals_played=7, signals="none")
    assert parts(view)["score"].tolist() == [0.25, 0.5, 0.125, 0, 0.5]
    assert not parts(view)["signals"].any()


def test_changing_an_observation_changes_no_later_one():
    view = Game().deal(DECK).view(0)
    first = observe(view)
    kept = {key: array.copy() for key, array in first.items()}
    for array in first.values():
        array[:] = 7
    assert all(np.array_equal(array, kept[key]) for key, array in observe(view).items())
