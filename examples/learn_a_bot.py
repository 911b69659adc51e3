"""Train a bot by self-play, with NumPy alone: python examples/learn_a_bot.py [coinche]

Then rate it: belote arena examples.learn_a_bot:Learner random [--game coinche]
"""

import argparse
import json
import random
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots import Bot
from belote_hub.bots.environment import ACTIONS, LAYOUT, action_of, env, move_of, observe
from belote_hub.rules import Options, View

Array: TypeAlias = NDArray[Any]
Weights: TypeAlias = dict[str, Array]
Choice: TypeAlias = tuple[str, Array, Array, int]  # Who chose, inputs, mask and action.

FILE = "learner.npz"
UNITS, BATCH, RATE = 48, 16, 0.02
SUITS = "SHDC"


def places(*parts: str) -> Array:
    return np.concatenate([np.arange(LAYOUT[part].start, LAYOUT[part].stop) for part in parts])


def inputs_for(suit: int) -> Array:
    """Where an observation tells of this suit's cards, and of the contract."""
    cards = places("hand", "upcard", "trick", "played").reshape(-1, 4, 8)[:, suit].ravel()
    trump = places("trump")[[suit, 4, 5]]
    return np.concatenate([cards, trump, places("leader", "bidder", "value", "doubled")])


def outputs_for(suit: str) -> list[int]:
    """Each action's output: its like in spades if it is in this suit, and in hearts if not."""
    return [
        action_of(move[:-1] + ("S" if move[-1] == suit else "H") if move[-1] in SUITS else move)
        for move in ACTIONS
    ]


# One small network looks at each suit in turn, so what it learns of one serves for all four.
INPUTS = np.array([inputs_for(suit) for suit in range(4)])
OUTPUTS = np.array([outputs_for(suit) for suit in SUITS])


def new_weights(rng: np.random.Generator) -> Weights:
    """A network that finds every legal move as likely as the next."""
    return {
        "hidden": rng.normal(0, 0.2, (INPUTS.shape[1], UNITS)).astype(np.float32),
        "policy": np.zeros((UNITS, len(ACTIONS)), np.float32),
    }


def think(weights: Weights, inputs: Array, masks: Array) -> tuple[Array, Array]:
    """The hidden layer for each suit, and the chance of each action."""
    hidden = np.tanh(inputs @ weights["hidden"])
    votes = (hidden @ weights["policy"])[..., np.arange(4)[:, None], OUTPUTS]
    logits = np.where(masks, votes.sum(-2), -np.inf)
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return hidden, odds / odds.sum(-1, keepdims=True)


class Learner(Bot):
    """Makes the move that the saved network likes best."""

    rules = 2

    def __init__(self) -> None:
        with np.load(FILE) as saved:
            self.weights = dict(saved)

    def choose(self, view: View, rng: random.Random) -> str:
        seen = observe(view)
        _, chances = think(self.weights, seen["observation"][INPUTS], seen["action_mask"])
        return move_of(rng.choice(np.flatnonzero(chances == chances.max())))


class Untrained(Learner):
    """The same network before it has learnt anything."""

    def __init__(self) -> None:
        self.weights = new_weights(np.random.default_rng(0))


def play(table: Any, seed: int, weights: Weights, rng: random.Random) -> list[Choice]:
    """Play all four seats of the deal that this seed gives, and return the choices made."""
    table.reset(seed=seed)
    choices = []
    for agent in table.agent_iter():
        seen, _, over, _, _ = table.last()
        if over:
            break
        inputs, mask = seen["observation"][INPUTS], seen["action_mask"]
        action, *others = legal = mask.nonzero()[0].tolist()
        if others:
            [action] = rng.choices(legal, think(weights, inputs, mask)[1][legal].tolist())
            choices.append((agent, inputs, mask, action))
        table.step(action)
    return choices


def gradient(
    weights: Weights, inputs: Array, masks: Array, actions: Array, gains: Array
) -> Weights:
    """REINFORCE: the way to make each action likelier, in proportion to its gain."""
    hidden, chances = think(weights, inputs, masks)
    to_logits = -chances * gains[:, None]
    to_logits[np.arange(len(actions)), actions] += gains
    # A bonus for entropy. Bids get more, or it would learn never to take before it could play.
    bonus, logs = np.where(actions >= action_of("pass"), 0.1, 0.02), np.log(chances + 1e-9)
    to_logits -= bonus[:, None] * chances * (logs - (chances * logs).sum(1, keepdims=True))
    to_votes = (to_logits @ np.eye(len(ACTIONS), dtype=np.float32)[OUTPUTS]).swapaxes(0, 1)
    to_hidden = (to_votes @ weights["policy"].T) * (1 - hidden**2)
    both = [0, 1], [0, 1]  # Add up over the choices and the suits.
    return {
        "hidden": np.tensordot(inputs, to_hidden, both),
        "policy": np.tensordot(hidden, to_votes, both),
    }


def train(weights: Weights, options: Options, rng: random.Random) -> Iterator[str]:
    """Change the weights after each batch of deals, by RMSProp. Yields how each deal ended."""
    table = env(options)
    squares = {name: np.zeros_like(array) for name, array in weights.items()}
    while True:
        batch = []
        for seed in [rng.getrandbits(32) for _ in range(BATCH)]:
            # Playing the same cards twice tells good play from good luck.
            tries = []
            for _ in range(2):
                choices = play(table, seed, weights, rng)
                tries.append((choices, {a: np.arcsinh(r / 100) for a, r in table.rewards.items()}))
                yield table.game.scores[-1].outcome
            for (choices, rewards), (_, other) in (tries, tries[::-1]):
                for agent, *choice in choices:
                    batch.append((*choice, np.float32(rewards[agent] - other[agent]) / 2))
        for name, slope in gradient(weights, *map(np.array, zip(*batch, strict=True))).items():
            squares[name] += 0.05 * (slope**2 - squares[name])
            weights[name] += RATE * slope / (np.sqrt(squares[name]) + 0.1)


def main() -> None:
    parser = argparse.ArgumentParser(description=f"Train a bot, and save it as {FILE}.")
    parser.add_argument("game", nargs="?", default="belote", help="or concours, coinche, contree")
    parser.add_argument("--rules", default="{}", help='in JSON, as {"undertrump": false}')
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    try:
        options = Options.preset(given.game, **json.loads(given.rules))
        weights = new_weights(np.random.default_rng(given.seed))
    except (json.JSONDecodeError, TypeError):
        parser.error("""--rules takes a JSON object, as '{"undertrump": false}'""")
    except ValueError as error:
        parser.error(str(error))
    training = train(weights, options, random.Random(given.seed))
    for done in range(0, given.deals, 1000):
        ends = list(islice(training, min(1000, given.deals - done)))
        made, dedans = ends.count("made"), ends.count("dedans")
        print(f"{done + len(ends):6} deals: {made} contracts made, {dedans} dedans", flush=True)
    np.savez(FILE, hidden=weights["hidden"], policy=weights["policy"])
    print(f"Saved {FILE}")


if __name__ == "__main__":
    main()
