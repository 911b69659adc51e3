"""The `belote` command. Each subcommand imports what is slow to load only when it runs."""

from typing import Annotated

import typer

from belote_hub.cli.admin import app as admin
from belote_hub.cli.arena import arena
from belote_hub.cli.doctor import doctor
from belote_hub.cli.load import load
from belote_hub.cli.names import app as names
from belote_hub.cli.play import play
from belote_hub.cli.replay import replay
from belote_hub.cli.review import review
from belote_hub.cli.serve import serve
from belote_hub.cli.store import app as store
from belote_hub.cli.verify import verify

app = typer.Typer(
    help="French Belote and Coinche: host a hub, play in the terminal, and study games.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's locals could hold tokens, a store's password or hidden cards.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve)
app.command()(doctor)
app.command()(play)
app.add_typer(store, name="store")
app.add_typer(names, name="names")
app.add_typer(admin, name="admin")
app.command()(replay)
app.command()(review)
app.command()(verify)
app.command()(arena)
app.command()(load)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"belote-hub {version('belote-hub')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    app(prog_name="belote")


if __name__ == "__main__":
    main()
