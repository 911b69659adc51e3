"""Games and records for the tests of the rules and of the commands that read records."""

import json
import random
from pathlib import Path

from belote_hub.rules import DECK, Game, Options, shuffle, to_record
from belote_hub.rules.options import CHOICES, DEFAULTS

CASES = Path(__file__).parents[1] / "rules" / "cases"


def cases(name):
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def random_options(rng, **fixed):
    """Any options, or one time in four those of rules 1. The game is a short one."""
    drawn = {
        name: rng.choice(CHOICES.get(name, (True, False)))
        for name in list(DEFAULTS)[: 4 if rng.random() < 0.25 else None]
    }
    drawn["target"] = rng.choice([1, 500, 1000])
    if "deals" in drawn:
        drawn["deals"] = rng.choice([0, 0, 1, 3])
    return Options(**drawn | fixed)


def random_move(rng, legal):
    """Passes and doubles often, and bids low, so that an auction can end in every way."""
    if "pass" in legal and rng.random() < 0.5:
        return "pass"
    return rng.choice([*legal[:8], legal[-1]] if len(legal) > 8 and rng.random() < 0.9 else legal)


def positions(seed, game=None, deck_for=None):
    """Every state of one random game, the last being its end."""
    rng = random.Random(seed)
    game = game or Game(random_options(rng), rng.randrange(4))
    while not game.over:
        if game.turn is None:
            game = game.deal(deck_for(len(game.deals)) if deck_for else rng.sample(DECK, 32))
        else:
            game = game.play(random_move(rng, game.legal))
        yield game


def proven_record(
    nonces=("a1" * 16, None, "b2" * 16, None), seats=("ana", "bot", "bo", "bot"), game="belote"
):
    """A finished game with its proof, as an honest hub would record it."""
    options, secret = Options.preset(game, target=300), "5e" * 32
    seed = shuffle.game_seed(secret, nonces)
    opening = Game(options, shuffle.first_dealer(seed))
    *_, game = positions(1, opening, lambda index: shuffle.shuffled_deck(seed, index))
    fairness = {
        "label": "game-1",
        "commitment": shuffle.commitment("game-1", options, seats, secret),
        "seats": list(seats),
        "promises": [nonce and shuffle.promise(nonce) for nonce in nonces],
        "nonces": list(nonces),
        "secret": secret,
    }
    return {**to_record(game), "fairness": fairness}
