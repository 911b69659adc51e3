"""What a stored game takes, and what a board's page and a sweep cost as they grow, on both stores.

    python benchmarks/community.py [--large 1000000] [--pending 250000] [--games 2000]

It starts its own redis-server on loopback. Storage is the store's growth over rated games to 1000,
played by `basic`, twenty for each player. A page is all that a `board` request reads: the size, the
top ten, a random player's place and neighbours, and their names; only players who are shown have
profiles. Small and large alternate, and a figure is the median time that the caller waits.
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

from belote_hub.server.community.boards import NEIGHBOURS, Board, sort_key
from belote_hub.server.community.community import Community
from belote_hub.server.community.guests import GUEST, Guest, guest_key
from belote_hub.server.community.pending import Pending
from belote_hub.server.hub.sweeper import BATCH
from belote_hub.server.live.clocks import wall_clock
from belote_hub.server.store.contents import Copyable, Key, Scores
from belote_hub.server.store.interface import Ranked
from belote_hub.server.store.opening import open_store
from belote_hub.server.timings import Timings

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.community import played_game, recast
from support.redis_server import RedisServer

SMALL = 1000
CALLS = 300

Call = Callable[[int], Awaitable[object]]


async def medians(*calls: Call) -> list[float]:
    """In microseconds."""
    times: list[list[float]] = [[] for _ in calls]
    for number in range(CALLS):
        for call, taken in zip(calls, times, strict=True):
            began = time.perf_counter()
            await call(number)
            taken.append((time.perf_counter() - began) * 1e6)
    return list(map(statistics.median, times))


async def fill(store: Copyable, name: str, members: range, score: Callable[[int], float]) -> None:
    for start in members[::5000]:
        numbers = range(start, min(start + 5000, members.stop))
        await store.load([Scores(name, [Ranked(f"{n:016x}", score(n)) for n in numbers], None)])


async def storage(community: Community, games: int, used: Callable[[], int]) -> str:
    samples = [played_game(seed, level="basic") for seed in range(50)]
    players = [(await community.guests.create(""))[0].player for _ in range(max(4, games // 5))]
    tables, before = [players[n : n + 4] for n in range(0, len(players) - 3, 4)], used()
    for first in range(0, games, len(tables)):
        numbers = range(first, min(first + len(tables), games))
        ending = (recast(samples[n % 50], tables[n - first], wall_clock()) for n in numbers)
        await asyncio.gather(*map(community.results.close, ending))
    deals = statistics.mean(len(sample.match.played) for sample in samples)
    return f"{(used() - before) / games:,.0f} bytes a game of {deals:.1f} deals"


async def board_page(store: Copyable, community: Community, size: int) -> Call:
    board, rng, now = Board("daily", size), random.Random(size), wall_clock()
    await fill(store, board.name, range(size), lambda n: sort_key(rng.randrange(-900, 900), now))
    askers, shown = [], await store.page(board.name, 0, 10)
    for _ in range(CALLS):
        near = await store.page(board.name, rng.randrange(size - 6), 2 * NEIGHBOURS + 1)
        askers.append(near[NEIGHBOURS].member)
        shown += near
    await store.load([Key(guest_key(p), GUEST.pack(Guest(p, "Player")), None) for p, _ in shown])
    return lambda number: community.boards.page(board, askers[number], 0, 10)


async def sweep_batch(store: Copyable, size: int) -> Call:
    name, now = f"pending:{size}", wall_clock()
    await fill(store, name, range(size), lambda n: n - now)
    queue = Pending(store, wall_clock, name)
    return lambda _: queue.due(BATCH)


async def measure(
    kind: str, url: str, used: Callable[[], int], options: argparse.Namespace
) -> None:
    store = await open_store(url)
    try:
        community = Community(store, Timings(), wall_clock)
        print(f"{kind}: {await storage(community, options.games, used)}", flush=True)

        sizes = (SMALL, options.large)
        few, many = await medians(*[await board_page(store, community, size) for size in sizes])
        print(f"{kind}: a page, {few:,.0f} µs of {SMALL:,} and {many:,.0f} µs of {sizes[1]:,}")

        sizes = (SMALL, options.pending)
        few, many = await medians(*[await sweep_batch(store, size) for size in sizes])
        print(f"{kind}: a batch, {few:,.0f} µs of {SMALL:,} and {many:,.0f} µs of {sizes[1]:,}")
    finally:
        await store.close()


def file_bytes(path: Path) -> int:
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(db.execute(query).fetchone()[0])


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--large", type=int, default=1_000_000, help="players on the large board")
    parser.add_argument("--pending", type=int, default=250_000, help="games in the pending set")
    parser.add_argument("--games", type=int, default=2000, help="games stored")
    options = parser.parse_args()
    if min(options.large, options.pending) <= SMALL or options.games < 1:
        parser.error(f"--large and --pending must be above {SMALL}, and --games above 0")
    with tempfile.TemporaryDirectory() as folder:
        with RedisServer(folder) as server, server.client() as client:
            await measure("Redis", server.url, lambda: client.info()["used_memory"], options)
        path = Path(folder, "community.db")
        await measure("SQLite", f"sqlite:///{path}", lambda: file_bytes(path), options)


if __name__ == "__main__":
    asyncio.run(main())
