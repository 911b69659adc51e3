"""What players report to the operator. A report has its own copy of the lines and the names."""

from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.formats import Stored
from belote_hub.server.timings import DAY

KEPT = 30 * DAY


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


REPORT = ValueFormat("report", Report, compressed=True)
