"""What the world does to the hubs, the store and the clock."""

import asyncio
import time
from datetime import UTC, datetime

from belote_hub.server.community.guests import guest_key
from belote_hub.server.timings import DAY, HOUR
from support.simulation.ledger import Span


async def restart_hub(world):
    if nodes := [node for node in world.nodes if node.up]:
        await world.stop_hub(world.rng.choice(nodes), killed=world.rng.random() < 0.7)
        await asyncio.sleep(world.rng.uniform(0, 10))
        await world.start_hub()


async def cut_off_hub(world):
    if world.nodes:
        node, now = world.rng.choice(world.nodes), world.ledger.now()
        node.cuts.append(cut := Span(now, now + world.rng.uniform(0.5, 15)))
        world.ledger.disturb()
        node.line.cut_off = True
        await asyncio.sleep(cut.end - now)
        node.line.cut_off = False
        node.line.resubscribe()


async def outage(world):
    if not world.memory.down:
        now, length = world.ledger.now(), world.rng.uniform(0.2, 20)
        world.ledger.outages.append(Span(now, now + length))
        world.memory.down = True
        await asyncio.sleep(length)
        world.memory.down = False
        for line in world.memory.lines:
            line.resubscribe()


async def drop_tail(world):
    await _go_back(world, asyncio.sleep(world.rng.uniform(0.1, 5)))


async def restore_snapshot(world):
    """The store goes back to the last tricks of a game whose secret has been revealed since."""

    def ending():
        playing = (t for t, _ in world.tables() if t.turn is not None and t.game.ranked)
        return any(len(table.deal.tricks) >= 5 for table in playing)

    settled = world.oracle.counts
    if await world.until(ending, 60):
        before = settled["Settled"]
        await _go_back(world, world.until(lambda: settled["Settled"] > before, 30))


async def _go_back(world, wait):
    replica, drops = dict(world.memory.data), world.oracle.dropped_tails
    await wait
    if drops == world.oracle.dropped_tails:
        world.memory.data = replica
        world.oracle.dropped_tails += 1
        world.ledger.forgotten |= {
            player for player in world.ledger.addresses if ("key", guest_key(player)) not in replica
        }
        world.ledger.went_back_at = world.ledger.now()
        world.ledger.disturb()
        for line in world.memory.lines:
            if world.rng.random() < 0.5:
                line.resubscribe()


async def step_clock_back(world):
    """This is no disturbance: every limit on waiting goes on holding."""
    earlier = datetime.fromtimestamp(time.time() - HOUR, UTC)
    world.clock.set(earlier.isoformat())


async def down_for_hours(world):
    played_at = {table.code: past.at for table, past in world.tables() if table.phase == "playing"}
    await _all_down(world, world.rng.uniform(2, 20) * HOUR)
    kept = {table.code for table, _ in world.tables()}
    for room, at in played_at.items():
        if world.ledger.now() - at < DAY:
            world.oracle.require("kept for a day", room in kept, f"{room} was lost in play")
    await _all_up(world)


async def down_for_days(world):
    """Public rooms expire meanwhile, and in the longer outage private ones too."""
    await _all_down(world, world.rng.choice([2, 9]) * DAY)
    await _all_up(world)


async def _all_down(world, seconds):
    world.ledger.outages.append(Span(world.ledger.now(), world.ledger.now() + seconds))
    await asyncio.gather(*(world.stop_hub(node, killed=True) for node in list(world.nodes)))
    await asyncio.sleep(seconds)


async def _all_up(world):
    await asyncio.gather(world.start_hub(), world.start_hub())
