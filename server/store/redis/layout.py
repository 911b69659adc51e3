"""The names of our keys in Redis, and the form of what they hold."""

from typing import Any
from urllib.parse import unquote

from belote_hub.server.store.interface import Corrupt, Entry

FORMAT = 1
FORMAT_KEY = b"belote:format"


def tag(name: str) -> bytes:
    """A hash tag: keys that share one share a cluster slot. Redis ignores an empty one."""
    if not name or "%" in name or "}" in name:
        name = name.replace("%", "%25").replace("}", "%7D") or "%"
    return f"{{{name}}}".encode()


def untag(tagged: bytes) -> tuple[str, str]:
    """The name in a tag, and what follows the tag."""
    name, _, rest = tagged.decode()[1:].partition("}")
    return "" if name == "%" else unquote(name), rest


def log_key(name: str) -> bytes:
    return b"belote:log:" + tag(name)


def note_key(name: str) -> bytes:
    return b"belote:note:" + tag(name)


def plain_key(name: str) -> bytes:
    return b"belote:key:" + name.encode()


def set_key(name: str) -> bytes:
    return b"belote:set:" + tag(name)


def mark_key(name: str, once: str) -> bytes:
    return b"belote:once:" + tag(name) + once.encode()


def channel_suffix(db: int) -> bytes:
    """A log's channel is its key and this, because a server's databases share their channels."""
    return b"@%d" % db if db else b""


def millis(ttl: float | None) -> bytes:
    return b"" if ttl is None else b"%d" % max(1, round(ttl * 1000))


def entries_of(log: str, rows: list[Any]) -> list[Entry]:
    entries = []
    for stream_id, fields in rows:
        seq, _, part = stream_id.partition(b"-")
        if part != b"0" or fields[::2] != [b"id", b"after", b"data"]:
            raise Corrupt(f"The log {log!r} is damaged")
        entries.append(Entry(int(seq), fields[1], fields[3], fields[5]))
    return entries
