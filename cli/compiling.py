"""Shows the expert's first compile, for the commands that think in their own process."""

import typer

from belote_hub.bots import preparing


def prepare_expert() -> None:
    if preparing.must_compile():
        typer.echo("Compiling the expert, once after an install or an upgrade.", err=True)
        for part, percent in preparing.PARTS.items():
            typer.echo(f"Compiling: {percent}%", err=True)
            preparing.load(part)
