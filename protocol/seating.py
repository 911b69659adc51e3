"""The requests that arrange a table's seats, and a player's own tables."""

from belote_hub.protocol.base import Key, Number, Request, SeatNumber


class Unseat(Request, frozen=True, tag="unseat"):
    """The host frees a player's seat. They may come back."""

    player: Key


class Bans(Request, frozen=True, tag="bans"):
    """The host asks who is kept out."""


class Unban(Request, frozen=True, tag="unban"):
    """The host lets a removed player in again."""

    player: Key


class Place(Request, frozen=True, tag="place"):
    """The host moves a player to a seat. Whoever was there takes theirs."""

    player: Key
    seat: SeatNumber


class Draw(Request, frozen=True, tag="draw"):
    """The host has other partners drawn by lot."""

    terms: Number
    """The table's. A draw raises it, so a repeat does nothing."""


class Swap(Request, frozen=True, tag="swap"):
    """Asks another player to change seats. Null withdraws the request."""

    player: Key | None


class AnswerSwap(Request, frozen=True, tag="answer_swap"):
    """Answers that player's `swap`."""

    player: Key
    accept: bool = True


class Reserve(Request, frozen=True, tag="reserve"):
    """Joins the queue for a seat at a public table, or leaves it."""

    room: str
    on: bool = True
    terms: Number | None = None
    """The table's `terms` as the player saw them."""


class Tables(Request, frozen=True, tag="tables"):
    """Asks for the rooms where the player holds a seat or is host."""


class GiveUp(Request, frozen=True, tag="give_up"):
    """Leaves a room, and takes it off the player's `tables`."""

    room: str
