"""The public surface as plain data. It describes the release and today's code alike."""

import dataclasses
import enum
import inspect
from importlib import import_module

import typer.main

PACKAGES = ["belote_hub.rules", "belote_hub.bots", "belote_hub.server.client"]
_P = inspect.Parameter


def names():
    """Each public name, and each member of a public class, by its dotted name."""
    found = {}
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            found |= _describe(f"{package.__name__}.{name}", getattr(package, name))
    rules = import_module("belote_hub.rules")
    contract = rules.Deal.start(rules.DECK, 3).play("take:D").contract
    return found | _describe("belote_hub.rules.Deal.contract()", type(contract))


def _describe(name, value):
    if not inspect.isclass(value):
        return {name: _call(value) if callable(value) else {"kind": type(value).__name__}}
    about = _call(value) | {"kind": "class"}
    about["is a"] = {base.__name__: True for base in value.__mro__ if base.__module__ == "builtins"}
    if issubclass(value, tuple):
        about["tuple"] = list(value._fields)
    if dataclasses.is_dataclass(value):
        about["frozen dataclass"] = value.__dataclass_params__.frozen
    found = {name: about}
    for member in dir(value):
        if member.startswith("_") or hasattr(tuple, member) or hasattr(Exception, member):
            continue
        item = getattr(value, member)
        found[f"{name}.{member}"] = _call(item) if inspect.isroutine(item) else {"kind": "value"}
    return found


def _call(function):
    """Parameters are kept in maps, so that one more is no difference."""
    try:
        given = inspect.signature(function).parameters.values()
    except ValueError:  # An exception without an `__init__` of its own.
        given = []
    named = [p for p in given if p.kind not in (_P.VAR_POSITIONAL, _P.VAR_KEYWORD)]
    placed = [p for p in named if p.kind is not _P.KEYWORD_ONLY]
    kind = "async" if inspect.iscoroutinefunction(function) else "function"
    return {
        "kind": "async generator" if inspect.isasyncgenfunction(function) else kind,
        "places": {p.name: place for place, p in enumerate(placed)},
        "keywords": {p.name: True for p in named if p.kind is not _P.POSITIONAL_ONLY},
        "defaults": {p.name: _plain(p.default) for p in named if p.default is not _P.empty},
        "required": [p.name for p in named if p.default is _P.empty],
        **({"any keyword": True} if any(p.kind is _P.VAR_KEYWORD for p in given) else {}),
    }


def _plain(value):
    if isinstance(value, enum.Enum):
        return value.value
    return value if isinstance(value, str | int | float | None) else "an object"


def command_line(app):
    """Each command, flag and argument, by how it is typed."""
    return _command("belote", typer.main.get_command(app))


def _command(name, command):
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    required = [p for p in command.params if p.required]
    found = {
        name: {"required": [arguments.index(p) if p in arguments else p.opts[0] for p in required]}
    }
    for parameter in command.params:
        choices = type(parameter.default) if isinstance(parameter.default, enum.Enum) else ()
        about = {
            "switch": getattr(parameter, "is_flag", False),
            "repeats": parameter.multiple,
            **({"variable": parameter.envvar} if parameter.envvar else {}),
            "default": _plain(parameter.default),
            "choices": {choice.value: True for choice in choices},
        }
        if parameter in arguments:
            found[f"{name} (argument {arguments.index(parameter) + 1})"] = about
        else:
            found |= {f"{name} {flag}": about for flag in parameter.opts + parameter.secondary_opts}
    for word, subcommand in getattr(command, "commands", {}).items():
        found |= _command(f"{name} {word}", subcommand)
    return found
