"""The line that a long match prints as it goes, so that one cut short still says something."""

from belote_hub.bots.arena import MatchResults, Side


def is_due(done: int, deals: int) -> bool:
    return done % max(2, deals // 20) == 0 or done == deals > 1


def summary(match: MatchResults, ours: Side, theirs: Side, their_seconds: float) -> str:
    """The peer runs in another process, so it counts its own CPU."""
    low, high = match.interval
    return (
        f"{len(match.margins)} deals: margin {match.margin:+.1f} ({low:+.1f} to {high:+.1f});"
        f" CPU a decision: {ours.name} {1000 * ours.results.seconds / ours.results.decisions:.2f}"
        f" ms, {theirs.name} {1000 * their_seconds / theirs.results.decisions:.2f} ms"
    )
