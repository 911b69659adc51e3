"""Bots by name."""

import traceback
from importlib import import_module
from typing import Final

from belote_hub.bots.bot import Bot

# These are names, not classes, because importing the expert loads Numba, which is slow.
_CLASSES: Final = {
    "random": "belote_hub.bots.bot:RandomBot",
    "beginner": "belote_hub.bots.beginner:Beginner",
    "basic": "belote_hub.bots.basic:Basic",
    "expert": "belote_hub.bots.expert:Expert",
}
LEVELS: Final = tuple(_CLASSES)
"""The levels' names, weakest first."""

VERSION: Final = 3
"""The expert's version, raised whenever it would play any position differently.

The Daily stores it.
"""


def make_level(level: str) -> Bot:
    """Make one of `LEVELS`. The name is only looked up, so it may come from anybody."""
    if level not in _CLASSES:
        raise ValueError(f"unknown level {level!r}: there are {', '.join(LEVELS)}")
    module, attribute = _CLASSES[level].split(":")
    bot: Bot = getattr(import_module(module), attribute)()
    return bot


def make_bot(name: str) -> Bot:
    """Make the bot that a level or `module:Class` names. Raises `ValueError` if there is none.

    The second form imports the module, so never pass a name that came over the network.
    """
    name = name.strip()
    module, _, attribute = _CLASSES.get(name.lower(), name).rpartition(":")
    if not module or not attribute:
        raise ValueError(f"unknown bot {name!r}: give {', '.join(LEVELS)} or module:Class")
    try:
        bot: Bot = getattr(import_module(module.removesuffix(".py")), attribute)()
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}{_advice(error, module)}"
        raise ValueError(f"cannot load {name!r}: {cause}") from error
    if not callable(getattr(bot, "choose", None)):
        raise ValueError(f"{name!r} is not a bot: it has no method choose(view, rng)")
    return bot


def _advice(error: BaseException, module: str) -> str:
    """Where the bot's own code raised the error, or how to name a module that was not found."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if "importlib" not in frame.filename]
    if own:
        return f" ({own[-1].filename}, line {own[-1].lineno})"
    if "/" in module:
        return " (name a module, not a path: folder.file:Class)"
    return ""
