"""What the tests of `belote serve`, its workers and its deployment share."""

import asyncio
import http.client
import os
import socket
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

import psutil
from prometheus_client.parser import text_string_to_metric_families

from belote_hub.client import Client
from belote_hub.rules import replay
from support.hub_process import BELOTE

ROOT = Path(__file__).parents[2]


def clean_env(**variables):
    return {k: v for k, v in os.environ.items() if not k.startswith("BELOTE_")} | variables


def refusal(*flags):
    """The one line with which `belote serve` gives up."""
    command = [*BELOTE, "serve", *map(str, flags)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, env=clean_env())
    assert (done.returncode, done.stdout) == (1, ""), done
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr.strip()


def get(port, path):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()


def metrics(port):
    """Each sample's value by name, summed over its labels."""
    values = {}
    for family in text_string_to_metric_families(get(port, "/metrics")[1]):
        for sample in family.samples:
            values[sample.name] = values.get(sample.name, 0) + sample.value
    return values


def free_ports(count):
    """Consecutive, and below those that the system hands to other tests."""
    for first in range(20_000 + os.getpid() % 500 * 20, 32_000):
        with suppress(OSError):
            for port in range(first, first + count):
                socket.create_server(("127.0.0.1", port)).close()
            return list(range(first, first + count))
    raise RuntimeError("No free ports")


def listening(process):
    return {tuple(c.laddr) for c in process.net_connections() if c.status == psutil.CONN_LISTEN}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def play_solo(address):
    """A whole game, whose record must replay to the score that was seen."""
    async with Client(address) as client:
        await client.solo({"target": 100}, bots="basic")
        table = await client.play(lambda view: view.legal[-1])
        assert replay(await client.record()).totals == table.totals
        assert max(table.totals) >= 100


class Foursome:
    """Four clients that play a game to its end, as far at a time as the test lets them."""

    def __init__(self, clients):
        self.clients = clients
        self._turns = asyncio.Semaphore(0)
        self._asked = 0
        self._asking = asyncio.Event()
        self._playing = asyncio.gather(*(client.play(self._choose) for client in clients))

    async def _choose(self, view):
        self._asked += 1
        self._asking.set()
        await self._turns.acquire()
        return view.legal[-1]

    async def _until_asked(self, count):
        async with asyncio.timeout(60):
            while self._asked < count:
                self._asking.clear()
                await self._asking.wait()

    async def advance(self, moves):
        await self._until_asked(1)
        goal = self._asked + moves
        for _ in range(moves):
            self._turns.release()
        await self._until_asked(goal)

    async def finish(self):
        for _ in range(10_000):
            self._turns.release()
        tables = await asyncio.wait_for(self._playing, 60)
        totals = replay(await self.clients[0].record()).totals
        assert [table.totals for table in tables] == [totals] * 4
        assert max(totals) >= 200

    def cancel(self):
        self._playing.cancel()


@asynccontextmanager
async def foursome(clients):
    """Seats four clients that are connected, and closes them at the end."""
    async with AsyncExitStack() as stack:
        for client in clients:
            stack.push_async_callback(client.close)
        table = await clients[0].create({"target": 200})
        for client in clients[1:]:
            await client.join(table.room)
        await clients[0].start()
        game = Foursome(clients)
        stack.callback(game.cancel)
        yield game


async def connected(address):
    client = Client(address)
    await client.connect()
    return client
