"""Records what the released hub answers about the fixture's store, one transcript for each scene.

Each scene is played on both stores. Text that differs between the two is random, and is not kept.
"""

import asyncio
import json
import tempfile

import pytest

from belote_hub.rules import shuffle
from belote_hub.server.client import Table
from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import serving
from released import stored, transcripts
from released.comparing import ANY_TEXT
from released.make.store import FOUR, NONCES, sensible
from support.redis_server import RedisServer

CONTENTS = stored.contents()
GUESTS, ROOMS, GAMES = CONTENTS["guests"], CONTENTS["rooms"], CONTENTS["games"]
QUIET = 0.15
"""Seconds without a frame after which a step is taken to be over."""


class Recorder:
    def __init__(self, party):
        self.steps = []
        self._party, self._kept = party, {}

    def table(self, who):
        return self._party.viewers[who].table

    async def __call__(self, who, kind, /, wait=0, **fields):
        """Requests have no id, a number or a text in turn."""
        ids = [{}, {"id": len(self.steps)}, {"id": f"#{len(self.steps)}"}]
        request = {"type": kind, **ids[len(self.steps) % 3], **fields}
        await self._party.send(who, request)
        viewers, heard = self._party.viewers, None
        await self._party.until(lambda: len(viewers[who].frames) > self._kept.get(who, 0))
        await asyncio.sleep(wait)
        while heard != (counts := {name: len(viewer.frames) for name, viewer in viewers.items()}):
            heard = counts
            await asyncio.sleep(QUIET)
        new = {name: viewer.frames[self._kept.get(name, 0) :] for name, viewer in viewers.items()}
        self._kept = heard
        frames = {name: frames for name, frames in new.items() if frames}
        self.steps.append({"who": who, "sends": request, "frames": frames})

    async def hello(self, *people):
        """A game that they begin waits for their nonces, so no random card is ever dealt."""
        for who in people:
            await self(who, "hello", token=GUESTS[who]["token"], nonces=True)

    async def seat(self, room, *people):
        await self.hello(*people)
        for who in people:
            await self(who, "join", room=ROOMS[room])

    async def finish(self, *people, scripted=False):
        while (table := self.table(people[0]))["phase"] == "playing":
            seat = table["turn"]["seat"] if table["turn"] else table["awaiting"][0]
            who = next(who for who in people if self.table(who)["seat"] == seat)
            if table["turn"]:
                deal = len(table["sheet"]) if scripted else None
                move = sensible(Table(self.table(who)).view, deal)
                await self(who, "move", turn=table["turn"]["number"], move=move)
            else:
                await self(who, "ready", deal=table["deal"]["number"])


async def profiles(ask):
    await ask("deleted", "hello", token=GUESTS["deleted"]["token"])
    for who in [who for who in GUESTS if who != "deleted"]:
        await ask.hello(who)
        await ask(who, "profile")
    for board in ("daily", "week", "wins", "rating"):
        await ask("ana", "board", board=board)
    await ask("dan", "board", board="rating", start=1, count=2)
    await ask("dan", "board", board="daily", day="2026-12-22")
    await ask("rude", "hello", token=GUESTS["rude"]["token"], name="Still Rude")
    await ask("dan", "hello", token=GUESTS["dan"]["token"], name="Daniel")
    await ask("dan", "board", board="rating")
    for who in ("eva", "jan"):
        await ask(who, "redeem", code=CONTENTS["transfers"]["used"])
    for who in ("eva", "eva", "jan"):
        await ask(who, "redeem", code=CONTENTS["transfers"]["pending"])
    await ask("ben", "transfer")
    await ask("cleo", "delete_profile", wait=0.5)
    await ask("cleo", "profile")
    await ask("ana", "board", board="rating")


async def finished_games(ask):
    await ask.hello("ana", "eva", "gus")
    await ask("ana", "export")
    await ask("ana", "export", after=GAMES["finished daily"])
    await ask("ana", "game", game=GAMES["rated"])
    await ask("ana", "review", game=GAMES["rated"])
    await ask("ana", "review", game=GAMES["rated"], seat=1)
    for name in ("nameless", "closed daily", "finished daily", "unfinished"):
        await ask("eva", "game", game=GAMES[name])
    await ask("gus", "game", game=f"https://belote.example/#review={GAMES['abandoned']}")
    await ask("eva", "record", room=ROOMS["nameless"])
    await ask("eva", "join", room=ROOMS["nameless"])
    await ask.seat("rated", "ben")
    await ask("ana", "join", room=ROOMS["rated"])
    await ask("ben", "rematch", game=GAMES["rated"])
    await ask("ben", "record", room=ROOMS["rated"])


async def unfinished_game(ask):
    await ask.seat("unfinished", *FOUR)
    await ask.hello("jan")
    await ask("jan", "watch", room=ROOMS["unfinished"])
    await ask("ana", "pause", paused=False)
    await ask("ben", "react", phrase="well_played")
    await ask.finish(*FOUR, scripted=True)
    await ask("jan", "record", room=ROOMS["unfinished"])
    for who in FOUR:
        await ask(who, "profile")
    for board in ("week", "wins", "rating"):
        await ask("ana", "board", board=board)


async def daily(ask):
    await ask.hello("ana", "ben", "dan")
    for who in ("ana", "ben", "dan"):
        await ask(who, "day")
    await ask("ana", "day", day="2026-12-22")
    await ask("ana", "day", day="2026-12-01")
    await ask("ana", "daily")
    await ask("ben", "daily")
    await ask.finish("ben")
    await ask("ben", "day")
    await ask("ben", "board", board="daily")
    await ask("ben", "record", room=ROOMS["daily in play"])
    await ask("dan", "daily")
    await ask("dan", "daily", day="2026-12-22", key="again")
    await ask("dan", "daily", day="2026-12-24")


async def waiting_rooms(ask):
    await ask.hello("eva", "gus", "hal", "ivo", "jan")
    await ask("jan", "list")
    for name in ("private", "public", "quick", "empty", "unfinished"):
        await ask("jan", "peek", room=ROOMS[name].lower())
    await ask("eva", "join", room=ROOMS["private"])
    await ask("gus", "join", room=ROOMS["private"])
    await ask("jan", "join", room=ROOMS["private"], seat=1)
    await ask("jan", "join", room=ROOMS["private"], seat=3)
    await ask("jan", "start")
    await ask("eva", "remove", player=GUESTS["jan"]["player"])
    await ask("gus", "leave")
    await ask("hal", "watch", room=ROOMS["private"])
    await ask("eva", "configure", options={"target": 500}, settings={"spectators": False})
    await ask("hal", "watch", room=ROOMS["private"])
    await ask("eva", "start")
    await ask("eva", "configure", options={"target": 100})
    await ask("ivo", "create", sit=False, key="a key")
    await ask("ivo", "start")
    await ask.seat("public", "fay")
    await ask("fay", "start", bots="basic")
    await ask("fay", "pause", paused=True)
    await ask("fay", "leave")
    await ask("gus", "join", room=ROOMS["quick"])
    for who in ("hal", "ivo"):
        await ask(who, "quick", options={"target": 100})


async def games_with_bots(ask):
    await ask.seat("promised", "hal")
    await ask("hal", "promise", game=GAMES["promised"], hash=shuffle.promise(NONCES[0]))
    await ask("hal", "nonce", game=GAMES["promised"], nonce=NONCES[1])
    await ask("hal", "nonce", game=GAMES["promised"], nonce=NONCES[0])
    await ask("hal", "promise", game=GAMES["rated"], hash="00" * 32)
    turn = ask.table("hal")["turn"]["number"]
    await ask("hal", "hint", turn=turn)
    for move in ("7S", "nonsense", "take:S", "take:H"):
        if move not in ask.table("hal")["turn"]["legal"]:
            await ask("hal", "move", turn=turn, move=move)
    await ask("hal", "move", turn=turn + 1, move="pass")
    await ask("hal", "stand_in", seat=0)
    await ask.seat("helped", "ivo")
    await ask("ivo", "hint", turn=ask.table("ivo")["turn"]["number"])
    await ask.hello("jan", "dan")
    await ask("jan", "knock", room=ROOMS["helped"], seat=2)
    await ask("dan", "knock", room=ROOMS["helped"], seat=1)
    await ask("ivo", "admit", player=GUESTS["dan"]["player"], accept=False)
    await ask("ivo", "admit", player=GUESTS["jan"]["player"])
    await ask("jan", "join", room=ROOMS["helped"])
    turn = ask.table("ivo")["turn"]["number"]
    await ask("jan", "move", turn=turn, move="pass")
    await ask("ivo", "move", turn=turn, move="pass")
    await ask("ivo", "hint", turn=turn)
    await ask("jan", "stand_in", seat=0)
    await ask("dan", "join", room=ROOMS["helped"])


async def checkpoints(ask):
    await ask.seat("second", "kim", "lea", "max")
    await ask("kim", "record", room=ROOMS["second"])
    await ask("kim", "admit", player=GUESTS["jan"]["player"], accept=False)
    await ask("kim", "ready", deal=ask.table("kim")["deal"]["number"])
    await ask("max", "join", room=ROOMS["returned"])
    await ask("max", "pause", paused=False)


async def slow_bot(ask):
    """The fixed `beginner` never moves. It needs a known deck, in which South speaks first."""
    await ask.seat("slow", "jan")
    await ask("jan", "nonce", game=GAMES["slow"], nonce=NONCES[0])
    await ask("jan", "move", turn=ask.table("jan")["turn"]["number"], move="pass", wait=1.5)


async def newcomers(ask):
    await ask("new", "ping")
    await ask("new", "list")
    await ask("new", "no_such_request")
    await ask("new", "hello", name=" In\u00e8s\u202e ", nonces=True, unknown_field=1)
    await ask("nameless", "hello")
    await ask("new", "qr", text="https://belote.example/#room=K7MQ2X")
    await ask("new", "join", room="AAAAAA")
    await ask("new", "move", turn=1, move="pass")
    await ask("new", "move", turn=True, move="pass")
    await ask("new", "create", options={"unknown_option": 1})
    await ask("new", "create", options={"target": 500}, settings={"visibility": "public"})
    await ask("new", "solo", options={"tie": "made"}, settings={"bots": "basic"}, key="k")
    await ask("new", "promise", game=GAMES["rated"], hash="00" * 32)
    await ask("nameless", "quick")
    await ask.seat("private", "eva")
    claim = ask.table("eva")["claim"]
    await ask("eva's phone", "hello", token=GUESTS["eva"]["token"])
    await ask("eva's phone", "join", room=ROOMS["private"])
    await ask("eva again", "hello", token=GUESTS["eva"]["token"])
    await ask("eva again", "join", room=ROOMS["private"], resume=claim)
    await ask("eva again", "join", room=ROOMS["private"], resume=claim + 1)


SCENES = [
    *(profiles, finished_games, unfinished_game, daily),
    *(waiting_rooms, games_with_bots, checkpoints, slow_bot, newcomers),
]


async def record(scene, url, codec):
    stored.load(url)
    config = Config(store=url, **stored.settings(sweeps=scene is profiles))
    async with (
        serving(config, lambda: CONTENTS["now"]) as server,
        transcripts.party_at(server.url, codec) as party,
    ):
        await scene(recorder := Recorder(party))
    return recorder.steps


def common(one, other, name=None):
    if name in ("message", "rows") and isinstance(one, str):
        return ANY_TEXT  # The wording may change, and so may the QR library's choice of mask.
    if isinstance(one, dict):
        assert one.keys() == other.keys(), (one, other)
        return {key: common(value, other[key], key) for key, value in one.items()}
    if isinstance(one, list):
        assert len(one) == len(other), (one, other)
        return [common(a, b, name) for a, b in zip(one, other, strict=True)]
    assert one == other or isinstance(one, str), (name, one, other)
    return one if one == other else ANY_TEXT


async def record_on_both_stores(scene):
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as redis:
        steps = await asyncio.gather(
            record(scene, f"sqlite:///{folder}/belote.db", "json"),
            record(scene, redis.url, "msgpack"),
        )
    lines = [json.dumps(step, separators=(",", ":")) + "\n" for step in common(*steps)]
    (transcripts.FOLDER / f"{scene.__name__}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    transcripts.FOLDER.mkdir(exist_ok=True)
    transcripts.use_fixed_bots(pytest.MonkeyPatch())
    for each in SCENES:
        asyncio.run(record_on_both_stores(each))
