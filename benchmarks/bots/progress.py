"""The line that a long match prints as it goes, so that one cut short still says something."""

from belote_hub.bots.arena import MatchResults


def is_due(done: int, deals: int) -> bool:
    return done % max(2, deals // 20) == 0 or done == deals > 1


def summary(match: MatchResults, name: str, their_name: str, their_seconds: float) -> str:
    """The peer runs in another process, so it counts its own CPU."""
    (low, high), (ours, theirs) = match.interval, match.results
    return (
        f"{len(match.margins)} deals: margin {match.margin:+.1f} ({low:+.1f} to {high:+.1f});"
        f" CPU a decision: {name} {1000 * ours.seconds / ours.decisions:.2f} ms,"
        f" {their_name} {1000 * their_seconds / theirs.decisions:.2f} ms"
    )
