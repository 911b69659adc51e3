"""How long after a hub on Redis is killed all its 10,000 clients are playing again."""

import argparse
import asyncio
from time import perf_counter

from belote_hub.cli.loadtest.crowd import Crowd
from belote_hub.cli.loadtest.table import LoadTable
from benchmarks.rig import figures
from benchmarks.rig.costs import ANYWHERE_IN_A_DEAL
from benchmarks.rig.figures import Figures, checked
from benchmarks.rig.hubs import hub_on, new_store
from benchmarks.rig.processes import Cores, Failed, free_port

TARGET = 30
_PATIENCE = 60
_CUT_OFF = ("connection lost", "cannot connect")


async def recovery(crowd: Crowd, killed: float) -> list[float]:
    """For each table, the seconds until all four were back and had then seen a move."""
    waiting, seconds = crowd.tables, []
    back: dict[LoadTable, float] = {}
    while waiting:
        now, still = perf_counter(), []
        if now - killed > _PATIENCE:
            raise Failed(f"{len(waiting):,} tables were not playing after {_PATIENCE} s")
        for table in waiting:
            if table not in back:
                # People do not rush to make up the moves that an outage cost them.
                table.restart_timetable()
                if all(player.present for player in table.players):
                    back[table] = now
            if table.last_seen > back.get(table, now):
                seconds.append(table.last_seen - killed)
            else:
                still.append(table)
        waiting = still
        await asyncio.sleep(0.2)
    return sorted(seconds)


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    port = free_port()
    async with new_store("redis", cores) as store, Crowd(f"ws://127.0.0.1:{port}/ws") as crowd:
        async with hub_on(store, cores, "--port", port) as hub:
            await hub.process.settle()
            await crowd.seat(options.tables, head_starts=ANYWHERE_IN_A_DEAL)
            crowd.pace(options.think)
            checked(await crowd.measure(options.think))
            killed = perf_counter()
        async with hub_on(store, cores, "--port", port):
            listening = perf_counter() - killed
            seconds = await recovery(crowd, killed)
            counts = crowd.counts
            errors = {c: n for c, n in counts.errors.items() if not c.startswith(_CUT_OFF)}
    half, everyone = seconds[len(seconds) // 2], seconds[-1]
    print(
        f"After SIGKILL, the new hub listened in {listening:.1f} s, half the tables played in"
        f" {half:.1f} s, and all {counts.reconnections:,} clients in {everyone:.1f} s:"
        f" {TARGET} s {'met' if everyone <= TARGET else 'missed'}. Errors: {errors or 'none'}"
    )
    return {"listening": listening, "half": half, "everyone": everyone, "errors": errors}


if __name__ == "__main__":
    parser = figures.parser_for("restart", __doc__)
    parser.add_argument("--tables", type=int, default=2500)
    parser.add_argument("--think", type=float, default=2)
    figures.run("restart", parser.parse_args(), measure)
