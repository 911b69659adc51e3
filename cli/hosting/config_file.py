"""The operator's TOML file, whose keys are the flags of `belote serve`."""

import math
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import TypeAlias

from belote_hub.cli.failure import fail
from belote_hub.cli.hosting import values
from belote_hub.cli.hosting.logs import LogFormat
from belote_hub.cli.hosting.toml_lines import Entry, Mistake, read_entries
from belote_hub.cli.hosting.values import BadValue

_Reader: TypeAlias = Callable[[object, Path], object]
"""From a TOML value and the file's folder, to what the flag would have been given."""


def read_config(path: Path) -> dict[str, Entry]:
    """Each setting in the file. The first mistake ends the command, naming its line."""
    try:
        folder = path.absolute().parent
        return {key: _read(key, entry, folder) for key, entry in read_entries(path).items()}
    except Mistake as mistake:
        fail(f"{place(path, mistake.line)}: {mistake}")


def place(path: Path, line: int | None) -> str:
    return f"{path}, line {line}" if line else str(path)


def _read(key: str, entry: Entry, folder: Path) -> Entry:
    if isinstance(entry.value, dict):
        raise Mistake(entry.line, "this file has no [sections]: each setting has a plain line")
    if key not in READERS:
        near = get_close_matches(key.lower().removeprefix("belote_"), READERS, 1)
        advice = f"did you mean {near[0]}?" if near else "`belote serve --help` lists them"
        raise Mistake(entry.line, f"there is no setting {key!r}: {advice}")
    try:
        return Entry(READERS[key](entry.value, folder), entry.line)
    except BadValue as error:
        raise Mistake(entry.line, f"{key} {error}") from None


def _as_text(value: object) -> str:
    if not isinstance(value, str):
        raise BadValue("takes text, in quotes")
    return value


def _text(check: Callable[[str], object]) -> _Reader:
    def read(value: object, _: Path) -> str:
        check(text := _as_text(value))
        return text

    return read


def _list(check: Callable[[str], object]) -> _Reader:
    def read(value: object, _: Path) -> list[str]:
        given = value if isinstance(value, list) else [value]
        for item in (items := values.items(map(_as_text, given))):
            check(item)
        return list(items)

    return read


def _whole(least: int, most: int | None = None) -> _Reader:
    def read(value: object, _: Path) -> int:
        if type(value) is not int or not least <= value <= (most or value):
            span = f"from {least} to {most}" if most else f"of {least} or more"
            raise BadValue(f"takes a whole number {span}{_unquoted(value)}")
        return value

    return read


def _unquoted(value: object) -> str:
    return ", without quotes" if isinstance(value, str) else ""


def _pace(value: object, _: Path) -> object:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise BadValue(f"takes a number of 0 or more, like 0.5{_unquoted(value)}")
    return value


def _workers(value: object, _: Path) -> str:
    values.worker_count(text := str(value))
    return text


def _log_format(text: str) -> None:
    if text.lower() not in list(LogFormat):
        raise BadValue(f"takes {' or '.join(LogFormat)}")


def _path(text: str, folder: Path) -> str:
    # In double quotes the \t of C:\temp is a tab.
    if any(char < " " for char in text):
        raise BadValue(r"has a backslash, so it goes in single quotes, like 'C:\belote'")
    return text if text.startswith("~") else str(folder / text)


def _logo(value: object, folder: Path) -> str:
    if text := _as_text(value):
        values.logo_file(text := _path(text, folder))
    return text


def _store(value: object, folder: Path) -> str:
    from belote_hub.server.store.interface import CannotOpen
    from belote_hub.server.store.opening import is_shared, sqlite_location
    from belote_hub.server.store.redis import url as redis_url
    from belote_hub.server.store.sqlite import location

    if not (url := _as_text(value).strip()):
        return url
    try:
        if is_shared(url):
            redis_url.parse(url)
            return url
        file, mark, options = (sqlite_location(url) or "").partition("?")
        if file in ("", ":memory:"):
            raise BadValue("takes a URL like sqlite:///FILE or redis://HOST:PORT")
        location.parse(f"{file}{mark}{options}")
    except CannotOpen as error:
        raise BadValue(f"is wrong: {error}") from None
    return f"sqlite:///{_path(file, folder)}{mark}{options}"


READERS: dict[str, _Reader] = {
    "host": _text(values.host_name),
    "port": _whole(0, values.MAX_PORT),
    "store": _store,
    "pace": _pace,
    "max-per-address": _whole(0),
    "public-url": _text(lambda text: text and values.web_address(text)),
    "allow-origin": _list(values.origin),
    "trusted-proxy": _list(values.network),
    "workers": _workers,
    "bot-workers": _whole(1),
    "metrics-port": _whole(1, values.MAX_PORT),
    "metrics-host": _text(values.host_name),
    "log-format": _text(_log_format),
    "name": _text(values.hub_name),
    "logo": _logo,
    "welcome": _text(values.welcome_text),
    "contact": _text(values.contact_text),
    "default-game": _text(values.game_name),
    "passphrase": _text(values.members_passphrase),
}
