"""Draws the figures of `benchmarks.compare` as the chart on the performance page."""

import argparse
import statistics
from pathlib import Path

from benchmarks.rig import figures
from benchmarks.rig.figures import Figures
from benchmarks.rig.processes import ROOT

NAMES = {
    "hub-redis": "Belote Hub on Redis",
    "hub-sqlite": "Belote Hub on SQLite",
    "colyseus-rest": "Colyseus, in rounds",
    "colyseus": "Colyseus",
    "boardgame.io-rest": "boardgame.io, in rounds",
    "boardgame.io": "boardgame.io",
    "relay": "Bare websockets relay",
}
PANELS = (
    ("CPU per move, at {rate:,.0f} moves a second", "steady_{}us", "µs"),
    ("CPU per move, flat out", "flat_{}us", "µs"),
    ("Memory per seated player", "{}kb", "KB"),
)
HUB, REDIS, OTHER, INK, FAINT = "#1b6b4a", "#7fc4a3", "#a3abb5", "#1f2328", "#59636e"
WIDTH, MARGIN, LEFT, LONGEST, ROW, BAR = 720, 20, 180, 450, 24, 16


def text(x: float, y: float, words: str, more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {more}>{words}</text>'


def box(x: float, y: float, width: float, colour: str, height: float = BAR) -> str:
    size = f'width="{max(width, 0):.1f}" height="{height}"'
    return f'<rect x="{x:.1f}" y="{y:.0f}" {size} fill="{colour}"/>'


def panel(results: Figures, top: int, key: str, unit: str) -> list[str]:
    """A bar for each contender's median, and a line from its least to its most."""
    names = [name for name in NAMES if name in results["rounds"][0]]

    def values(name: str, part: str = "") -> list[float]:
        return [runs[name].get(key.format(part), 0) for runs in results["rounds"]]

    scale = LONGEST / max(max(values(name)) for name in names)
    shapes = []
    for row, name in enumerate(names):
        y, totals = top + row * ROW, values(name)
        total, redis = statistics.median(totals), statistics.median(values(name, "redis_"))
        least, most = LEFT + scale * min(totals), LEFT + scale * max(totals)
        figure = f"{total:,.0f}" if total >= 20 else f"{total:.1f}"
        shapes += [
            text(LEFT - 10, y + 12, NAMES[name], 'text-anchor="end"'),
            box(LEFT, y, scale * (total - redis), HUB if name.startswith("hub") else OTHER),
            box(LEFT + scale * (total - redis), y, scale * redis, REDIS),
            f'<path d="M{least:.1f} {y + BAR / 2}H{most:.1f}" stroke="{INK}"/>',
            text(max(most, LEFT) + 8, y + 12, f"{figure} {unit}"),
        ]
    return shapes


def draw(results: Figures) -> str:
    shapes, y = [], MARGIN
    for title, key, unit in PANELS:
        shapes.append(text(MARGIN, y + 14, title.format(**results["options"]), 'font-weight="600"'))
        shapes += panel(results, y + 26, key, unit)
        y += 26 + ROW * len(NAMES.keys() & results["rounds"][0].keys()) + 14
    for x, colour, words in ((MARGIN, HUB, "The hub"), (MARGIN + 90, REDIS, "Its Redis")):
        shapes += [box(x, y + 2, 12, colour, 12), text(x + 18, y + 12, words, f'fill="{FAINT}"')]
    note = f"Shorter is better. Medians of {len(results['rounds'])} runs; lines span the runs."
    shapes.append(text(WIDTH - MARGIN, y + 12, note, f'fill="{FAINT}" text-anchor="end"'))
    height = y + 12 + MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
            f' viewBox="0 0 {WIDTH} {height}" role="img" fill="{INK}"'
            ' font-family="system-ui, sans-serif" font-size="13">',
            "<title>CPU per move and memory per player, for the hub and its peers</title>",
            f'<rect width="{WIDTH}" height="{height}" rx="8" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.chart", description=__doc__)
    parser.add_argument("--results", type=Path, default=figures.RESULTS, help="a folder")
    parser.add_argument("--output", type=Path, default=ROOT / "docs" / "performance.svg")
    options = parser.parse_args()
    options.output.write_text(draw(figures.read(options.results, "compare")), encoding="utf-8")
