"""`belote names`: an operator finds and hides an offensive name. Hubs may be running."""

from typing import Annotated, TypeAlias

import typer

from belote_hub.cli.failure import fail, printable
from belote_hub.cli.operating import StoreOption, moderate, nobody

app = typer.Typer(no_args_is_help=True)

_Player: TypeAlias = Annotated[str, typer.Argument(help="A player's id, as `find` prints it.")]


@app.callback()
def names() -> None:
    """Find and hide offensive names."""


@app.command()
def find(
    text: Annotated[str, typer.Argument(help="A part of the name, in any letter case.")],
    store: StoreOption = None,
) -> None:
    """List the players with such a name at public tables and in each board's top 1,000."""
    found = moderate(store, lambda moderator: moderator.find(text))
    if not found:
        fail(f"no name on the boards or at a public table contains {text!r}")
    for player, name in found.items():
        typer.echo(f"{player}  {printable(name)}")


@app.command()
def hide(player: _Player, store: StoreOption = None) -> None:
    """Replace a player's name everywhere, and stop them choosing another."""
    guest = moderate(store, lambda moderator: moderator.hide(player)) or fail(nobody(player))
    typer.echo(f"{printable(guest.hidden or '')} is now shown as {guest.name}.")


@app.command()
def allow(player: _Player, store: StoreOption = None) -> None:
    """Give a player their name back, and let them change it again."""
    guest = moderate(store, lambda moderator: moderator.allow(player)) or fail(nobody(player))
    typer.echo(f"{guest.player} is shown as {printable(guest.name)}.")
