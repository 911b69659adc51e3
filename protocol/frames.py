"""The closed list of the frames that the hub sends besides replies."""

from collections.abc import Mapping, Sequence
from typing import Literal, Self, TypeAlias

from msgspec import UNSET, UnsetType

from belote_hub.protocol import results, shapes
from belote_hub.protocol.base import Answer, CardName, Request, SeatNumber, Shape, TeamNumber
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.events import Event
from belote_hub.protocol.replies import ChatReply, ContestReply, PeopleReply
from belote_hub.protocol.social_shapes import LineFacts
from belote_hub.rules.cards import Move
from belote_hub.rules.seats import Pair

LeftReason: TypeAlias = Literal["removed", "unseated", "closed", "gone", "shut"]


class _AboutRoom(Shape, frozen=True, tag_field="type"):
    pass


class Snapshot(shapes.RoomFacts, _AboutRoom, frozen=True, tag="snapshot"):
    """Everything that this viewer may know. It replaces the client's state."""

    room: str
    seq: int
    """How many changes are stored."""
    seat: SeatNumber | None
    """The viewer's. Like `claim`, it is null for a spectator."""
    claim: int | None
    kind: shapes.RoomKind
    day: str | None
    """The Daily's date."""
    seats: Sequence[shapes.SeatFacts]
    deal: shapes.DealFacts | None
    """The latest deal, kept until the next begins."""
    hand: Sequence[CardName]
    turn: shapes.TurnFacts | None
    sheet: Sequence[shapes.SheetRow]
    totals: Pair
    held: int
    winner: TeamNumber | None
    link_key: str | UnsetType = UNSET
    """The `key` of an invite link to this room."""


class EventsFrame(_AboutRoom, frozen=True, tag="events"):
    """What happened next, in order."""

    room: str
    seq: int
    """News that is not stored repeats the current one."""
    events: Sequence[Event]


class VerdictFrame(_AboutRoom, frozen=True, tag="verdict"):
    """The answer to a `knock` or a `reserve`. The connection is then in no room."""

    room: str
    accepted: bool


class LeftFrame(_AboutRoom, frozen=True, tag="left"):
    """The connection has been put out of the room."""

    room: str
    reason: LeftReason


class ProfileFrame(Shape, frozen=True, tag_field="type", tag="profile"):
    """The player's name or recovery key may have changed, here or on another device."""

    name: str
    recovery: results.RecoveryFacts | None


class NoticeFrame(Shape, frozen=True, tag_field="type", tag="notice"):
    """What the operator tells everybody. It replaces the last."""

    text: str
    """Empty for none."""
    maintenance: bool
    """No new game can begin."""


class ContestFrame(ContestReply, tag="contest"):
    """The contest that this connection follows has changed. It has no `id`."""


class ChatFrame(ChatReply, tag="chat"):
    """Replaces the lines of a chat that this connection follows. It has no `id`."""


class LineFrame(LineFacts, frozen=True, tag_field="type", tag="line"):
    """A new line in a chat that this connection follows. One of the two codes is null."""

    room: str | None
    contest: str | None


class PeopleFrame(PeopleReply, tag="people"):
    """The answer to `people` has changed. It has no `id`."""


class MatchedFrame(Answer, tag="matched"):
    """The result of `quick`. A snapshot follows."""

    room: str
    seat: SeatNumber | None
    claim: int | None


class HintFrame(Answer, tag="hint"):
    """The result of `hint`. It may come after that turn is over."""

    turn: int
    move: Move
    values: Mapping[Move, float]
    """Each legal move's estimated margin, in points."""
    reasons: Sequence[results.ReasonFacts]
    against: Mapping[Move, Sequence[results.ReasonFacts]]
    """For each other legal card, why the advised one is played instead. Empty for a bid."""


class ProgressFrame(Answer, tag="progress"):
    """How far a `review` is, in decisions."""

    done: int
    total: int
    ahead: int | UnsetType = UNSET
    """Before it begins: how many reviews come first."""


class ReviewFrame(Answer, tag="review"):
    """The result of `review`."""

    game: str
    seat: SeatNumber
    decisions: int
    """How many of the seat's moves were judged."""
    marks: Sequence[results.MarkFacts]
    hindsight: Sequence[results.HindsightFacts]


class FailedFrame(Answer, tag="failed"):
    """A slow request had its `ok`, and then could not be done."""

    request: str
    """The request's `type`."""
    code: Code
    message: str

    @classmethod
    def of(cls, request: Request, refusal: Refusal) -> Self:
        return cls(str(request.__struct_config__.tag), refusal.code, refusal.message)


RoomFrame: TypeAlias = Snapshot | EventsFrame | VerdictFrame | LeftFrame
ResultFrame: TypeAlias = MatchedFrame | HintFrame | ProgressFrame | ReviewFrame | FailedFrame
"""These carry the `id` of the slow request that they answer."""
FollowedFrame: TypeAlias = (
    ProfileFrame | NoticeFrame | ContestFrame | ChatFrame | LineFrame | PeopleFrame
)
"""These come only to a connection that has asked to follow something."""
PushedFrame: TypeAlias = RoomFrame | ResultFrame | FollowedFrame
HubFrame: TypeAlias = Answer | RoomFrame | ProfileFrame | NoticeFrame | LineFrame
"""Anything that the hub sends, replies included."""
