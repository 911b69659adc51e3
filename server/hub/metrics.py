"""What operators can graph. Each hub has a registry of its own."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from belote_hub.server.thinking.jobs import Strength

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


class _ExternalCounter(Collector):
    """A counter whose count is kept elsewhere. The library offers that only for gauges."""

    def __init__(self, name: str, meaning: str, registry: CollectorRegistry) -> None:
        self._name, self._meaning = f"belote_{name}", meaning
        self._read: Callable[[], float] = lambda: 0
        registry.register(self)

    def set_function(self, read: Callable[[], float]) -> None:
        self._read = read

    def collect(self) -> Iterator[CounterMetricFamily]:
        yield CounterMetricFamily(self._name, self._meaning, self._read())


class _ByStrength(Collector):
    """The experts' decisions, which the thinkers count."""

    def __init__(self, registry: CollectorRegistry) -> None:
        self._read: Callable[[], Mapping[Strength, int]] = dict
        registry.register(self)

    def set_function(self, read: Callable[[], Mapping[Strength, int]]) -> None:
        self._read = read

    def collect(self) -> Iterator[CounterMetricFamily]:
        meaning = "The experts' moves that were not forced"
        family = CounterMetricFamily("belote_bot_decisions", meaning, labels=["strength"])
        for strength in get_args(Strength):
            family.add_metric([strength], self._read().get(strength, 0))
        yield family


class _Histogram(Collector):
    """A histogram that only the event loop writes. The library's takes two locks for each move."""

    def __init__(self, name: str, meaning: str, registry: CollectorRegistry) -> None:
        self._name, self._meaning = f"belote_{name}_seconds", meaning
        self._counts = [0] * (len(_SECONDS) + 1)
        self._sum = 0.0
        registry.register(self)

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_SECONDS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterator[HistogramMetricFamily]:
        bounds = [*(str(float(bound)) for bound in _SECONDS), "+Inf"]
        buckets = list(zip(bounds, accumulate(list(self._counts)), strict=True))
        yield HistogramMetricFamily(self._name, self._meaning, buckets, self._sum)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"belote_{name}", meaning, registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"belote_{name}", meaning, labels, registry=registry)

        def seconds(name: str, meaning: str) -> _Histogram:
            return _Histogram(name, meaning, registry)

        self.connections = gauge("connections", "Open WebSocket connections")
        self.rooms = gauge("rooms", "Rooms live on this hub")
        self.store_up = gauge("store_up", "1 while the store answers")
        self.bot_queue = gauge("bot_queue", "Searches waiting for a thinking process")
        self.bot_fallbacks = _ExternalCounter(
            "bot_fallbacks", "Expert moves that basic made", registry
        )
        self.bot_decisions = _ByStrength(registry)
        self.moves = 0
        moves = _ExternalCounter("moves", "Moves stored by this hub, bots' included", registry)
        moves.set_function(lambda: self.moves)
        self.errors = counter("errors", "Error replies", "code")
        self.dropped = counter("dropped", "Connections cut or refused by the hub", "reason")
        self.move_latency = seconds("move_latency", "From reading a move to acknowledging it")
        self.store_latency = seconds("store_latency", "The round trip of the hub's heartbeat write")
        self.loop_lag = seconds("loop_lag", "How late the event loop runs a timer")
