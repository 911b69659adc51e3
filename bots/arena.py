"""Rates one bot against another: each deal is played twice, with the teams swapped."""

import math
import multiprocessing
import random
import signal
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from belote_hub.bots.bot import Bot, require_rules
from belote_hub.bots.levels import make_bot
from belote_hub.rules import Deal, IllegalMove, Malformed, Options, View
from belote_hub.rules.errors import quoted
from belote_hub.rules.seats import SEAT_NAMES, team_of
from belote_hub.rules.sheet import Sheet
from belote_hub.rules.shuffle import shuffled_deck
from belote_hub.rules.view import view_of

_BATCH = 5
"""Deals in one task. It is fixed, so a bot that keeps state rates the same for any `jobs`."""
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)
"""The 97.5th percentile of Student's t, from one degree of freedom."""


class BotFault(Exception):
    """A bot raised an error or made an illegal move. The message names it and the position."""


@dataclass(slots=True)
class BotResults:
    """What one bot did in a match."""

    takes: int = 0
    dedans: int = 0
    decisions: int = 0
    seconds: float = 0.0
    """The CPU time that it used."""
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
    names: tuple[str, str],
    deals: int,
    seed: int,
    *,
    jobs: int = 1,
    options: Options | None = None,
    progress: Callable[[int], object] = lambda done: None,
) -> MatchResults:
    """Play two bots against each other.

    Raises `ValueError` for a name that is no bot or a bot that does not know these rules, and
    `BotFault` for a bot that misbehaves.
    """
    if deals < 2:
        raise ValueError("an interval needs at least two deals")
    batches = [range(first, min(first + _BATCH, deals)) for first in range(0, deals, _BATCH)]
    match = MatchResults([], (BotResults(), BotResults()))
    for part in _map(partial(_play_batch, names, seed, options or Options()), batches, jobs):
        match.margins.extend(part.margins)
        for total, results in zip(match.results, part.results, strict=True):
            total.add(results)
        progress(len(match.margins))
    return match


def _map(
    play: Callable[[range], MatchResults], batches: list[range], jobs: int
) -> Iterator[MatchResults]:
    if jobs == 1:
        yield from map(play, batches)
        return
    context = multiprocessing.get_context("spawn")
    # Ctrl-C ends a worker at once and in silence; this process reports it.
    pool = ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_DFL))
    try:
        yield from pool.map(play, batches)
    except BrokenProcessPool as error:
        raise BotFault("a worker process died: run with one job to see why") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(
    names: tuple[str, str], seed: int, options: Options, numbers: range
) -> MatchResults:
    # Whatever a bot prints must stay out of the result.
    with redirect_stdout(sys.stderr):
        first, second = (Side(name, make_bot(name), BotResults()) for name in names)
        for side in (first, second):
            require_rules(side.name, side.bot, options)
        margins = []
        for number in numbers:
            deal = Deal.start(shuffled_deck(f"arena-{seed}", number), number % 4, options)
            margins.append(play_duplicate(deal, first, second, f"deal {number + 1} of seed {seed}"))
    return MatchResults(margins, (first.results, second.results))


def play_duplicate(deal: Deal, first: Side, second: Side, label: str) -> float:
    return (_play_out(deal, (first, second), label) - _play_out(deal, (second, first), label)) / 2


def _play_out(deal: Deal, teams: Sequence[Side], label: str) -> int:
    """Play a deal to its end. Returns North-South's score less East-West's."""
    while deal.turn is not None:
        name, bot, results = teams[team_of(deal.turn)]
        view, rng = view_of(deal, deal.turn), random.Random(f"{label}, {len(deal.moves)}")
        started = time.process_time()
        try:
            move = bot.choose(view, rng)
        except (Exception, SystemExit) as error:
            what = f"raised {type(error).__name__}: {error}"
            raise BotFault(f"{name} {what}\n{_describe(view, label)}") from error
        seconds = time.process_time() - started
        results.add(BotResults(decisions=1, seconds=seconds, slowest=seconds))
        try:
            if not isinstance(move, str):
                raise Malformed("a move is a string")
            deal = deal.play(move)
        except (IllegalMove, Malformed) as error:
            what = f"made the illegal move {quoted(move)}: {error}"
            raise BotFault(f"{name} {what}\n{_describe(view, label)}") from None
    score = Sheet(deal.options).after(deal).scores[-1]
    if score.taker is not None:
        teams[team_of(score.taker)].results.add(BotResults(1, int(score.outcome == "dedans")))
    return score.scored[0] - score.scored[1]


def _describe(view: View, label: str) -> str:
    assert view.seat is not None
    rows = {
        "position": f"{label}, as {SEAT_NAMES[view.seat]}; {SEAT_NAMES[view.dealer]} dealt",
        "turned": view.upcard,
        "bids": " ".join(view.bids),
        "tricks": " / ".join(" ".join(trick.cards) for trick in view.tricks),
        "table": " ".join(view.trick),
        "hand": " ".join(view.hand),
        "legal": " ".join(view.legal),
    }
    return "\n".join(f"  {name:<9}{text}" for name, text in rows.items() if text)
