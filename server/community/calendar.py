"""UTC days and weeks. A day is its number since 1970, and a time is in milliseconds."""

import unicodedata
from datetime import date

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.timings import DAY, HOUR

KEPT_DAYS = 90
"""How long games, and each Daily's cards and board, are kept."""
KEPT = KEPT_DAYS * DAY
_DAY_MS = int(1000 * DAY)
_GRACE_MS = int(2000 * HOUR)
_EPOCH = date(1970, 1, 1).toordinal()


def day_at(time: int) -> int:
    return time // _DAY_MS


def monday_of(day: int) -> int:
    return day - date.fromordinal(_EPOCH + day).weekday()


def closes(day: int) -> int:
    """When a Daily's attempts must be over: 02:00 on the next day."""
    return (day + 1) * _DAY_MS + _GRACE_MS


def last_closed(now: int) -> int:
    return day_at(now - _GRACE_MS) - 1


def spelled(day: int) -> str:
    """The day as it is written, like 2026-12-25. `numbered` is the reverse."""
    return date.fromordinal(_EPOCH + day).isoformat()


def numbered(text: str) -> int:
    return date.fromisoformat(text).toordinal() - _EPOCH


def parse_day(typed: str, now: int) -> int:
    """A day that has begun and is still kept."""
    try:
        day = numbered(unicodedata.normalize("NFKC", typed).strip())
    except ValueError:
        raise Refusal(Code.UNKNOWN_DAY, "A day is written like 2026-12-25") from None
    if day > day_at(now):
        raise Refusal(Code.UNKNOWN_DAY, "That day has not begun")
    if day < day_at(now) - KEPT_DAYS:
        raise Refusal(Code.UNKNOWN_DAY, f"Only the last {KEPT_DAYS} days are kept")
    return day
