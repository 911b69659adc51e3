"""`--config`, which any command may take: a flag beats its variable, which beats the file."""

import os
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from belote_hub.cli.hosting.config_file import place, read_config
from belote_hub.cli.hosting.containers import adapt_variables

_PLACES = "belote.config.places"


def variable(setting: str) -> str:
    return "BELOTE_" + setting.upper().replace("-", "_")


def flag(setting: str, help: str, **more: Any) -> Any:
    """An option that a variable and the file can also set."""
    return typer.Option(f"--{setting}", envvar=variable(setting), help=help, **more)


def as_given(context: typer.Context, setting: str) -> str:
    """How to name a setting in a message: by its flag, or by its line if the file gave it."""
    source = context.get_parameter_source(setting.replace("-", "_"))
    if source and source.name == "DEFAULT_MAP":
        return f"{context.meta[_PLACES][setting]}: {setting}"
    return f"--{setting}"


def _load(context: typer.Context, given: str | None) -> str | None:
    """Runs before the command's other options are read, even with no `--config`."""
    adapt_variables(os.environ)
    if given:
        path = Path(os.path.expanduser(given))
        entries = read_config(path)
        # By variable, so that a command's own `--name`, say, is not taken for the hub's.
        settings: dict[object, object] = {variable(k): entry.value for k, entry in entries.items()}
        context.default_map = {
            option.name: settings[option.envvar]
            for option in context.command.params
            if option.name and option.envvar in settings
        }
        context.meta[_PLACES] = {key: place(path, entry.line) for key, entry in entries.items()}
    return given


ConfigOption: TypeAlias = Annotated[
    str | None,
    flag(
        "config",
        "A TOML file of settings, named as the flags of `belote serve`.",
        metavar="FILE",
        is_eager=True,
        callback=_load,
    ),
]
