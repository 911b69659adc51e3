"""The hub's memory and Redis's keys, before and after 10,000 rooms come and go."""

import argparse
import asyncio
import re
from collections import Counter
from collections.abc import Iterator

import redis
import uvloop

from belote_hub.client import Client
from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import serving
from belote_hub.server.timings import Timings
from benchmarks.rig import figures
from benchmarks.rig.figures import Figures, markdown
from benchmarks.rig.hubs import ADDRESS, new_store
from benchmarks.rig.processes import Child, Cores, Failed, python, spawn

_LIFE = 10
"""Seconds that a room outlives its last use here, in place of an hour or a week."""
_PAIRS = 10
_OF_GUESTS = {"guest", "token", "keyring", "arrival", "games"}
_OF_HUBS = {"format", "hub", "hubs", "samples", "store-secret"}
_BY_DESIGN = {"made", "result", *_OF_GUESTS, *_OF_HUBS}


async def serve(store: str) -> None:
    timings = Timings(
        private_life=_LIFE, public_life=_LIFE, public_game_life=_LIFE, renew=_LIFE / 3
    )
    config = Config(store=store, port=0, pace=0, max_per_address=0, timings=timings)
    async with serving(config) as server:
        print(server.url, flush=True)
        await asyncio.Event().wait()


async def one_room(url: str, tokens: list[str], number: int) -> None:
    """Half are never started. The rest are abandoned in play, and one in a hundred finished."""
    async with Client(url, token=tokens[0], fair_deals=False) as host:
        visibility = "public" if number % 4 < 2 else "private"
        table = await host.create({"target": 1}, visibility=visibility, bots="basic")
        if number % 2:
            return
        async with Client(url, token=tokens[1], fair_deals=False) as guest:
            await guest.join(table.room)
            await host.start()
            await host.wait_for(lambda table: table.view)
            if number % 100 == 0:
                await asyncio.gather(*(c.play(lambda view: view.legal[-1]) for c in (host, guest)))


def keys_by_kind(client: redis.Redis) -> Counter[str]:
    names = (re.sub(r"belote:(key:|set:\{)?", "", k.decode()) for k in client.scan_iter(count=5000))
    return Counter(re.split(r"[:}]", name)[0] for name in names)


async def level(hub: Child, client: redis.Redis) -> Figures:
    """Once everything that is due to expire has."""
    for _ in range(20 * _LIFE):
        if _BY_DESIGN.issuperset(keys := keys_by_kind(client)):
            break
        await asyncio.sleep(1)
    else:
        raise Failed(f"some keys never went: {dict(keys)}")
    return {
        "hub's memory, MB": round(hub.memory() / 1e6, 1),
        "Redis's memory, MB": round(client.info("memory")["used_memory"] / 1e6, 1),
        "subscriptions": len(client.pubsub_shardchannels("belote:log:*")),
        **{f"`{kind}` keys": keys[kind] for kind in ("log", "note", "listing", "seats", "opening")},
        **{f"`{kind}` keys": keys[kind] for kind in sorted(_BY_DESIGN)},
    }


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    async with (
        new_store("redis-volatile", cores) as store,
        spawn(python("benchmarks.churn", "--serve", store.url), cores.server) as hub,
    ):
        url, tokens = await hub.expect(ADDRESS), []
        for _ in range(2 * _PAIRS):
            async with Client(url) as guest:
                tokens.append(guest.token)

        async def pair(place: int, numbers: Iterator[int]) -> None:
            for number in numbers:
                await one_room(url, tokens[2 * place : 2 * place + 2], number)

        with redis.Redis.from_url(store.url, protocol=2) as client:
            levels = {"At the start": await level(hub, client)}
            for label, rooms in (("After", options.rooms // 10), ("After another", options.rooms)):
                numbers = iter(range(rooms))
                await asyncio.gather(*(pair(place, numbers) for place in range(_PAIRS)))
                levels[f"{label} {rooms:,} rooms"] = await level(hub, client)
    rows = [[name, *(f"{at[name]:,}" for at in levels.values())] for name in levels["At the start"]]
    print(markdown(["", *levels], rows))
    return levels


if __name__ == "__main__":
    parser = figures.parser_for("churn", __doc__)
    parser.add_argument("--rooms", type=int, default=10_000)
    parser.add_argument("--serve", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        uvloop.run(serve(arguments.serve))
    else:
        figures.run("churn", arguments, measure)
