"""What players report to the operator. A report has its own copy of the lines and the names."""

from collections.abc import Callable, Sequence

from belote_hub.server.community.stored import ValueFormat, together
from belote_hub.server.formats import Stored
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import DAY

KEPT = 30 * DAY
_INDEX = "reports"
_TRIMMED = 4


class Named(Stored, frozen=True, array_like=True):
    player: str
    name: str


class QuotedLine(Stored, frozen=True, array_like=True):
    writer: Named
    at: int
    text: str


class Report(Stored, frozen=True):
    id: str
    at: int
    reporter: Named
    reported: Named
    reason: str
    place: str | None
    """The name of the room's or contest's log."""
    lines: tuple[QuotedLine, ...]


_REPORT = ValueFormat("report", Report, compressed=True)


def _key(report: str) -> str:
    return f"report:{report}"


class Reports:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def file(self, report: Report) -> None:
        """One that has the id of an earlier one is a repeat, and changes nothing."""
        store = self._store
        await store.swap(_key(report.id), None, _REPORT.pack(report), ttl=KEPT)
        if await store.place(_INDEX, report.id) is None:
            await store.set_score(_INDEX, report.id, report.at, ttl=KEPT)
        oldest = await store.page(_INDEX, max(0, await store.size(_INDEX) - _TRIMMED), _TRIMMED)
        expired = (id for id, at in oldest if at < self._now() - 1000 * KEPT)
        await together(*(store.remove_member(_INDEX, id) for id in expired))

    async def latest(self, count: int) -> list[Report]:
        return await self.find([id for id, _ in await self._store.page(_INDEX, 0, count)])

    async def find(self, ids: Sequence[str]) -> list[Report]:
        """Those that are still kept."""
        found = await self._store.get_many(list(map(_key, ids))) if ids else []
        return [report for report in map(_REPORT.read_unless_damaged, found) if report]
