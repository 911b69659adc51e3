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


def _best(runs: Round, peer: str, cost: str) -> float:
    """The peer's least cost in this round, in whichever way it gathered its work."""
    return min([runs[peer][cost], *(runs[name][cost] for name in runs if name.startswith(peer))])


def _speed(peer: str, cost: str) -> Callable[[Round], float]:
    return lambda runs: _best(runs, peer, cost) / runs["hub-redis"][cost]


def _speed_over_plain(peer: str) -> Callable[[Round], float]:
    return lambda runs: runs[peer]["steady_us"] / runs["hub-redis"]["steady_us"]


def _over_relay(cost: str) -> Callable[[Round], float]:
    return lambda runs: runs["hub-redis"][cost] / runs["relay"][cost]


def _over_leaner(ours: str, theirs: str) -> Callable[[Round], float]:
    return lambda runs: (
        runs["hub-redis"][ours] / min(runs["colyseus"][theirs], runs["boardgame.io"][theirs])
    )


_MOVES, _MEMORY = "moves per CPU-second", "memory per seated player"
RATIOS = (
    Ratio(f"steady: {_MOVES} ÷ Colyseus", _speed("colyseus", "steady_us"), 0.8, 1.5, True),
    Ratio(f"steady: {_MOVES} ÷ boardgame.io", _speed("boardgame.io", "steady_us"), 1.5, 3, True),
    Ratio(f"flat out: {_MOVES} ÷ Colyseus", _speed("colyseus", "flat_us"), 1, 1.5, True),
    Ratio(f"flat out: {_MOVES} ÷ boardgame.io", _speed("boardgame.io", "flat_us")),
    Ratio(f"{_MEMORY} ÷ the leaner peer", _over_leaner("kb", "kb"), 0.45, 0.2),
    Ratio(f"steady: {_MOVES} ÷ Colyseus, not batching", _speed_over_plain("colyseus")),
    Ratio(f"steady: {_MOVES} ÷ boardgame.io, not batching", _speed_over_plain("boardgame.io")),
    Ratio(f"{_MEMORY}, the hub alone ÷ the leaner peer", _over_leaner("server_kb", "kb")),
    Ratio("steady: the hub's CPU per move ÷ the relay's", _over_relay("steady_server_us")),
    Ratio("flat out: the hub's CPU per move ÷ the relay's", _over_relay("flat_server_us")),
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

        def costs(part: str, *latency: str) -> list[str]:
            steady, flat = (cell(f"{phase}_{part}us", ",.0f") for phase in ("steady", "flat"))
            return [steady, *latency, flat, cell(f"{part}kb", ".1f")]

        latency = cell("steady_p50_ms", ".1f"), cell("steady_p99_ms", ".1f")
        rows.append([name, *costs("", *latency), cell("flat_rate", ",.0f")])
        if any("redis" in key for key in runs[0]):
            rows.append(["  the hub", *costs("server_", "", ""), ""])
            rows.append(["  Redis", *costs("redis_", "", ""), ""])
    header = ["", "steady: µs a move", "p50, ms", "p99, ms", "flat out: µs a move", "KB a player"]
    return markdown([*header, "moves/s flat out"], rows)
