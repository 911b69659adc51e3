"""The parts of one hub that every room and request shares."""

import random
import secrets
from collections.abc import Callable
from functools import partial

from belote_hub.server.community.community import Community
from belote_hub.server.community.expert_scores import ExpertScores
from belote_hub.server.community.reviews import Reviews
from belote_hub.server.hub.config import Config
from belote_hub.server.hub.heartbeat import Heartbeat
from belote_hub.server.hub.limits import Limits
from belote_hub.server.hub.lobby import Lobby
from belote_hub.server.hub.metrics import Metrics
from belote_hub.server.hub.tasks import Tasks
from belote_hub.server.store.interface import Store
from belote_hub.server.thinking.thinkers import Thinkers


class Services:
    def __init__(self, config: Config, store: Store, now: Callable[[], int]) -> None:
        self.config = config
        self.timings = config.timings
        self.store = store
        self.now = now
        """Milliseconds since 1970. Timers are the event loop's, so a test can drive both."""
        self.entry_id = partial(random.Random(secrets.token_bytes(32)).randbytes, 8)
        """Unique, but no secret, so it need not cost a system call."""
        self.network_url: str | None = None
        self.stopping = False
        self.tasks = Tasks()
        self.metrics = Metrics()
        self.limits = Limits(config.max_per_address)
        self.heartbeat = Heartbeat(store, config.timings, now, self.metrics)
        self.lobby = Lobby(store, config.timings, now)
        self.thinkers = Thinkers(config.bot_workers)
        self.community = Community(store, config.timings, now)
        self.guests, self.results = self.community.guests, self.community.results
        self.expert_scores = ExpertScores(store, self.thinkers)
        self.reviews = Reviews(store, self.thinkers)
