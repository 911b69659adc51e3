"""How a bot's failure is told: which bot, what it did, and in what position."""

import traceback

from belote_hub.rules import View
from belote_hub.rules.seats import SEAT_NAMES


class BotFault(Exception):
    """A bot failed. The message names it and the position, and may hold the bot's own text."""

    trace = ""
    """The traceback of the error that a Python bot raised."""
    deal = 0
    """In a match, the deal's number, from 1. It is 0 for a fault outside any deal."""


class NoMove(Exception):
    """A bot gave no move. The message says what it did, and reads on from the bot's name."""


def fault_of(name: str, error: BaseException, *details: str) -> BotFault:
    """The fault of a bot whose `choose` raised this error. Each detail is one or more lines."""
    explained = isinstance(error, NoMove)
    what = str(error) if explained else f"raised {type(error).__name__}: {error}"
    fault = BotFault("\n".join(filter(None, (f"{name} {what}", *details))))
    if not explained:
        # The first frame is the caller's, and the rest are the bot's.
        frames = error.__traceback__ and error.__traceback__.tb_next
        fault.trace = "".join(traceback.format_exception(type(error), error, frames))
    return fault


def describe_position(view: View, label: str) -> str:
    assert view.seat is not None
    rows = {
        "position": f"{label}, as {SEAT_NAMES[view.seat]}; {SEAT_NAMES[view.dealer]} dealt",
        "turned": view.upcard,
        "bids": " ".join(view.bids),
        "tricks": " / ".join(" ".join(trick.cards) for trick in view.tricks),
        "table": " ".join(view.trick),
        "hand": " ".join(view.hand),
        "legal": " ".join(view.legal),
    }
    return "\n".join(f"  {name:<9}{text}" for name, text in rows.items() if text)
