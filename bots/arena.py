"""Rates one bot against another: each deal is played twice, with the teams swapped."""

import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext, redirect_stdout
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from belote_hub.bots.arena_workers import in_workers
from belote_hub.bots.bot import Bot, require_rules
from belote_hub.bots.faults import BotFault, NoMove, describe_position, fault_of
from belote_hub.bots.levels import make_bot
from belote_hub.rules import Deal, IllegalMove, Malformed, Options
from belote_hub.rules.errors import quoted
from belote_hub.rules.seats import team_of
from belote_hub.rules.sheet import Sheet
from belote_hub.rules.shuffle import shuffled_deck
from belote_hub.rules.view import view_of

_BATCH = 5
"""Deals for one instance of a Python bot, so one that keeps state rates the same for any `jobs`."""
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)
"""The 97.5th percentile of Student's t, from one degree of freedom."""


@dataclass(slots=True)
class BotResults:
    """What one bot did in a match."""

    takes: int = 0
    dedans: int = 0
    decisions: int = 0
    seconds: float = 0.0
    """The time that it used, by its side's clock."""
    slowest: float = 0.0

    def add(self, other: "BotResults") -> None:
        self.takes += other.takes
        self.dedans += other.dedans
        self.decisions += other.decisions
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)


class Side(NamedTuple):
    name: str
    bot: Bot
    results: BotResults
    clock: Callable[[], float] = time.process_time
    evidence: Callable[[], str] = str
    """Gives more lines for the report of a fault."""


class Entrant(Protocol):
    """A bot that is entered for a match. It is pickled, and started in each job."""

    def start(self, options: Options) -> AbstractContextManager[Callable[[], Side]]:
        """Keep the bot running. The function gives its side for one batch, with no results yet."""


@dataclass(frozen=True, slots=True)
class _PythonEntrant:
    name: str

    def start(self, options: Options) -> AbstractContextManager[Callable[[], Side]]:
        return nullcontext(partial(self._side, options))

    def _side(self, options: Options) -> Side:
        bot = make_bot(self.name)
        require_rules(self.name, bot, options)
        return Side(self.name, bot, BotResults())


class MatchResults(NamedTuple):
    margins: list[float]
    """For each deal, the first bot's score less the second's, averaged over both seatings."""
    results: tuple[BotResults, BotResults]

    @property
    def margin(self) -> float:
        return statistics.fmean(self.margins)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the margin."""
        freedom = len(self.margins) - 1
        small = freedom <= len(_STUDENT)
        t = _STUDENT[freedom - 1] if small else 1.96 + 2.372 / freedom + 3.1 / freedom**2
        reach = t * statistics.stdev(self.margins) / math.sqrt(len(self.margins))
        return self.margin - reach, self.margin + reach


def run_match(
    bots: tuple[str | Entrant, str | Entrant],
    deals: int,
    seed: int,
    *,
    jobs: int = 1,
    options: Options | None = None,
    progress: Callable[[int], object] = lambda done: None,
) -> MatchResults:
    """Play two bots against each other. A string is a level or `module:Class`.

    Raises `ValueError` for a name that is no bot or a bot that does not know these rules, and
    `BotFault` for a bot that misbehaves.
    """
    if deals < 2:
        raise ValueError("an interval needs at least two deals")
    entrants = [_PythonEntrant(bot) if isinstance(bot, str) else bot for bot in bots]
    play = partial(_play_batches, entrants, deals, seed, options or Options())
    match = MatchResults([], (BotResults(), BotResults()))
    with closing(in_workers(play, range(0, deals, _BATCH), jobs)) as parts:
        for part in parts:
            match.margins.extend(part.margins)
            for total, results in zip(match.results, part.results, strict=True):
                total.add(results)
            progress(len(match.margins))
    return match


def _play_batches(
    entrants: Sequence[Entrant], deals: int, seed: int, options: Options, starts: range
) -> Generator[MatchResults, None, None]:
    """Play the batches that begin at these deals."""
    with entrants[0].start(options) as side_a, entrants[1].start(options) as side_b:
        for start in starts:
            # Whatever a bot prints must stay out of the result.
            with redirect_stdout(sys.stderr):
                first, second = side_a(), side_b()
                numbers = range(start, min(start + _BATCH, deals))
                margins = [_play_deal(number, seed, options, first, second) for number in numbers]
            yield MatchResults(margins, (first.results, second.results))


def _play_deal(number: int, seed: int, options: Options, first: Side, second: Side) -> float:
    deal = Deal.start(shuffled_deck(f"arena-{seed}", number), number % 4, options)
    try:
        return play_duplicate(deal, first, second, f"deal {number + 1} of seed {seed}")
    except BotFault as fault:
        fault.deal = number + 1
        raise


def play_duplicate(deal: Deal, first: Side, second: Side, label: str) -> float:
    return (_play_out(deal, (first, second), label) - _play_out(deal, (second, first), label)) / 2


def _play_out(deal: Deal, teams: Sequence[Side], label: str) -> int:
    """Play a deal to its end. Returns North-South's score less East-West's."""
    while deal.turn is not None:
        side = teams[team_of(deal.turn)]
        view, rng = view_of(deal, deal.turn), random.Random(f"{label}, {len(deal.moves)}")
        try:
            started = side.clock()
            move = side.bot.choose(view, rng)
            seconds = side.clock() - started
            deal = _after(deal, move)
        except (Exception, SystemExit) as error:
            position = describe_position(view, label)
            raise fault_of(side.name, error, position, side.evidence()) from error
        side.results.add(BotResults(decisions=1, seconds=seconds, slowest=seconds))
    score = Sheet(deal.options).after(deal).scores[-1]
    if score.taker is not None:
        teams[team_of(score.taker)].results.add(BotResults(1, int(score.outcome == "dedans")))
    return score.scored[0] - score.scored[1]


def _after(deal: Deal, move: object) -> Deal:
    try:
        if not isinstance(move, str):
            raise Malformed("a move is a string")
        return deal.play(move)
    except (IllegalMove, Malformed) as error:
        raise NoMove(f"made the illegal move {quoted(move)}: {error}") from None
