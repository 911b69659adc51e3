"""Loading the expert a part at a time, so that its first compile can show how far it is."""

from importlib import import_module
from typing import Final

PARTS: Final = {
    "averages": 0,
    "policy": 2,
    "takes": 10,
    "search": 15,
    "solver": 35,
    "outcomes": 45,
    "worlds": 60,
    "simulation": 80,
    "traces": 95,
}
"""The engine's compiled modules, each with about the percentage that is done when it begins."""


def must_compile() -> bool:
    """Whether loading will take half a minute, where it takes a second from the cache."""
    from belote_hub.bots.engine.compiler import is_cached

    return not is_cached(list(PARTS)[-1])


def load(part: str) -> None:
    import_module(f"belote_hub.bots.engine.{part}")
