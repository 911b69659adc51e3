"""A contest's log entries: `[time, change, ends, checkpoint?]`, and the contest that they give."""

from collections.abc import Sequence

from msgspec.structs import replace

from belote_hub.server.contest.changes import Change, Created
from belote_hub.server.contest.state import Contest
from belote_hub.server.formats import Format, Older, Stored, Unreadable

CHECKPOINT_EVERY = 128


class Body(Stored, frozen=True, array_like=True):
    at: int
    change: Change
    ends: bool = False
    """With this change the contest is over."""
    checkpoint: Contest | None = None
    """The contest before this entry. Where there is one, earlier entries are not needed."""


# It begins at version 2, the first with a checksum.
ENTRY = Format("contest entry", Body, [Older(Body)])
pack, unpack = ENTRY.pack, ENTRY.unpack


def body_for(seq: int, contest: Contest, change: Change, at: int) -> Body:
    ends = _has_no_round_left(change.apply(contest, at))
    whole = ends or seq % CHECKPOINT_EVERY == 0 or type(change) is Created
    return Body(at, change, ends, contest if whole else None)


def _has_no_round_left(contest: Contest) -> bool:
    if contest.phase != "between" or contest.drawn:
        return False
    return len(contest.rounds) >= contest.programme.rounds or len(contest.ready_to_play()) < 2


def apply(contest: Contest | None, body: Body) -> Contest:
    """The contest after a stored entry. With none yet, the entry must hold a checkpoint."""
    try:
        before = contest or body.checkpoint
        assert before is not None
        after = body.change.apply(before, body.at)
    except (LookupError, AssertionError) as error:
        raise Unreadable(f"an entry does not fit the contest ({type(error).__name__})") from None
    return replace(after, ended=body.at) if body.ends else after


def rebuild(entries: Sequence[bytes]) -> Contest:
    contest = apply(None, unpack(entries[0]))
    for data in entries[1:]:
        contest = apply(contest, unpack(data))
    return contest
