"""The table as this client knows it."""

from typing import Literal, NotRequired, TypedDict

from belote_hub.protocol.base import Frame
from belote_hub.rules import Declaration, Options, Score, Trick, View
from belote_hub.rules.cards import Card, Move
from belote_hub.rules.seats import Pair, Seat, Team
from belote_hub.rules.sheet import Sheet


class SeatDict(TypedDict):
    """The fields of a `seat` event."""

    seat: int
    name: str | None
    bot: bool
    online: bool
    player: str | None
    level: str | None
    stand_in: bool
    program: NotRequired[bool]


class PlayedByDict(TypedDict):
    """Who plays, or played, one seat of a game."""

    seat: int
    name: str | None
    bot: bool
    player: str | None
    level: str | None
    program: NotRequired[bool]


class NextGameDict(TypedDict):
    """Whether the game that would start now is ranked, why not, and who has yet to agree."""

    ranked: bool
    reason: str | None
    unasked: list[int]


class Table:
    """A room as this client sees it. The client updates it as frames arrive.

    `snapshot` holds every field of the protocol's snapshot; the properties type the usual ones.
    """

    def __init__(self, snapshot: Frame) -> None:
        self.snapshot = snapshot

    def __repr__(self) -> str:
        return f"<Table {self.room}, seat {self.seat}, {self.phase}, {self.totals}>"

    @property
    def room(self) -> str:
        return str(self.snapshot["room"])

    @property
    def game(self) -> str | None:
        """The id of the game in play or just over."""
        game: str | None = self.snapshot["game"]
        return game

    @property
    def phase(self) -> Literal["waiting", "playing", "over"]:
        phase: Literal["waiting", "playing", "over"] = self.snapshot["phase"]
        return phase

    @property
    def seat(self) -> Seat | None:
        """Your seat; None for a spectator."""
        seat: Seat | None = self.snapshot["seat"]
        return seat

    @property
    def seats(self) -> tuple[SeatDict, ...]:
        return tuple(self.snapshot["seats"])

    @property
    def played_by(self) -> tuple[PlayedByDict, ...]:
        """Who plays or played each seat of `game`, whoever sits there now. Empty before it."""
        # A hub of the first release tells only who sits there.
        return tuple(self.snapshot.get("played_by", self.game and self.seats) or ())

    @property
    def next_game(self) -> NextGameDict | None:
        """None during a game, and on a hub of the first release."""
        outlook: NextGameDict | None = self.snapshot.get("next_game")
        return outlook

    @property
    def options(self) -> Options:
        """Those of the game in play, or else of the next."""
        return options_of(self.snapshot)

    @property
    def hand(self) -> tuple[Card, ...]:
        return tuple(self.snapshot["hand"])

    @property
    def turn(self) -> int | None:
        """The number of the turn being played, by any seat."""
        turn = self.snapshot["turn"]
        return None if turn is None else int(turn["number"])

    @property
    def legal(self) -> tuple[Move, ...]:
        """Your legal moves; empty unless it is your turn."""
        return tuple((self.snapshot["turn"] or {}).get("legal") or ())

    @property
    def may_claim(self) -> bool:
        """Whether you are on lead, and every trick that is left is surely yours."""
        return bool((self.snapshot["turn"] or {}).get("claim"))

    @property
    def awaiting(self) -> tuple[Seat, ...]:
        """The seats yet to say `ready`."""
        return tuple(self.snapshot["awaiting"])

    @property
    def sheet(self) -> tuple[Score, ...]:
        """One row for each finished deal of this game."""
        return tuple(_score(row) for row in self.snapshot["sheet"])

    @property
    def totals(self) -> Pair:
        first, second = self.snapshot["totals"]
        return first, second

    @property
    def winner(self) -> Team | None:
        """None until the game is over, and after a draw."""
        winner: Team | None = self.snapshot["winner"]
        return winner

    @property
    def drawn(self) -> bool:
        """Whether a game of a fixed number of deals has ended with equal totals."""
        early = self.snapshot.get("stopped") or self.snapshot.get("practice")
        level = bool(self.snapshot["sheet"]) and self.totals[0] == self.totals[1]
        return self.phase == "over" and self.winner is None and level and not early

    @property
    def view(self) -> View | None:
        """The latest deal as a bot in this seat would be given it; None before the first."""
        deal, turn = self.snapshot["deal"], self.snapshot["turn"]
        if deal is None:
            return None
        played = self.snapshot.get("played_options")
        before = sheet_before_deal(self.snapshot, _known(played) if played else self.options)
        belotes = tuple(
            (said["seat"], said.get("suit", deal["trump"]))
            for said in deal["belote"]
            if said["word"] == "belote"
        )
        shown = deal["declarations"]["shown"] if deal["declarations"] else ()
        return View(
            seat=self.seat,
            options=before.options,
            totals=before.totals,
            held=before.held,
            dealer=deal["dealer"],
            upcard=deal["upcard"] or "",
            hand=self.hand,
            bids=tuple(bid["move"] for bid in deal["bids"]),
            taker=deal["taker"],
            trump=deal["trump"],
            tricks=tuple(
                Trick(t["leader"], tuple(t["cards"]), t["winner"], t["points"])
                for t in deal["tricks"]
            ),
            trick=tuple(play["card"] for play in deal["trick"]),
            turn=turn["seat"] if turn else None,
            legal=self.legal,
            declared=tuple(map(tuple, deal["declared"])),
            shown=tuple(
                Declaration(d["seat"], d["kind"], tuple(d["cards"]), d["points"]) for d in shown
            ),
            belote=deal["belote"][0]["seat"] if deal["belote"] else None,
            belotes=belotes,
            deals_played=before.deals_played,
            signals=self.snapshot.get("settings", {}).get("signals", "direct"),
        )


def options_of(snapshot: Frame) -> Options:
    return _known(snapshot["options"])


def _known(options: Frame) -> Options:
    """A newer hub may know options that this library does not."""
    return Options(
        **{name: v for name, v in options.items() if name in Options.__dataclass_fields__}
    )


def sheet_before_deal(snapshot: Frame, options: Options) -> Sheet:
    """The sheet as it stood when the latest deal was dealt."""
    latest = snapshot["deal"]["number"]
    rows = (row for row in snapshot["sheet"] if row["number"] != latest)
    return Sheet(options, tuple(map(_score, rows)))


def _score(row: Frame) -> Score:
    values = (row[name] for name in Score._fields)
    return Score._make(tuple(value) if isinstance(value, list) else value for value in values)
