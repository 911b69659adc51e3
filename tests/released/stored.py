"""The store that the release wrote, and how to open it as it was on that day.

It is loaded without the project's own store code. Each item gets the life that it had left, counted
from this moment, and a hub is given the fixture's clock: so today's date plays no part.
"""

import json
import shutil
import sqlite3
import time
from base64 import b64decode
from contextlib import closing
from dataclasses import replace

import redis

from belote_hub.server.hub.config import Config
from released.release import FIXTURES

LONG = 600.0
WAITS = {
    **dict.fromkeys(["bot_pause", "trick_pause", "thrown_in_pause", "news_gap"], 0.0),
    **dict.fromkeys(["score_pause", "quick_wait", "offline_grace", "host_grace"], LONG),
    **dict.fromkeys(["promise_wait", "nonce_wait", "lease"], LONG),
}
"""Bots answer at once, and nothing else happens until a player asks for it."""


def settings(sweeps=False):
    """What a hub's `Config` needs for the fixture, besides the store."""
    timings = replace(Config(store="").timings, **WAITS, check=0.1 if sweeps else LONG)
    if hasattr(timings, "rematch_grace"):  # The release awaited no vote from an offline player.
        timings = replace(timings, rematch_grace=0.0)
    return {"port": 0, "pace": 1, "max_per_address": 0, "timings": timings}


def contents():
    """The fixture's time, and the tokens, room codes and game ids in it, by name."""
    return json.loads((FIXTURES / "contents.json").read_text())


def load(url):
    """Fill an empty store."""
    if url.startswith("sqlite:///"):
        _load_sqlite(url.removeprefix("sqlite:///"))
    else:
        _load_redis(url)


def _load_sqlite(path):
    shutil.copyfile(FIXTURES / "store.sqlite", path)
    age = time.time() - contents()["written"]
    with closing(sqlite3.connect(path)) as db, db:
        for table in ("logs", "keys", "sets", "marks"):
            db.execute(f"UPDATE {table} SET expires = expires + ?", (age,))


def _load_redis(url):
    with redis.from_url(url) as client, client.pipeline(transaction=False) as calls:
        for line in (FIXTURES / "redis.jsonl").read_text().splitlines():
            item = json.loads(line)
            key, value = item["key"], item["value"]
            match item["type"]:
                case "string":
                    calls.set(key, b64decode(value))
                case "zset":
                    calls.zadd(key, value)
                case "stream":
                    for entry, fields in value.items():
                        calls.xadd(key, {name: b64decode(v) for name, v in fields.items()}, entry)
            if item["life_ms"] is not None:
                calls.pexpire(key, item["life_ms"])
        calls.execute()
