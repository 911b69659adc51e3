"""The requests about contests. Each needs `rules` 2, and the connection then follows that one."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from belote_hub.protocol.base import Key, Request, SeatNumber
from belote_hub.protocol.contest_shapes import Entry, Odd, Pairing, Ranking
from belote_hub.protocol.requests import OptionsPatch

MAX_TITLE = 60
MAX_NOTICE = 200

Title: TypeAlias = Annotated[str, Meta(max_length=MAX_TITLE)]
RoundNumber: TypeAlias = Annotated[int, Meta(ge=1, le=10)]
TableNumber: TypeAlias = Annotated[int, Meta(ge=1, le=128)]
Break: TypeAlias = Annotated[int, Meta(ge=0, le=86_400)]
TableAction: TypeAlias = Literal["start", "end", "forfeit", "pause", "resume"]
Total: TypeAlias = Annotated[int, Meta(ge=0, le=99_999)]


class FormatPatch(Struct, frozen=True, forbid_unknown_fields=True):
    """A contest's format. What is left out, or null, has its default."""

    rounds: RoundNumber | None = None
    entry: Entry | None = None
    pairing: Pairing | None = None
    ranking: Ranking | None = None
    odd: Odd | None = None
    clock: Annotated[int, Meta(ge=0, le=600)] | None = None
    rest: Break | None = field(default=None, name="break")


class ContestCreate(Request, frozen=True, tag="contest_create"):
    """Makes a contest whose creator is its organiser."""

    name: Title
    options: OptionsPatch | None = None
    format: FormatPatch | None = None
    key: Key | None = None
    """A repeat with the same one gives the same contest."""


class Contest(Request, frozen=True, tag="contest"):
    """Asks how a contest stands, with that round's tables or the latest's."""

    contest: str
    round: RoundNumber | None = None


class Contests(Request, frozen=True, tag="contests"):
    """Asks for the contests in which the player has a part. It follows none."""


class ContestEnter(Request, frozen=True, tag="contest_enter"):
    """Enters a contest, joins a pair by its invite, or comes back after withdrawing."""

    contest: str
    entrant: Key | None = None
    invite: Key | None = None
    alone: bool = False
    """The player asks the organiser for a partner."""


class ContestWithdraw(Request, frozen=True, tag="contest_withdraw"):
    """Withdraws one's own entry, or for an organiser anybody's."""

    contest: str
    entrant: Key | None = None


class ContestHelp(Request, frozen=True, tag="contest_help"):
    """Offers to substitute or to organise, or takes the offer back."""

    contest: str
    on: bool = True


class ContestRound(Request, frozen=True, tag="contest_round"):
    """Draws that round, once the one before is over."""

    contest: str
    round: RoundNumber


class ContestTable(Request, frozen=True, tag="contest_table"):
    """An organiser acts on one table."""

    contest: str
    round: RoundNumber
    table: TableNumber
    action: TableAction


class ContestSubstitute(Request, frozen=True, tag="contest_substitute"):
    """An organiser gives an absent player's seat to another, from the next deal."""

    contest: str
    round: RoundNumber
    table: TableNumber
    seat: SeatNumber
    player: Key
    stays: bool = False
    """The substitute also takes that player's place in the pair, for the rounds to come."""


class ContestCorrect(Request, frozen=True, tag="contest_correct"):
    """An organiser gives a finished table other totals. Null takes a correction back."""

    contest: str
    round: RoundNumber
    table: TableNumber
    totals: tuple[Total, Total] | None


class ContestPair(Request, frozen=True, tag="contest_pair"):
    """An organiser makes one pair of two entrants who lack a partner."""

    contest: str
    entrant: Key
    other: Key


class ContestPart(Request, frozen=True, tag="contest_part"):
    """An organiser parts a pair that has not been drawn."""

    contest: str
    entrant: Key


class ContestEntrant(Request, frozen=True, tag="contest_entrant"):
    """An organiser names an entrant, or brings a withdrawn one back."""

    contest: str
    entrant: Key
    title: Title | None = None
    back: bool = False


class ContestConfigure(Request, frozen=True, tag="contest_configure"):
    """An organiser changes what this names."""

    contest: str
    name: Title | None = None
    rounds: RoundNumber | None = None
    rest: Break | None = field(default=None, name="break")
    closed: bool | None = None
    """Nobody new may enter, except by a pair's invite."""


class ContestNotice(Request, frozen=True, tag="contest_notice"):
    """An organiser posts a notice. An empty one takes it down."""

    contest: str
    text: Annotated[str, Meta(max_length=MAX_NOTICE)]


class ContestOrganiser(Request, frozen=True, tag="contest_organiser"):
    """An organiser names another, or ends their role."""

    contest: str
    player: Key
    on: bool = True
