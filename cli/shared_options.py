"""Lets several commands take one list of options, which Typer reads from a signature."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import TypeVar

Command = TypeVar("Command", bound=Callable[..., None])


def with_options_of(source: Callable[..., object]) -> Callable[[Command], Command]:
    """The command takes all of `source`'s options as its `**options`, after which come its own."""

    def decorate(command: Command) -> Command:
        own = [p for p in signature(command).parameters.values() if p.kind != Parameter.VAR_KEYWORD]
        parameters = [*signature(source).parameters.values(), *own]
        command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        return command

    return decorate
