"""`belote store`: move or back up what a hub keeps."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from belote_hub.server.store.copying import Copied

app = typer.Typer(no_args_is_help=True)

_STORE = "A store's URL, a SQLite file's path, or 'default' for the file that `belote serve` uses."


@app.callback()
def store() -> None:
    """Move or back up a hub's data."""


@app.command()
def copy(
    source: Annotated[str, typer.Argument(metavar="FROM", help=_STORE)],
    target: Annotated[str, typer.Argument(metavar="TO", help="The same; it must be empty.")],
) -> None:
    """Copy everything from one store to another, between SQLite and Redis in any direction."""
    import asyncio

    from rich.console import Console
    from rich.text import Text

    from belote_hub.server.store.copying import CannotCopy, copy_store

    try:
        with Console(stderr=True).status("Copying") as status:

            def progress(so_far: "Copied") -> None:
                status.update(Text(f"Copying: {_summary(so_far)}"))

            copied = asyncio.run(copy_store(_url(source), _url(target), progress))
    except CannotCopy as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        typer.echo("Interrupted. The copy is incomplete, so empty it before trying again", err=True)
        raise typer.Exit(130) from None
    typer.echo(f"Copied {_summary(copied)}.")
    for name in copied.damaged:
        typer.echo(f"Not copied, because it is damaged: {name!r}", err=True)
    if copied.damaged:
        raise typer.Exit(3)


def _url(given: str) -> str:
    import re

    from belote_hub.server.store.opening import default_url

    if given == "default":
        return default_url()
    # `localhost:6379` is a mistyped URL, and must not become a file. `C:\belote.db` is a path.
    return given if re.match(r"\s*[^/\\:]{2,}:|.*@.*:\d+$", given) else f"sqlite:///{given}"


def _summary(copied: "Copied") -> str:
    counts = {kind: copied.counts[kind] for kind in ("logs", "keys", "scores", "marks")}
    return ", ".join(f"{n:,} {kind[:-1] if n == 1 else kind}" for kind, n in counts.items())
