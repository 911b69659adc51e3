"""`belote names`: an operator finds and hides an offensive name. Hubs may be running."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from belote_hub.cli.failure import fail, printable
from belote_hub.cli.hosting.config_option import ConfigOption
from belote_hub.cli.operating import StoreOption, moderate, nobody

if TYPE_CHECKING:
    from belote_hub.server.community.guests import Guest
    from belote_hub.server.hub.moderation import Moderator

app = typer.Typer(no_args_is_help=True)

_Player: TypeAlias = Annotated[str, typer.Argument(help="A player's id, as `find` prints it.")]


@app.callback()
def names() -> None:
    """Find and hide offensive names."""


@app.command()
def find(
    text: Annotated[str, typer.Argument(help="A part of the name, in any letter case.")],
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """List the players with such a name at public tables and in each board's top 1,000."""
    from belote_hub.server.hub.moderation import find_names

    found = moderate(
        store, lambda tools: find_names(tools.community, tools.lobby, tools.operator, text)
    )
    if not found:
        fail(f"no name on the boards or at a public table contains {text!r}")
    for player, name in found.items():
        typer.echo(f"{player}  {printable(name)}")


@app.command()
def hide(player: _Player, store: StoreOption = None, config: ConfigOption = None) -> None:
    """Replace a player's name everywhere, and stop them choosing another."""
    guest = _change_name(store, player, hidden=True)
    typer.echo(f"{printable(guest.hidden or '')} is now shown as {guest.name}.")


@app.command()
def allow(player: _Player, store: StoreOption = None, config: ConfigOption = None) -> None:
    """Give a player their name back, and let them change it again."""
    guest = _change_name(store, player, hidden=False)
    typer.echo(f"{guest.player} is shown as {printable(guest.name)}.")


def _change_name(store: str | None, typed: str, *, hidden: bool) -> "Guest":
    from belote_hub.protocol.codes import parse_player
    from belote_hub.protocol.operating import NameAct

    async def change(tools: "Moderator") -> "Guest | None":
        guests = tools.community.guests
        if (player := parse_player(typed)) is None or await guests.find(player) is None:
            return None
        await tools.operator.do(NameAct(player, hidden), "command")
        return await guests.find(player)

    return moderate(store, change) or fail(nobody(typed))
