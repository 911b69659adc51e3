"""A load's figures, and their text."""

from dataclasses import dataclass

from belote_hub.cli.failure import printable
from belote_hub.cli.loadtest.context import LIMIT_ADVICE, LIMIT_ERRORS

_FULL_CORE = 0.9
_NOTICEABLE_MS = 5.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    tables: int
    spectators: int
    think: float
    seconds: float
    moves: int
    moves_per_second: float
    games: int
    p50_ms: float
    p99_ms: float
    worst_ms: float
    unanswered: int
    """Moves that some seat had still not seen at the end. They count in the latencies."""
    errors: dict[str, int]
    reconnections: int
    spectator_frames: int
    own_cpu: float
    """The share of one core that the load used."""
    own_lag_p99_ms: float
    """How late the load's own timers ran."""

    @property
    def bottleneck(self) -> bool:
        """Whether the load tool, and not the hub, may have limited these figures."""
        late = self.own_lag_p99_ms > max(_NOTICEABLE_MS, self.p99_ms / 2)
        return late or self.own_cpu > _FULL_CORE

    def text(self) -> str:
        wanted = f"of {self.tables / self.think:,.0f} due" if self.think else "flat out"
        causes = ", ".join(f"{printable(cause)} ×{n:,}" for cause, n in self.errors.items())
        lines = [
            f"Tables      {self.tables:,}, with {self.spectators:,} spectators,"
            f" for {self.seconds:.1f} s",
            f"Moves       {self.moves:,}: {self.moves_per_second:,.0f} a second, {wanted}",
            f"Games       {self.games:,} finished",
            f"Latency     p50 {self.p50_ms:,.1f} ms, p99 {self.p99_ms:,.1f} ms,"
            f" worst {self.worst_ms:,.1f} ms, from due until all four seats saw it",
            f"Errors      {causes or 'none'}",
        ]
        if self.reconnections:
            lines.append(f"Reconnected {self.reconnections:,} times")
        if self.unanswered:
            lines.append(f"Unanswered  {self.unanswered:,} moves, counted as late as the end")
        if any(cause in self.errors for cause in LIMIT_ERRORS):
            lines.append(f"The hub limited this address: {LIMIT_ADVICE}.")
        if self.bottleneck:
            lines.append(
                f"This tool was itself a bottleneck: it used {self.own_cpu:.0%} of a core and ran"
                f" up to {self.own_lag_p99_ms:,.0f} ms late (p99). The hub may be faster than"
                " this: share the tables among several runs, on other cores or machines."
            )
        return "\n".join(lines)
