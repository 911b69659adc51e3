"""Spectators in a process of their own, so that reading their frames delays no player's client."""

import asyncio
import os
import sys

import uvloop

from belote_hub.cli.loadtest.crowd import Crowd
from belote_hub.cli.loadtest.run import prepare_process


async def watch(url: str, room: str, count: int) -> None:
    """Says `watching`, then answers each line with the frames and the errors since."""
    async with Crowd(url) as crowd:
        await crowd.watch(count, [room])
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        counts = crowd.counts
        counts.spectator_frames = 0
        print("watching", flush=True)
        while await asyncio.to_thread(sys.stdin.readline):
            print(f"counted {counts.spectator_frames} {counts.errors.total()}", flush=True)


if __name__ == "__main__":
    prepare_process(int(sys.argv[3]))
    uvloop.run(watch(sys.argv[1], sys.argv[2], int(sys.argv[3])))
