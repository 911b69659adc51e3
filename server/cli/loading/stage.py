"""What all the clients of one load share."""

import asyncio
import random
import ssl
from urllib.parse import urlsplit

from belote_hub.server.cli.loading.frames import wire_for
from belote_hub.server.cli.loading.tally import Tally

LIMIT_ADVICE = "start the hub with --max-per-address 0 for a load test"
LIMITED = ("HTTP 429", "rate_limited")


class Stage:
    def __init__(self, url: str, codec: str) -> None:
        parts = urlsplit(url)
        self.url, self.wire = url, wire_for(codec)
        self.tls = ssl.create_default_context() if parts.scheme == "wss" else None
        self.host, self.port = parts.hostname or "", parts.port or (443 if self.tls else 80)
        self.loop = asyncio.get_running_loop()
        self.random = random.Random()
        self.tally = Tally()
        self.think: float | None = None
        """Seconds between a table's moves. 0 is flat out, and None holds every table."""
        self.reached = False
        """The hub has answered somebody, so a failure to connect is worth another try."""
        self.closed = False
        self.present = 0
        """Clients who are in their room right now."""
