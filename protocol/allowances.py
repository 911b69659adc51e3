"""What a table allows, as `allows` lists it in a snapshot or a listing."""

from typing import Literal, TypeAlias

from belote_hub.protocol.base import Frame

Allowance: TypeAlias = Literal[
    "invite",
    "configure",
    "rematch",
    "pause",
    "stand_in",
    "knock",
    "quick",
    "keep_seat",
    "own_secret",
    "reserve",
    "undo",
    "concede",
    "chat",
    "chat_after_game",
]


def allows(room: Frame, what: Allowance) -> bool:
    """Whether this snapshot's or listing's table allows it."""
    if "allows" in room:
        return what in room["allows"]
    # A hub of the first release does not say. These are all the tables that it has.
    if room["kind"] == "daily":
        return what == "keep_seat"
    if room["kind"] == "quick":
        return what in ("invite", "rematch", "quick", "own_secret")
    if room.get("settings", room)["visibility"] == "public":
        return what in ("invite", "configure", "rematch", "own_secret")
    return what not in ("quick", "reserve", "undo", "concede", "chat", "chat_after_game")
