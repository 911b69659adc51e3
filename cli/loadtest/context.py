"""What all the clients of one load share."""

import asyncio
import random
import ssl
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

from belote_hub.cli.loadtest.codec import load_codec
from belote_hub.cli.loadtest.counts import Counts
from belote_hub.rules import Options

LIMIT_ADVICE = "start the hub with --max-per-address 0 for a load test"
LIMIT_ERRORS = ("HTTP 429", "closed with 1013", "rate_limited")


class Endpoint(NamedTuple):
    url: str
    host: str
    port: int
    tls: ssl.SSLContext | None


def _endpoint(url: str) -> Endpoint:
    parts = urlsplit(url)
    tls = ssl.create_default_context() if parts.scheme == "wss" else None
    return Endpoint(url, parts.hostname or "", parts.port or (443 if tls else 80), tls)


class LoadContext:
    def __init__(self, urls: Sequence[str], codec: str, options: Options) -> None:
        self.options = options
        self.codec = load_codec(codec)
        self.endpoints = [_endpoint(url) for url in urls]
        self.first_endpoints = count()
        """The hub that each new client tries first.

        They take turns, to spread a table's players.
        """
        self.loop = asyncio.get_running_loop()
        self.random = random.Random()
        self.counts = Counts()
        self.think: float | None = None
        """Seconds between a table's moves. 0 is flat out, and None holds every table."""
        self.unreached: dict[str, str | None] = dict.fromkeys(urls)
        """The hubs that have answered nobody yet, each with the latest reason."""
        self.closed = False
        self.present = 0
        """Clients who are in their room right now."""
