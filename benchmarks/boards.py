"""What a leaderboard's calls cost with a thousand members and with a million, on both stores.

    python benchmarks/boards.py [--large 1000000] [--calls 2000]

It starts its own redis-server on loopback. Scores are whole numbers below 100, so most tie. Calls
are made one at a time, at random depths, alternating between the two sets; a figure is the median
time that the caller waits. The baseline is the plain SQL that the counted index replaces.
"""

import argparse
import asyncio
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

from belote_hub.server.store.contents import Scores
from belote_hub.server.store.interface import Ranked
from belote_hub.server.store.opening import open_store

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.redis_server import RedisServer

SMALL = 1000
PAGE = 20

Call = Callable[[str, int], Awaitable[object]]
"""Is given a set's name, and a random number below its size."""


def member(number: int) -> str:
    return f"player{number:07}"


async def compare(label: str, call: Call, large: int, calls: int) -> None:
    rng = random.Random(1)
    times: dict[int, list[float]] = {SMALL: [], large: []}
    for _ in range(calls):
        for size, taken in times.items():
            number = rng.randrange(size)
            began = time.perf_counter()
            await call(str(size), number)
            taken.append((time.perf_counter() - began) * 1e6)
    few, many = map(statistics.median, times.values())
    print(f"| {label} | {few:,.0f} | {many:,.0f} | {many / few:,.2f}× |", flush=True)


async def measure(kind: str, url: str, large: int, calls: int) -> None:
    store, rng = await open_store(url), random.Random(2)
    try:
        for size in (SMALL, large):
            print(f"Filling {kind} with {size:,} members", file=sys.stderr)
            for start in range(0, size, 5000):
                numbers = range(start, min(start + 5000, size))
                members = [Ranked(member(n), rng.randrange(100)) for n in numbers]
                await store.load([Scores(str(size), members, None)])
        operations: dict[str, Call] = {
            f"page of {PAGE}": lambda name, n: store.page(name, n, PAGE),
            "a member's place": lambda name, n: store.place(name, member(n)),
            "size": lambda name, n: store.size(name),
            "change a score": lambda name, n: store.set_score(name, member(n), rng.randrange(100)),
        }
        for label, call in operations.items():
            await compare(f"{kind}: {label}", call, large, calls)
    finally:
        await store.close()


async def baseline(path: Path, large: int) -> None:
    with closing(sqlite3.connect(path)) as db:

        async def page(name: str, start: int) -> object:
            return db.execute(
                "SELECT member, score FROM members"
                " WHERE owner = (SELECT id FROM sets WHERE name = ?)"
                " ORDER BY score DESC, member DESC LIMIT ? OFFSET ?",
                (name, PAGE, start),
            ).fetchall()

        await compare("baseline: a page by SQL's OFFSET", page, large, 100)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--large", type=int, default=1_000_000, help="members of the large set")
    parser.add_argument("--calls", type=int, default=2000, help="calls of each kind on each set")
    options = parser.parse_args()
    if options.large <= SMALL or options.calls < 1:
        parser.error(f"--large must be above {SMALL}, and --calls above 0")
    print(f"| call | {SMALL:,} members, µs | {options.large:,} members, µs | ratio |")
    print("|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        with RedisServer(folder) as server:
            await measure("Redis", server.url, options.large, options.calls)
        path = Path(folder, "boards.db")
        await measure("SQLite", f"sqlite:///{path}", options.large, options.calls)
        await baseline(path, options.large)


if __name__ == "__main__":
    asyncio.run(main())
