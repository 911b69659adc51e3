"""Reading a game record from a file or standard input, for every command that takes one."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeAlias

import typer

from belote_hub.cli.failure import fail
from belote_hub.rules import IllegalMove, Malformed
from belote_hub.rules.record import MAX_BYTES, read_record

RecordFile: TypeAlias = Annotated[
    str | None,
    typer.Argument(metavar="[FILE]", help="A game record. Without it, or with -, standard input."),
]


@contextmanager
def opened_record(file: str | None) -> Iterator[dict[str, Any]]:
    """The record in `file`. A fault in it, found here or in the block, ends the command."""
    name = "standard input" if file in (None, "-") else file
    try:
        data = _read(file)
    except OSError as error:
        fail(f"{name}: {error.strerror or error}")
    try:
        yield read_record(data)
    except (Malformed, IllegalMove) as error:
        fail(f"{name}: {error}")


def _read(file: str | None) -> bytes:
    # One byte past the limit is enough to refuse input that never ends.
    if file is not None and file != "-":
        with open(file, "rb") as stream:
            return stream.read(MAX_BYTES + 1)
    if sys.stdin is None or (file is None and sys.stdin.isatty()):
        fail("name a record's file, or pipe one in")
    return sys.stdin.buffer.read(MAX_BYTES + 1)
