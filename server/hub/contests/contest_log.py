"""How a hall uses the replicated log: its entries hold a contest's changes."""

from collections.abc import Sequence

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.contest import log as entries
from belote_hub.server.contest.changes import Change
from belote_hub.server.contest.state import Contest
from belote_hub.server.live.kinds import Written
from belote_hub.server.live.log import ReplicatedLog
from belote_hub.server.timings import Timings

LiveContest = ReplicatedLog[Contest, Change]


def log_name(code: str) -> str:
    return f"contest:{code}"


def unknown_contest() -> Refusal:
    return Refusal(Code.UNKNOWN_CONTEST, "No contest has that code: it may have expired")


class ContestLog:
    def __init__(self, timings: Timings) -> None:
        self._timings = timings

    def write(self, seq: int, contest: Contest, change: Change, at: int) -> Written[Contest]:
        body = entries.body_for(seq, contest, change, at)
        after = entries.apply(contest, body)
        return Written(after, entries.pack(body), body.checkpoint is not None, self.life(after))

    def replay(self, contest: Contest, data: bytes) -> tuple[Contest, Change, int]:
        body = entries.unpack(data)
        return entries.apply(contest, body), body.change, body.at

    def rebuild(self, stored: Sequence[bytes]) -> tuple[Contest, int]:
        return entries.rebuild(stored), entries.unpack(stored[-1]).at

    def life(self, contest: Contest) -> float:
        timings = self._timings
        return timings.contest_life if contest.ended is None else timings.finished_contest_life

    def not_found(self) -> Refusal:
        return unknown_contest()
