"""`belote names`: an operator finds and hides an offensive name. Hubs may be running."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeAlias, TypeVar

import typer

from belote_hub.cli.failure import fail, printable

if TYPE_CHECKING:
    from belote_hub.server.hub.moderation import Moderator

T = TypeVar("T")

app = typer.Typer(no_args_is_help=True)

_Store: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--store",
        envvar="BELOTE_STORE",
        help="As for `belote serve`.",
        show_default="SQLite in your data folder",
    ),
]
_Player: TypeAlias = Annotated[str, typer.Argument(help="A player's id, as `find` prints it.")]


@app.callback()
def names() -> None:
    """Find and hide offensive names."""


@app.command()
def find(
    text: Annotated[str, typer.Argument(help="A part of the name, in any letter case.")],
    store: _Store = None,
) -> None:
    """List the players with such a name at public tables and in each board's top 1,000."""
    found = _run(store, lambda moderator: moderator.find(text))
    if not found:
        fail(f"no name on the boards or at a public table contains {text!r}")
    for player, name in found.items():
        typer.echo(f"{player}  {printable(name)}")


@app.command()
def hide(player: _Player, store: _Store = None) -> None:
    """Replace a player's name everywhere, and stop them choosing another."""
    guest = _run(store, lambda moderator: moderator.hide(player)) or fail(_nobody(player))
    typer.echo(f"{printable(guest.hidden or '')} is now shown as {guest.name}.")


@app.command()
def allow(player: _Player, store: _Store = None) -> None:
    """Give a player their name back, and let them change it again."""
    guest = _run(store, lambda moderator: moderator.allow(player)) or fail(_nobody(player))
    typer.echo(f"{guest.player} is shown as {printable(guest.name)}.")


def _nobody(player: str) -> str:
    return f"no player has the id {player!r}; `belote names find TEXT` lists ids"


def _run(url: str | None, action: Callable[["Moderator"], Awaitable[T]]) -> T:
    import asyncio

    from belote_hub.protocol.errors import Refusal
    from belote_hub.server.formats import NewerFormat
    from belote_hub.server.hub.moderation import Moderator
    from belote_hub.server.store.interface import CannotOpen, Corrupt, Unavailable
    from belote_hub.server.store.opening import default_url, open_store

    async def run() -> T:
        store = await open_store(url or default_url(), create=False)
        try:
            return await action(Moderator(store))
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except (CannotOpen, Corrupt, Refusal) as error:
        fail(str(error))
    except NewerFormat:
        fail("a newer release wrote that profile: run this command with that release")
    except Unavailable as error:
        fail(f"the store did not answer ({error}); run the command again")
