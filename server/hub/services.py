"""The parts of one hub that every room and request shares."""

from collections.abc import Callable

from belote_hub.server.community.community import Community
from belote_hub.server.community.expert_scores import ExpertScores
from belote_hub.server.community.reviews import Reviews
from belote_hub.server.community.store_secret import StoreSecret
from belote_hub.server.hub.config import Config
from belote_hub.server.hub.crowds import Crowds
from belote_hub.server.hub.house import House
from belote_hub.server.hub.limits import Limits
from belote_hub.server.hub.lobby import Lobby
from belote_hub.server.hub.metrics import Metrics
from belote_hub.server.live.heartbeat import Heartbeat
from belote_hub.server.live.runtime import Runtime
from belote_hub.server.operating.operator import Operator
from belote_hub.server.store.interface import Store
from belote_hub.server.thinking.thinkers import Thinkers


class Services(Runtime):
    """What any live log needs, and what a Belote hub adds to it."""

    def __init__(self, config: Config, store: Store, now: Callable[[], int]) -> None:
        self.metrics = metrics = Metrics()
        timings = config.timings
        latency, lag = metrics.store_latency.observe, metrics.loop_lag.observe
        super().__init__(store, timings, now, Heartbeat(store, timings, now, latency, lag))
        self.config = config
        self.network_url: str | None = None
        self.own_url = ""
        self.limits = Limits(config.max_per_address)
        self.crowds = Crowds(self.limits)
        self.store_secret = StoreSecret(store)
        self.lobby = Lobby(store, timings, now)
        self.thinkers = Thinkers(config.bot_workers)
        self.community = Community(store, timings, now)
        self.operator, self.house = Operator(store, now, self.community), House()
        self.guests, self.results = self.community.guests, self.community.results
        self.expert_scores = ExpertScores(store, self.community.days, self.thinkers)
        self.reviews = Reviews(store, self.thinkers)
