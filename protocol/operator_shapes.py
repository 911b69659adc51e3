"""What an operator is shown. None of it holds a card, a token, a secret or an address."""

from collections.abc import Sequence

from belote_hub.protocol.base import Shape
from belote_hub.protocol.shapes import GameOptions, Person, RoomKind, RoomPhase
from belote_hub.rules.seats import Pair


class HubFacts(Shape, frozen=True):
    """One hub process."""

    hub: str
    url: str
    """Its public address, or else where it listens."""
    started: int
    connections: int
    players: int
    rooms: int
    bot_workers: int
    bot_queue: int
    bot_load: int
    """The percentage of its bots' processes' time that was used of late."""


class TableNow(Shape, frozen=True):
    """A room with somebody in it. The Daily's are only counted."""

    room: str
    kind: RoomKind
    public: bool
    phase: RoomPhase
    options: GameOptions
    totals: Pair
    people: Sequence[Person]
    spectators: int


class ContestNow(Shape, frozen=True):
    """A contest that somebody follows, or whose round is running."""

    contest: str
    name: str
    round: int
    rounds: int
    entrants: int
    playing: bool
    organisers: Sequence[Person]


class PlayerNow(Person, frozen=True):
    """Somebody who is connected."""

    room: str | None
    """Null too in the Daily."""


class Tally(Shape, frozen=True):
    """How much is going on at one moment."""

    at: int
    players: int
    games: int
    """In play, the Daily's too."""
    moves: int
    """In a minute."""
    bot_load: int
    """As a percentage, on the busiest hub."""


class Census(Shape, frozen=True):
    """What is going on. The lists are cut short on a busy hub, and the tally is not."""

    hubs: Sequence[HubFacts]
    tally: Tally
    tables: Sequence[TableNow]
    contests: Sequence[ContestNow]
    players: Sequence[PlayerNow]


class QuotedLineFacts(Person, frozen=True):
    """A line of chat in a report."""

    at: int
    text: str


class ReportFacts(Shape, frozen=True):
    """A player's report."""

    report: str
    at: int
    reporter: Person
    reported: Person
    reason: str
    place: str | None
    """`room:CODE` or `contest:CODE`."""
    lines: Sequence[QuotedLineFacts]


class SanctionFacts(Shape, frozen=True):
    """A mute or a ban."""

    until: int | None
    """Null until it is lifted."""
    address_until: int | None = None


class BanFacts(Person, frozen=True):
    """A banned player."""

    ban: SanctionFacts


class RankedResult(Shape, frozen=True):
    """One of a player's games that counts on a board. A Daily's has its `day` and no `game`."""

    game: str | None
    day: str | None
    ended: int
    won: bool
    struck: bool


class PlayerFile(Person, frozen=True):
    """What the operator has done about a player, and what could be taken off the boards."""

    hidden_name: str | None
    played: int
    mute: SanctionFacts | None
    ban: SanctionFacts | None
    results: Sequence[RankedResult]


class ActFacts(Shape, frozen=True):
    """A line of the operator's log."""

    at: int
    by: str
    """`console` or `command`."""
    act: str
    subject: str
    """A player's id, a room, a game, or empty."""
    name: str
    """That player's, then."""
    detail: str
    """A notice's text, the words, `on` or `off`; or `address`, for such a ban."""
    until: int | None
