"""How a command says no: one line on standard error, and a non-zero exit."""

from typing import NoReturn

import typer

from belote_hub.bots.faults import BotFault


def printable(text: str) -> str:
    """Text from a file or a hub, with nothing left in it that a terminal would obey."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def printable_lines(text: str) -> str:
    """As `printable`, for text of several lines."""
    return "\n".join(printable(line.removesuffix("\r").expandtabs(4)) for line in text.split("\n"))


def fail_with_fault(command: str, fault: BotFault, advice: str = "") -> NoReturn:
    """Tell of a bot's fault, which takes more than one line."""
    typer.echo(printable_lines(f"{fault.trace}{command}: {fault}{advice}"), err=True)
    raise typer.Exit(1)


def fail(message: str) -> NoReturn:
    typer.echo(f"belote: {printable(message)}", err=True)
    raise typer.Exit(1)
