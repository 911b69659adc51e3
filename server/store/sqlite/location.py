"""What follows `sqlite:///` in a URL: a file's name, and options."""

import re
from typing import NamedTuple

from belote_hub.server.store.interface import CannotOpen

# A file's name may hold a question mark, so only the name of an option ends it.
_OPTIONS_BEGIN = re.compile(r"\?(?=(?:synchronous|backups)=)")


class Location(NamedTuple):
    name: str
    synchronous: str
    backups: bool


def parse(text: str) -> Location:
    name, *query = _OPTIONS_BEGIN.split(text, maxsplit=1)
    pairs = [pair.partition("=") for pair in "".join(query).lower().split("&") if pair]
    options = {option: value for option, _, value in pairs}
    synchronous = options.pop("synchronous", "") or "full"
    backups = options.pop("backups", "") or "daily"
    if synchronous not in ("full", "normal"):
        raise CannotOpen("synchronous must be full or normal")
    if backups not in ("daily", "off"):
        raise CannotOpen("backups must be daily or off")
    if options:
        raise CannotOpen("unknown option; the options are synchronous, backups")
    if name in ("", ":memory:"):
        raise CannotOpen("name a file, as in sqlite:///belote.db")
    return Location(name, synchronous, backups == "daily")
