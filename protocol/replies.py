"""The closed list of replies. Each request gets exactly one: an `ok` or an `error`."""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

from msgspec import UNSET, UnsetType

from belote_hub.protocol import contest_shapes, operator_shapes, results, social_shapes
from belote_hub.protocol.base import Answer, BoardKind, Face, SeatNumber
from belote_hub.protocol.errors import BadToken, Code, Refusal, TokenFault
from belote_hub.protocol.shapes import DealFacts, GameOptions, Listing, OwnTable, Person, SheetRow
from belote_hub.rules.seats import Pair


class ErrorReply(Answer, tag="error"):
    """The request was refused. Nothing changed, unless the code is `unavailable`."""

    code: Code
    message: str
    """English, for people. It may change."""
    rule: str | UnsetType = UNSET
    """With `illegal_move`: the rule that was broken."""
    reason: TokenFault | UnsetType = UNSET
    """With `bad_token`: why."""

    @classmethod
    def of(cls, refusal: Refusal) -> Self:
        reason = refusal.reason if isinstance(refusal, BadToken) else UNSET
        return cls(refusal.code, refusal.message, refusal.rule or UNSET, reason)


class Ok(Answer, tag="ok"):
    """The request is done, and what it changed is stored."""


class HelloReply(Ok):
    """Who this connection is."""

    player: str
    """The public id."""
    token: str
    """The secret."""
    name: str
    rooms: Sequence[str]
    """Where this player holds a seat, newest first."""
    now: int
    public_url: str | None
    network_url: str | None
    """Told only to clients on the hub's own machine."""
    recovery: results.RecoveryFacts | None
    rules: int
    """The latest version of the rules that the hub knows."""
    program: bool | UnsetType = UNSET
    """Present, and true, once this guest is marked as a program."""


class PingReply(Ok):
    """The hub's clock."""

    now: int


class ListReply(Ok):
    """The public rooms, those with a free seat first."""

    rooms: Sequence[Listing]


class PeekReply(Ok):
    """One room, seen from outside."""

    listing: Listing


class TablesReply(Ok):
    """The player's own rooms, the latest first."""

    tables: Sequence[OwnTable]


class BansReply(Ok):
    """Who is kept out of the room."""

    players: Sequence[Person]


class QrReply(Ok):
    """A QR code, as rows of `0` (light) and `1` (dark)."""

    rows: Sequence[str]


class RoomReply(Ok):
    """The room that was entered."""

    room: str


class SeatReply(RoomReply):
    """The seat that was taken. `seat` and `claim` are null for a host who does not sit."""

    seat: SeatNumber | None
    claim: int | None
    """To send as `resume` when reconnecting."""


class DailyReply(SeatReply):
    """The seat that was taken in a Daily."""

    day: str


class RecordReply(Ok):
    """A room's finished game."""

    record: results.GameRecord


class LookBackReply(Ok):
    """A finished deal, as everybody saw it."""

    deal: DealFacts


class DayReply(Ok):
    """How a Daily stands, and your part in it."""

    day: str
    today: str
    first: str
    """The oldest day that can be asked for."""
    closes: int
    closed: bool
    target: int
    commitment: str | None
    secret: str | None
    """Null until the day closes."""
    bots_changed: bool
    """The day has not had the same bots throughout."""
    players: int
    streak: int
    best_streak: int
    state: Literal["new", "playing", "finished", "missed"]
    """How far your ranked attempt is. Until `finished`, `rank` and all after it are empty."""
    room: str | None
    game: str | None
    rank: int | None = None
    totals: Pair | None = None
    margin: int | None = None
    expert: results.ExpertGame | None = None
    deals: Sequence[results.DailyDeal] = ()


class BoardReply(Ok):
    """A page of a leaderboard."""

    board: BoardKind
    day: str | None
    """The Daily's date, or the week's Monday."""
    size: int
    top: Sequence[results.BoardRow]
    around: Sequence[results.BoardRow]
    """Your row and its neighbours."""


class FiguresReply(Ok, kw_only=True):
    """What anybody may know of a player."""

    player: str
    name: str
    played: int
    won: int
    ranked_wins: int
    taken: int
    made: int
    capots: int
    best_streak: int
    rating: int | None
    rating_coinche: int | None
    """For Coinche and Contrée, as `rating` is for Belote."""
    program: bool | UnsetType = UNSET
    """Present, and true, for a program."""


class ProfileReply(FiguresReply):
    """Your own figures and latest games."""

    name_hidden: bool
    """The operator has replaced the name."""
    streak: int
    ratings: Sequence[tuple[int, int]]
    """The time and the rating after each of the latest rated games."""
    ratings_coinche: Sequence[tuple[int, int]]
    games: Sequence[results.Summary]
    kept_days: int


class GameReply(Ok):
    """A finished game in full."""

    record: results.GameRecord
    sheet: Sequence[SheetRow]
    summary: results.Summary
    replay: Sequence[results.OpenDeal] | UnsetType = UNSET
    """If it was asked for: one for each of the record's deals."""


class ExportReply(Ok):
    """A page of your games, newest first."""

    games: Sequence[results.ExportedGame]
    next: str | None
    """To send as `after`; null on the last page."""


class TransferReply(Ok):
    """A code that gives this profile to one other device."""

    code: str
    expires: int


class RedeemReply(Ok):
    """The profile that a transfer code or a recovery key gave. Say `hello` with its token."""

    player: str
    name: str
    token: str


class PeekTransferReply(Ok):
    """The profile that the code would give."""

    player: str
    name: str


class RenameReply(Ok):
    """The name as others see it."""

    name: str


class DevicesReply(Ok):
    """The profile's devices, the latest used first."""

    devices: Sequence[results.DeviceFacts]


class RecoveryKeyReply(Ok):
    """The new recovery key. The hub keeps only its hash."""

    recovery: str


class ChatReply(Ok):
    """The latest lines that the viewer may see, oldest first. One of the two codes is null."""

    room: str | None
    contest: str | None
    lines: Sequence[social_shapes.LineFacts]


class PeopleReply(Ok):
    """The player's friends, what waits for an answer, and whom the player keeps away."""

    friends: Sequence[social_shapes.Friend]
    asking: Sequence[Person]
    """They have asked to be friends."""
    asked: Sequence[Person]
    """The player has asked them."""
    invitations: Sequence[social_shapes.InvitationFacts]
    inviting: Sequence[social_shapes.SentInvitation]
    muted: Sequence[Person]
    blocked: Sequence[Person]


class MetReply(Ok):
    """The people of the player's latest games, the latest first."""

    players: Sequence[social_shapes.Acquaintance]


class FacesReply(Ok):
    """By player, the faces of those who have chosen one."""

    faces: Mapping[str, Face]


class ContestCodeReply(Ok):
    """The contest that was made."""

    contest: str
    link_key: str


class EntrantReply(Ok):
    """The player's entrant."""

    entrant: str
    invite: str | UnsetType = UNSET
    """For whoever began a pair: what their partner sends, with `entrant`."""


class ContestsReply(Ok):
    """The player's latest contests, newest first."""

    contests: Sequence[contest_shapes.ContestSummary]


class ContestReply(Ok):
    """How a contest stands."""

    contest: str
    seq: int
    """How many changes are stored. The tables' running totals change without it."""
    name: str
    options: GameOptions
    format: contest_shapes.ContestFormat
    organisers: Sequence[str]
    phase: contest_shapes.ContestPhase
    round: int
    """The round whose `tables` and `bye` these are; 0 before the first."""
    you: contest_shapes.OwnPlace
    bye: str | None
    tables: Sequence[contest_shapes.ContestTableFacts]
    standings: Sequence[contest_shapes.StandingRow]
    people: Sequence[contest_shapes.ContestPerson]
    amendments: Sequence[contest_shapes.CorrectionFacts | contest_shapes.SubstitutionFacts]
    notice: str
    closed: bool
    """Nobody new may enter, except by a pair's invite."""
    next_round_at: int | None
    """When the break ends."""
    anyone_draws_at: int | None
    """While no organiser is online: from when any entrant may draw the next round."""
    ended: int | None
    link_key: str | UnsetType = UNSET
    """The `key` of a link to this contest."""
    programs: Sequence[str] | UnsetType = UNSET
    """Those of its players who are programs. Left out if none is."""


class CredentialReply(Ok):
    """What an operator sends with each request. The hub keeps only its hash."""

    credential: str
    expires: int


class OverviewReply(Ok):
    """What is going on, on every hub."""

    census: operator_shapes.Census
    day: Sequence[operator_shapes.Tally]
    """The last 24 hours, oldest first."""
    notice: str
    maintenance: bool


class ReportsReply(Ok):
    """A page of players' reports."""

    reports: Sequence[operator_shapes.ReportFacts]
    next: int | None
    """To send as `start`; null on the last page."""


class FilesReply(Ok):
    """The players that were found."""

    players: Sequence[operator_shapes.PlayerFile]


class RulingsReply(Ok):
    """What operators have decided and done."""

    bans: Sequence[operator_shapes.BanFacts]
    words: Sequence[str]
    log: Sequence[operator_shapes.ActFacts]


class ActReply(Ok):
    """The act, as it was logged."""

    done: operator_shapes.ActFacts
