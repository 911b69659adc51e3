"""Bots by name."""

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
    except Exception as error:
        raise ValueError(f"cannot load {name!r}: {type(error).__name__}: {error}") from error
    if not callable(getattr(bot, "choose", None)):
        raise ValueError(f"{name!r} is not a bot: it has no method choose(view, rng)")
    return bot
