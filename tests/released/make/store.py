"""Two days of play on the released hub, kept as SQLite, Redis and a browser hold them."""

import asyncio
import json
import random
import secrets
import sqlite3
import subprocess
import tempfile
import time
from base64 import b64encode
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from unittest import mock

from belote_hub.bots import make_bot
from belote_hub.rules import Game, Options, shuffle
from belote_hub.server.client import Table
from belote_hub.server.hub import duties, moderation
from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import serving
from belote_hub.server.table.starting import Draw
from released import stored
from released.release import FIXTURES
from support.browser import Visitor, chromium
from support.community import Clock, expire
from support.hub_process import BELOTE
from support.redis_server import RedisServer
from support.wire import Wire, eventually

NAMES = {
    **{name.lower(): name for name in ["Ana", "Ben", "Dan", "Eva", "Gus", "Hal", "Ivo", "Jan"]},
    **{name.lower(): name for name in ["Kim", "Lea", "Max"]},
    "cleo": "Cléo",
    "fay": "فرشته",
    "rude": "Very Rude",
    "deleted": "Soon Gone",
}
FOUR = ["ana", "ben", "cleo", "dan"]
NONCES = [f"{seat + 1:02x}" * 16 for seat in range(4)]
THROWN_IN = (1, 7)
"""The deals of the unfinished game, from 0, in which everybody passes."""
STOP = (6, 22)
"""The deal, and the number of cards played in it, at which that game is left."""


def sensible(view, deal=None):
    return "pass" if deal in THROWN_IN else make_bot("basic").choose(view, random.Random(0))


def next_secret(suits):
    """Has the next game draw a secret that suits the fixture."""
    while not suits(secret := secrets.token_hex(32)):
        pass
    draw = Draw(secrets.token_hex(10), secret, secrets.token_hex(16))
    return mock.patch.object(duties, "new_draw", lambda: draw)


def ends_with_every_event(secret):
    """Whether the game ends with the deal after its last thrown-in one, which has much to tell."""
    seed, last = shuffle.game_seed(secret, NONCES), THROWN_IN[-1] + 1
    game = Game(Options(), shuffle.first_dealer(seed))
    deal = Game(Options(), (game.first_dealer + last) % 4).deal(shuffle.shuffled_deck(seed, last))
    while deal.turn is not None:
        deal = deal.play(sensible(deal.view(deal.turn)))
    if deal.view(None).belote is None or not deal.view(None).shown:
        return False
    while game.winner is None:
        game = game.deal(shuffle.shuffled_deck(seed, len(game.deals)))
        while game.turn is not None:
            game = game.play(sensible(game.view(game.turn), len(game.deals) - 1))
    return len(game.deals) == last + 1 and game.scores[STOP[0]].taker is not None


def south_speaks_first(secret):
    return shuffle.first_dealer(shuffle.game_seed(secret, [NONCES[0], None, None, None])) == 3


def cards_played(state):
    deal = state["deal"]
    return 4 * len(deal["tricks"]) + len(deal["trick"]) if deal else 0


def play(wire, stop=lambda state: False, scripted=False):
    def choose(_):
        return sensible(Table(wire.state).view, len(wire.state["sheet"]) if scripted else None)

    return wire.play(choose, stop)


async def settled(wire):
    await wire.until(lambda: wire.state["phase"] == "over")
    await wire.ok("record", room=wire.room)


async def reach_a_checkpoint(host):
    """A checkpoint omits what has its default, so only such a table shows its rarer fields."""
    trimmed_at = (host.state["seq"] + 2) // 128 * 128 + 128
    while (seq := host.state["seq"]) < trimmed_at:
        await host.ok(
            "configure", settings={"spectators": not host.state["settings"]["spectators"]}
        )
        await host.until(lambda: host.state["seq"] > seq)


class World:
    def __init__(self, url):
        self.url, self.clock = url, Clock()
        self.guests, self.rooms, self.games, self.transfers = {}, {}, {}, {}

    @asynccontextmanager
    async def day(self, moment):
        """The hub stops while its clients are connected, as it does for an upgrade."""
        self.clock.set(moment)
        config = Config(store=self.url, **stored.settings(sweeps=True))
        async with AsyncExitStack() as self.wires, serving(config, self.clock) as self.server:
            yield

    async def connect(self, who, **hello):
        known = self.guests.get(who)
        hello |= {"token": known["token"]} if known else {"name": NAMES[who]}
        wire = await Wire.open(self.server.url, **hello)
        self.wires.push_async_callback(wire.close)
        self.guests[who] = {"player": wire.player, "token": wire.token}
        return wire

    async def table(self, name, people, options=None, nonces=False, **settings):
        wires = [await self.connect(who, nonces=nonces) for who in people]
        made = await wires[0].ok("create", options=options or {}, settings=settings)
        self.rooms[name] = made["room"]
        for wire in wires[1:]:
            await wire.ok("join", room=made["room"])
        return wires

    async def start(self, name, wires):
        await wires[0].ok("start")
        game = self.games[name] = await wires[0].until(lambda: wires[0].state["game"])
        expected = wires[0].state["fairness"]["expected"]
        for seat in expected:
            await wires[seat].ok("promise", game=game, hash=shuffle.promise(NONCES[seat]))
        for seat in expected:
            await wires[seat].ok("nonce", game=game, nonce=NONCES[seat])

    async def daily(self, name, who, stop=lambda state: False):
        wire = await self.connect(who)
        await wire.ok("daily")
        await wire.until(lambda: wire.state)
        self.rooms[name], self.games[name] = wire.room, wire.state["game"]
        await play(wire, stop)
        return wire

    async def whole_daily(self, name, who):
        await settled(wire := await self.daily(name, who))
        while not (await wire.ok("day"))["expert"]:  # noqa: ASYNC110
            await asyncio.sleep(0.5)

    async def game_with_lost_names(self):
        """Unranked, with a bot. Then one player deletes their profile, and one's name is hidden."""
        options = {"target": 100, "declarations": False, "tie": "dedans", "undertrump": False}
        wires = await self.table("nameless", ["eva", "rude", "deleted"], options, bots="basic")
        await self.start("nameless", wires)
        await asyncio.gather(*map(play, wires))
        await settled(wires[0])
        await wires[2].ok("delete_profile")
        with mock.patch.object(moderation, "wall_clock", self.clock):
            await moderation.Moderator(self.server.hub.services.store).hide(wires[1].player)
        await wires[0].until(lambda: wires[0].state["seats"][1]["name"] != NAMES["rude"])

    async def rated_game(self):
        wires = await self.table("rated", FOUR, nonces=True)
        await self.start("rated", wires)
        await asyncio.gather(*map(play, wires))
        await settled(ana := wires[0])
        await ana.ok("rematch", game=self.games["rated"])
        await reach_a_checkpoint(ana)
        await ana.ok("review", game=self.games["rated"])
        assert (await ana.frame("review"))["marks"]
        record = (await ana.ok("record", room=ana.room))["record"]
        (FIXTURES / "record.json").write_text(json.dumps(record, indent=1) + "\n")

    async def unfinished_game(self):
        """Rated too. Its clock is paused in the middle of a trick."""
        wires = await self.table("unfinished", FOUR, nonces=True, clock=600)
        with next_secret(ends_with_every_event):
            await self.start("unfinished", wires)

        def stop(state):
            return (len(state["sheet"]), cards_played(state)) == STOP

        await asyncio.gather(*(play(wire, stop, scripted=True) for wire in wires))
        await wires[1].ok("pause", paused=True)

    async def waiting_rooms(self):
        eva, _, gus = await self.table("private", ["eva", "fay", "gus"], {"target": 100})
        await eva.ok("remove", player=gus.player)
        bots = ["basic", "basic", "random", "basic"]
        await eva.ok("configure", options={"tie": "made"}, settings={"coach": True, "bots": bots})
        await self.table("public", ["fay"], {"target": 100}, visibility="public", clock=600)
        for who in ("gus", "hal"):
            await (wire := await self.connect(who)).ok("quick", options={"target": 100})
        self.rooms["quick"] = wire.room
        made = await (await self.connect("ivo")).ok("create", sit=False, key="a key")
        self.rooms["empty"] = made["room"]

    async def game_awaiting_a_nonce(self, name, who, bots):
        [wire] = await self.table(name, [who], {"target": 100}, nonces=True, bots=bots)
        with next_secret(south_speaks_first):
            await wire.ok("start")
        game = self.games[name] = await wire.until(lambda: wire.state["game"])
        await wire.ok("promise", game=game, hash=shuffle.promise(NONCES[0]))

    async def abandoned_game(self):
        """Its room expires, and the next day's first sweep counts the loss."""
        gus = await self.connect("gus")
        await gus.ok("solo")
        await gus.until(lambda: gus.my_turn)
        self.games["abandoned"] = gus.state["game"]
        await gus.close()
        await expire(self.server, gus.room)

    async def game_with_help(self):
        """It began ranked. A stand-in played a deal, a hint was taken, and somebody is knocking."""
        ivo = await self.connect("ivo")
        await ivo.ok("solo")
        self.rooms["helped"], self.games["helped"] = ivo.room, ivo.state["game"]
        await ivo.ok("stand_in", seat=0)
        await ivo.until(lambda: any(row["taker"] is not None for row in ivo.state["sheet"]))
        await ivo.ok("join", room=ivo.room)
        done = len(ivo.state["sheet"])
        await play(
            ivo, lambda s: len(s["sheet"]) >= done and 8 < cards_played(s) < 32 and ivo.my_turn
        )
        await ivo.ok("hint", turn=ivo.my_turn["number"])
        await ivo.frame("hint")
        await (await self.connect("jan")).ok("knock", room=ivo.room, seat=2)

    async def second_game(self):
        """Paused at a score, with one player removed, one gone and somebody knocking."""
        people = ["kim", "lea", "max"]
        kim, lea, pest = await self.table("second", people, {"target": 1}, clock=600, bots="basic")
        await kim.ok("remove", player=pest.player)
        await self.start("first", [kim, lea])
        await asyncio.gather(play(kim), play(lea))
        await settled(kim)
        await kim.ok("configure", options={"target": 500})
        await kim.ok("start")
        await kim.until(lambda: kim.state["phase"] == "playing")
        await lea.ok("leave")
        await play(kim, lambda state: state["awaiting"])
        await kim.ok("pause", paused=True)
        await (await self.connect("jan")).ok("knock", room=kim.room, seat=3)
        await reach_a_checkpoint(kim)

    async def game_with_a_fresh_clock(self):
        """Its only player went away during their turn, and came back."""
        [first] = await self.table("returned", ["max"], {"target": 100}, clock=600, bots="basic")
        await self.start("returned", [first])
        deadline = (await first.until(lambda: first.my_turn))["deadline"]
        watcher = await self.connect("lea")
        await watcher.ok("watch", room=first.room)
        await first.close()
        await watcher.until(lambda: not watcher.state["seats"][0]["online"])
        await (again := await self.connect("max")).ok("join", room=first.room)
        await again.until(lambda: again.my_turn["deadline"] > deadline)
        await again.ok("pause", paused=True)
        await reach_a_checkpoint(again)

    async def devices(self):
        cleo = await self.connect("cleo")
        self.transfers["used"] = (await cleo.ok("transfer"))["code"]
        given = await (await self.connect("jan")).ok("redeem", code=self.transfers["used"])
        self.guests["cleo's phone"] = {"player": given["player"], "token": given["token"]}
        self.transfers["pending"] = (await cleo.ok("transfer"))["code"]

    async def browser(self):
        """Somebody sets every preference, and plays a game with a nonce."""
        preferences = {
            "name": "Zoé",
            "fourColours": True,
            "oneTap": True,
            "sound": False,
            "reactions": False,
            "pace": 0.6,
            "options": {"target": 1, "declarations": False, "tie": "made", "undertrump": False},
            "settings": {"visibility": "private", "clock": 0, "coach": True, "spectators": False}
            | {"bots": ["basic", "random", "basic", "random"]},
        }
        choose = """async (values) => {
          const { Prefs } = await import(new URL('core/prefs.js', document.scripts[0].src));
          for (const [key, value] of Object.entries(values)) new Prefs().set(key, value);
        }"""
        async with chromium() as browser:
            zoe = await Visitor.arrive(browser)
            await zoe.page.goto(self.server.http_url)
            await zoe.page.evaluate(choose, preferences)
            await zoe.page.reload()
            await zoe.button("Play now").click()
            await zoe.hurry()
            await zoe.button("Deals verified").wait_for()
            await zoe.page.evaluate(choose, {"language": "fr"})
            kept = dict(sorted((await zoe.page.evaluate("({...localStorage})")).items()))
        write_json("browser.json", kept)
        self.guests["zoe"] = {"token": json.loads(kept["belote.1.token"])}
        [self.games["browser"]] = json.loads(kept["belote.1.seen"])
        await self.connect("zoe")


def write_json(name, value):
    (FIXTURES / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def write_redis(url, folder):
    def text(data):
        return b64encode(data).decode()

    with RedisServer(folder) as server, server.client() as client:
        subprocess.run([*BELOTE, "store", "copy", url, server.url], check=True)
        lines = []
        for key in sorted(client.keys()):
            match kind := client.type(key).decode():
                case "string":
                    value = text(client.get(key))
                case "zset":
                    value = {m.decode(): s for m, s in client.zrange(key, 0, -1, withscores=True)}
                case "stream":
                    value = {
                        entry.decode(): {name.decode(): text(v) for name, v in fields.items()}
                        for entry, fields in client.xrange(key)
                    }
            life = None if client.pttl(key) < 0 else client.pttl(key)
            item = {"key": key.decode(), "type": kind, "life_ms": life, "value": value}
            lines.append(json.dumps(item, separators=(",", ":")) + "\n")
    (FIXTURES / "redis.jsonl").write_text("".join(lines))


async def live(world):
    async with world.day("2026-12-22 18:00"):
        await world.whole_daily("closed daily", "ana")
        await world.game_with_lost_names()
        await world.browser()
        await world.abandoned_game()
    async with world.day("2026-12-23 12:00"):
        await world.whole_daily("finished daily", "ana")

        def near_the_end(state):
            mine = state["turn"] and state["turn"]["seat"] == 0
            return max(state["totals"]) >= 840 and 12 <= cards_played(state) < 32 and mine

        ben = await world.daily("daily in play", "ben", near_the_end)
        assert ben.state["phase"] == "playing", "The Daily ended too soon: run this again"
        await world.rated_game()
        profiles = [await (await world.connect(who)).ok("profile") for who in FOUR]
        assert any(profile["capots"] for profile in profiles), "No capot was made: run this again"
        await world.unfinished_game()
        await world.game_with_help()
        await world.game_awaiting_a_nonce("promised", "hal", "basic")
        await world.game_awaiting_a_nonce("slow", "jan", "beginner")
        await world.second_game()
        await world.game_with_a_fresh_clock()
        await world.devices()
        await world.waiting_rooms()

        async def all_are_listed():
            return len((await ben.ok("list"))["rooms"]) == 2

        await eventually(all_are_listed)


def main(folder):
    path = Path(folder, "belote.db")
    world = World(f"sqlite:///{path}")
    asyncio.run(live(world))
    names = {name: getattr(world, name) for name in ("guests", "rooms", "games", "transfers")}
    write_json("contents.json", {"now": world.clock(), "written": time.time(), **names})
    write_redis(world.url, folder)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    (FIXTURES / "store.sqlite").write_bytes(path.read_bytes())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
