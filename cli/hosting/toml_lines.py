"""Reads a TOML file as an editor saved it, and knows the line of each key and of each mistake."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 64 * 1024

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


class Mistake(Exception):
    """Its text never quotes the file, which may hold a secret."""

    def __init__(self, line: int | None, problem: str) -> None:
        super().__init__(problem)
        self.line = line


class Entry(NamedTuple):
    value: object
    line: int


def read_entries(path: Path) -> dict[str, Entry]:
    """The file's top-level keys, in their order."""
    text = _text(path)
    starts, unfinished = _first_lines(text)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else unfinished
        problem = _PLACE.sub("", str(error))
        advice = _advice(problem, text.split("\n")[line - 1])
        if unfinished < line and not problem.startswith("Cannot"):
            advice += f" (this setting begins on line {unfinished})"
        raise Mistake(line, advice) from None
    return {key: Entry(value, starts[key]) for key, value in values.items()}


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        # Notepad adds this ending, and Explorer hides it.
        renamed = Path(f"{path}.txt")
        exists = isinstance(error, FileNotFoundError) and renamed.exists()
        raise Mistake(None, f"{error.strerror}{f', but there is {renamed}' * exists}") from None
    if len(data) > MAX_BYTES:
        raise Mistake(None, f"this is over {MAX_BYTES // 1024} KB, too long for a hub's settings")
    # Windows PowerShell writes UTF-16, and Notepad may put a mark before UTF-8.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Mistake(line, "this is not UTF-8: save the file with that encoding") from None


def _first_lines(text: str) -> tuple[dict[str, int], int]:
    """The line on which each key first appears, and the first line that belongs to no statement.

    `tomllib` keeps no positions. But a statement is the fewest lines that parse by themselves.
    """
    starts: dict[str, int] = {}
    statement, start = "", 1
    for number, line in enumerate(text.split("\n"), 1):
        statement += f"{line}\n"
        try:
            keys = tomllib.loads(statement)
        except tomllib.TOMLDecodeError as error:
            if "end of document" in str(error):
                continue
            break
        starts = dict.fromkeys(keys, start) | starts
        statement, start = "", number + 1
    return starts, min(start, text.count("\n") + 1)


def _advice(problem: str, line: str) -> str:
    if problem.startswith("Cannot"):
        return "this is set twice"
    if re.search(r"=\s*[“”‘’«„]", line):
        return 'write straight quotes, "like these"'
    if "\\" in line and re.search("hex|escape", problem, re.IGNORECASE):
        return r"text with a backslash goes in single quotes, like 'C:\belote\logo.png'"
    if problem.startswith(("Unterminated", 'Expected "')) or "character '\\n'" in problem:
        return "a quote is not closed"
    if problem.startswith("Unclosed array"):
        return "a list needs commas between its items, and a ] at its end"
    if re.match(r"[^=]*=\s*[\d-]", line):
        return 'a number looks like 8765 or 0.5, and text goes in quotes, "like this"'
    if problem.startswith("Invalid value"):
        return 'text goes in quotes, "like this"'
    if problem.startswith("Expected newline") and re.match(r"[^=]*=\s*[\"']", line):
        return "text with a quote or an apostrophe in it goes in the other kind of quotes"
    if problem.startswith(("Expected '='", "Invalid statement")):
        return 'a line looks like name = "value", or begins with #'
    return f"this is not TOML: {problem[0].lower()}{problem[1:]}"
