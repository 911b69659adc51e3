"""A contest played through the client library, and its check against the games' records."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from functools import partial

from belote_hub.client import HubError
from belote_hub.rules import Options, replay
from belote_hub.server.hub.contests.contest_log import log_name
from belote_hub.server.hub.rooms import table_log
from belote_hub.server.table import log
from belote_hub.server.table.result import Result
from support.chaos.chat import Chatter
from support.chaos.tables import connects
from support.chaos.witness import Witness
from support.records import random_move
from support.waiting import eventually


@dataclass
class Results:
    rounds: list
    """The contest's state for each round."""
    games: dict
    """Each game, replayed from its record, by its id."""
    unrecorded: tuple = ()
    """The games whose result the hub does not have. Their records are their rooms'."""


class Club:
    """An organiser and so many pairs, who also write in the contest's chat."""

    def __init__(self, urls, rng, pairs, timeout, think=0):
        """`think` is the most seconds that a player takes over a move."""
        self.clients = [
            Witness(rng.sample(urls, len(urls)), timeout=timeout, rules=2)
            for _ in range(1 + 2 * pairs)
        ]
        self.boss, *self._players = self.clients
        self.failures, self.rooms = [], []
        self._rng, self._think, self._progress = rng, think, 0

    async def open(self, game, rounds, deals):
        await asyncio.gather(*(eventually(partial(connects, c)) for c in self.clients))
        options = Options.preset(game, deals=deals)
        code = await self.boss.create_contest("Chaos", options, rounds=rounds)
        self.log, self._rounds = log_name(code), rounds
        for one, other in zip(self._players[::2], self._players[1::2], strict=True):
            await other.enter_contest((await one.enter_contest(code))["link"])
        self._chatter = Chatter(self.clients, self._rng, code)
        await self._chatter.follow()

    async def play(self, draw):
        """`draw(round)` has the organiser draw it."""
        playing = (each.play_contest(self._choose) for each in self._players)
        try:
            await asyncio.gather(
                self._organise(draw), self._chatter.talk(lambda: self._progress), *playing
            )
        except HubError as error:
            self.failures.append(f"{error.code}: {error}")

    async def _choose(self, view):
        if self._think:
            await asyncio.sleep(self._rng.uniform(0, self._think))
        return random_move(self._rng, view.legal)

    async def _organise(self, draw):
        # A failover can take back a draw, so the contest is asked which round is next.
        while (state := await self._between_rounds())["phase"] != "over":
            self._progress = (state["round"] + 0.99) / self._rounds
            await draw(state["round"] + 1)
        self._progress = 1

    async def _between_rounds(self):
        return await self.boss.wait_for_contest(lambda state: state["phase"] != "playing")

    async def results(self, store):
        rounds = [await self.boss.contest(round=n) for n in range(1, self._rounds + 1)]
        tables = [table for state in rounds for table in state["tables"]]
        self.rooms = [table["room"] for table in tables]
        games, unrecorded = {}, ()
        for table in tables:
            try:
                record = (await self.boss.game(table["game"]))["record"]
            except HubError as error:
                if error.code != "unknown_game":
                    raise
                entries, _ = await store.read(table_log.log_name(table["room"]))
                stored = log.rebuild([entry.data for entry in entries])
                record = Result.of(stored).record(with_secret=False)
                unrecorded += (table["game"],)
            games[table["game"]] = replay(record)
        return Results(rounds, games, unrecorded)

    async def transcript(self):
        return await self._chatter.transcript(self.log)

    async def close(self):
        await asyncio.gather(*(client.close() for client in self.clients))


def check_standings(results):
    """What is wrong. The standings are worked out here from the records, by the docs' rules."""
    points, wins, against, found = Counter(), Counter(), Counter(), []
    shown = results.rounds[-1]["standings"]
    for state in results.rounds:
        totals, drawn = [], [state["bye"]] if state["bye"] else []
        for table in state["tables"]:
            game = results.games[table["game"]]
            if not game.over or game.stopped:
                found.append(f"the game {table['game']} was not played to its end")
            for team, entrant in enumerate(table["entrants"]):
                points[entrant] += game.totals[team]
                against[entrant] += game.totals[1 - team]
                wins[entrant] += 0.5 if game.winner is None else game.winner == team
            totals += game.totals
            drawn += table["entrants"]
        if bye := state["bye"]:
            mean = int(sum(totals) / len(totals) + 0.5)
            points[bye], against[bye], wins[bye] = (
                points[bye] + mean,
                against[bye] + mean,
                wins[bye] + 1,
            )
        if sorted(drawn) != sorted(row["entrant"] for row in shown):
            found.append(f"round {state['round']} does not have each pair once")
    keys = [(-points[e], -wins[e], against[e]) for e in (row["entrant"] for row in shown)]
    if keys != [(-row["points"], -row["wins"], row["conceded"]) for row in shown]:
        found.append("the standings' figures are not those of the records")
    if keys != sorted(keys):
        found.append("the standings are out of order")
    return found
