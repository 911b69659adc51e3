"""A match against a program in another process, which counts its own CPU.

It prints its result as it goes, so that one cut short still says something.
"""

import argparse
from collections.abc import Callable, Sequence
from multiprocessing import Pool
from typing import Protocol, TypeAlias, TypeVar

from belote_hub.bots import Bot
from belote_hub.bots.arena import BotResults, MatchResults, Side, play_duplicate
from belote_hub.rules import Deal

Duplicate: TypeAlias = tuple[float, BotResults, BotResults]
"""One deal played twice: its margin, what our bot did, and what theirs did."""
_T = TypeVar("_T")


class Program(Protocol):
    deal: Deal
    seconds: float


def play_twice(deal: Deal, ours: Bot, theirs: Bot, program: Program, label: str) -> Duplicate:
    """`theirs` is the program, or a bot that asks it."""
    program.deal, before = deal, program.seconds
    sides = Side("our bot", ours, BotResults()), Side("the peer", theirs, BotResults())
    margin = play_duplicate(deal, *sides, label)
    sides[1].results.seconds = program.seconds - before
    return margin, sides[0].results, sides[1].results


def match_parser(description: str, deals: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--deals", type=int, default=deals)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    return parser


def play_match(
    play: Callable[[_T], Duplicate], deals: Sequence[_T], jobs: int, names: tuple[str, str]
) -> None:
    match = MatchResults([], (BotResults(), BotResults()))
    with Pool(jobs) as pool:
        for done, (margin, *results) in enumerate(pool.imap(play, deals), 1):
            match.margins.append(margin)
            for total, part in zip(match.results, results, strict=True):
                total.add(part)
            if done % max(2, len(deals) // 20) == 0 or done == len(deals) > 1:
                print(_summary(match, names), flush=True)


def _summary(match: MatchResults, names: tuple[str, str]) -> str:
    low, high = match.interval
    costs = (
        f"{name} {1000 * results.seconds / results.decisions:.2f} ms"
        for name, results in zip(names, match.results, strict=True)
    )
    return (
        f"{len(match.margins)} deals: margin {match.margin:+.1f} ({low:+.1f} to {high:+.1f});"
        f" CPU a decision: {', '.join(costs)}"
    )
