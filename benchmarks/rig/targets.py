"""The comparison's tables: what each server cost, and the hub's ratios against its targets."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from benchmarks.rig.figures import markdown, spread

Run = dict[str, float]
Round = Mapping[str, Run]
"""One run of each contender, made one after the other."""


class Ratio(NamedTuple):
    name: str
    of: Callable[[Round], float]
    reach: float | None = None
    goal: float | None = None
    more_is_better: bool = False

    def verdict(self, value: float, target: float | None) -> str:
        if target is None:
            return ""
        met = value >= target if self.more_is_better else value <= target
        return f"{target:g}× {'met' if met else 'missed'}"


def _speed(peer: str, cost: str) -> Callable[[Round], float]:
    return lambda runs: runs[peer][cost] / runs["hub-redis"][cost]


def _over_relay(cost: str) -> Callable[[Round], float]:
    return lambda runs: runs["hub-redis"][cost] / runs["relay"][cost]


def _over_leaner(ours: str, theirs: str) -> Callable[[Round], float]:
    return lambda runs: (
        runs["hub-redis"][ours] / min(runs["colyseus"][theirs], runs["boardgame.io"][theirs])
    )


_MOVES, _MEMORY = "moves per CPU-second, hub and Redis", "memory per seated player"
RATIOS = (
    Ratio(f"{_MOVES} ÷ boardgame.io", _speed("boardgame.io", "flat_us"), 2, None, True),
    Ratio(f"{_MOVES} ÷ Colyseus", _speed("colyseus", "flat_us"), 0.4, 1.2, True),
    Ratio("the hub's CPU per move ÷ the relay's", _over_relay("flat_server_us"), 1.8, 1),
    Ratio(f"{_MEMORY}, hub ÷ leaner peer", _over_leaner("server_kb", "kb"), 0.5, 0.2),
    Ratio(f"{_MEMORY}, hub and Redis ÷ leaner peer", _over_leaner("kb", "kb")),
    Ratio(
        "gross memory per player, hub ÷ leaner peer", _over_leaner("gross_server_kb", "gross_kb")
    ),
    Ratio(f"steady: {_MOVES} ÷ boardgame.io", _speed("boardgame.io", "steady_us")),
    Ratio(f"steady: {_MOVES} ÷ Colyseus", _speed("colyseus", "steady_us")),
    Ratio("steady: the hub's CPU per move ÷ the relay's", _over_relay("steady_server_us")),
)


def ratios(rounds: Sequence[Round]) -> dict[str, list[float]]:
    """Each within one round, for those whose contenders ran."""
    found = {}
    for ratio in RATIOS:
        try:
            found[ratio.name] = [ratio.of(runs) for runs in rounds]
        except (KeyError, ZeroDivisionError):
            continue
    return found


def ratio_table(rounds: Sequence[Round]) -> str:
    found, rows = ratios(rounds), []
    for ratio in RATIOS:
        if values := found.get(ratio.name):
            middle = statistics.median(values)
            verdicts = [ratio.verdict(middle, target) for target in (ratio.reach, ratio.goal)]
            rows.append([ratio.name, spread(values, ".2f", "×"), *verdicts])
    return markdown(["ratio", "measured", "reach", "goal"], rows) if rows else ""


def cost_table(rounds: Sequence[Round]) -> str:
    rows = []
    for name in rounds[0]:
        runs = [each[name] for each in rounds]

        def cell(key: str, form: str, runs: list[Run] = runs) -> str:
            return spread([run[key] for run in runs], form) if key in runs[0] else ""

        def costs(part: str) -> list[str]:
            cpu = [cell(f"{phase}_{part}us", ",.0f") for phase in ("flat", "steady")]
            return [*cpu, cell(f"{part}kb", ".1f"), cell(f"gross_{part}kb", ".1f")]

        rows.append([name, *costs(""), cell("flat_rate", ",.0f"), cell("flat_busy", ".0%")])
        if any("redis" in key for key in runs[0]):
            rows.append(["  the hub", *costs("server_"), "", ""])
            rows.append(["  Redis", *costs("redis_"), "", ""])
    header = ["", "µs a move, flat out", "µs, steady", "KB a player", "KB, gross"]
    return markdown([*header, "moves/s flat out", "busy"], rows)
