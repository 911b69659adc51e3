"""How a command says no: one line on standard error, and a non-zero exit."""

from typing import NoReturn

import typer


def printable(text: str) -> str:
    """Text from a file or a hub, with nothing left in it that a terminal would obey."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def fail(message: str) -> NoReturn:
    typer.echo(f"belote: {printable(message)}", err=True)
    raise typer.Exit(1)
