"""The log of what operators have done."""

from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.formats import Stored
from belote_hub.server.timings import DAY

KEPT = 90 * DAY


class LoggedAct(Stored, frozen=True, omit_defaults=True):
    at: int
    by: str
    act: str
    subject: str = ""
    name: str = ""
    detail: str = ""
    until: int | None = None


ACT = ValueFormat("act", LoggedAct)
