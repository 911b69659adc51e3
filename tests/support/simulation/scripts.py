"""For tests that put a few people on the simulation's hubs, and decide every fault themselves."""

import asyncio
from types import SimpleNamespace

import pytest

from support.simulation.socket import Socket
from support.simulation.world import simulate


def run_script(script, seed):
    async def in_fair_weather(world):
        world.weather.trouble = 0
        for node in world.nodes:
            await node.start()
        await script(world)

    assert simulate(seed, in_fair_weather).findings == []


def scripted(*seeds):
    def decorate(script):
        @pytest.mark.parametrize("seed", seeds)
        def test(seed):
            run_script(script, seed)

        return test

    return decorate


def now():
    return asyncio.get_running_loop().time()


async def until(condition, within):
    async with asyncio.timeout(within):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def arrive(world, node, token=None):
    socket = Socket(SimpleNamespace(world=world, rng=world.new_rng(), address=""), node)
    greeting = await socket.ask("hello", token=token, rules=2)
    socket.player, socket.token = greeting["player"], greeting["token"]
    return socket


async def seat(world, nodes, target=1000, variant="classic", **settings):
    """One player on each of these hubs, and bots."""
    players = [await arrive(world, node) for node in nodes]
    options = {"target": target, "variant": variant}
    room = (await players[0].ask("create", options=options, settings=settings))["room"]
    for player in players[1:]:
        await player.ask("join", room=room)
    await players[0].ask("start", bots="basic")
    await until(lambda: all(player.state["turn"] for player in players), 5)
    return players


def mover(players):
    return next((p for p in players if "legal" in (p.state["turn"] or {})), None)


async def move(players, choice=-1):
    await until(lambda: mover(players), 30)
    player = mover(players)
    turn = player.state["turn"]
    reply = await player.ask("move", turn=turn["number"], move=turn["legal"][choice])
    await until(lambda: "code" in reply or player.state["turn"] is not turn, 5)
    return reply


async def play_until_turn_of(players, player):
    """In the play of the cards, and within a trick, so that the seat after theirs is next."""
    while True:
        await until(lambda: mover(players), 30)
        deal = player.state["deal"]
        if mover(players) is player and deal["trump"] and len(deal["trick"]) < 3:
            return
        await move(players)
