"""The rules behind PettingZoo's interface for agents that take turns."""

import random
from operator import index
from typing import Any, Final, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space
from pettingzoo import AECEnv

from belote_hub.bots.environment.actions import ACTIONS, move_of
from belote_hub.bots.environment.observation import Observation, highest_values, observe
from belote_hub.bots.environment.rendering import as_text
from belote_hub.rules import DECK, Deal, Game, Malformed, Options, View
from belote_hub.rules.errors import quoted
from belote_hub.rules.seats import SEATS, Pair, team_of
from belote_hub.rules.sheet import Sheet
from belote_hub.rules.view import view_of

_AGENTS: Final = tuple(f"player_{seat}" for seat in SEATS)
_SEAT_OF: Final = {agent: seat for seat, agent in enumerate(_AGENTS)}
_MOST_DEALS: Final = 300
"""Four agents that always pass would never end a game."""


class BeloteEnv(AECEnv[str, Any, Any]):
    """It checks the order of calls itself, since PettingZoo's wrappers slow every step."""

    def __init__(self, options: Options, episode: str, render_mode: str | None) -> None:
        modes = ["ansi", "human"]
        if episode not in ("deal", "game"):
            raise Malformed(f"an episode is a deal or a game, not {quoted(episode)}")
        if render_mode not in (None, *modes):
            raise Malformed(f"render_mode is ansi, human or None, not {quoted(render_mode)}")
        self.metadata = {"name": "belote_v0", "render_modes": modes, "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        self.agents: list[str] = []
        self.agent_selection = _AGENTS[0]  # So that `last` reaches the error that says to reset.
        self.action_spaces = {agent: Discrete(len(ACTIONS)) for agent in _AGENTS}
        self.observation_spaces = {agent: _observation_space() for agent in _AGENTS}
        # A `Game` would copy its deals at every move, so its parts are kept apart.
        self._sheet = Sheet(options)
        self._deals: list[Deal] = []
        self._episode = episode
        self._rng = random.Random()

    @property
    def game(self) -> Game:
        """The whole game, hidden cards included. It is for a critic or a record, not a policy."""
        self._require_reset()
        options, scores = self._sheet
        return Game(options, self._deals[0].dealer, tuple(self._deals), scores)

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> None:
        """Begin an episode. `options` may fix its first `dealer` and `deck`."""
        if seed is not None:
            self._rng.seed(index(seed))
        # Other keys are passed over, as PettingZoo requires.
        first = {"dealer": self._rng.randrange(4), "deck": self._shuffled(), **(options or {})}
        dealer = (
            int(first["dealer"]) if isinstance(first["dealer"], np.integer) else first["dealer"]
        )
        self._deals = [Deal.start(first["deck"], dealer, self._sheet.options)]
        self._sheet = Sheet(self._sheet.options)
        self._score_before = self._score()
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._pass_the_turn()

    def step(self, action: SupportsIndex | None) -> None:
        """Make the selected agent's move. An illegal one raises, and changes nothing."""
        if not self.agents:
            raise RuntimeError("no episode is in play: call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise Malformed(f"{agent} must move: None is for an agent whose episode is over")
        self._deals[-1] = deal = self._deals[-1].play(move_of(action))
        if deal.turn is None:
            self._finish_deal()
        self._pass_the_turn()

    def view(self, agent: str) -> View:
        """What an agent knows, in the form that a `Bot` is given."""
        self._require_reset()
        if agent not in _SEAT_OF:
            raise Malformed(f"unknown agent {quoted(agent)}: there are {', '.join(_AGENTS)}")
        return view_of(self._deals[-1], _SEAT_OF[agent], *self._score_before)

    def observe(self, agent: str) -> Observation:
        return observe(self.view(agent))

    def render(self) -> str | None:
        """The selected agent's view as text: returned for `ansi`, and printed for `human`."""
        if self.render_mode is None:
            raise RuntimeError("to render, give env() a render_mode: ansi or human")
        text = as_text(self.view(self.agent_selection))
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release. PettingZoo asks for this wherever there is `render`."""

    def _require_reset(self) -> None:
        if not self._deals:
            raise RuntimeError("no cards have been dealt: call reset()")

    def _score(self) -> tuple[Pair, int, int]:
        return self._sheet.totals, self._sheet.held, self._sheet.deals_played

    def _shuffled(self) -> list[str]:
        return self._rng.sample(DECK, len(DECK))

    def _pass_the_turn(self) -> None:
        turn = self._deals[-1].turn
        self.agent_selection = _AGENTS[0 if turn is None else turn]
        if self.render_mode == "human":
            self.render()

    def _finish_deal(self) -> None:
        self._sheet = sheet = self._sheet.after(self._deals[-1])
        if self._episode == "deal":
            self._terminate(sheet.totals[0] - sheet.totals[1])
        elif sheet.over:
            self._terminate({0: 1, 1: -1, None: 0}[sheet.winner])
        elif len(self._deals) == _MOST_DEALS:
            self.truncations = dict.fromkeys(_AGENTS, True)
        else:
            dealer, self._score_before = sheet.next_dealer(self._deals[0].dealer), self._score()
            self._deals.append(Deal.start(self._shuffled(), dealer, sheet.options))

    def _terminate(self, north_south: int) -> None:
        by_team = float(north_south), float(-north_south)
        self.rewards = {agent: by_team[team_of(seat)] for agent, seat in _SEAT_OF.items()}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(_AGENTS, True)


def _observation_space() -> Space[Any]:
    mask = Box(0, 1, (len(ACTIONS),), np.int8)
    return Dict({"observation": Box(0, highest_values(), dtype=np.float32), "action_mask": mask})
