"""The requests about rooms and play."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from belote_hub.protocol.base import Key, Level, Number, Request, SeatNumber

Levels: TypeAlias = Level | tuple[Level, Level, Level, Level]
Phrase: TypeAlias = Literal[
    "hello",
    "good_luck",
    "well_played",
    "thanks",
    "sorry",
    "no_hurry",
    "good_game",
    "smile",
    "wow",
    "clap",
]


class SettingsPatch(Struct, frozen=True, forbid_unknown_fields=True):
    visibility: Literal["private", "public"] | None = None
    clock: Annotated[int, Meta(ge=0, le=600)] | None = None
    coach: bool | None = None
    spectators: bool | None = None
    bots: Levels | None = None


class Hello(Request, frozen=True, tag="hello"):
    name: str | None = None
    token: str | None = None
    nonces: bool = False


class Create(Request, frozen=True, tag="create"):
    options: dict[str, Any] | None = None
    settings: SettingsPatch | None = None
    key: Key | None = None
    sit: bool = True


class Solo(Request, frozen=True, tag="solo"):
    options: dict[str, Any] | None = None
    settings: SettingsPatch | None = None
    key: Key | None = None


class Quick(Request, frozen=True, tag="quick"):
    options: dict[str, Any] | None = None


class ListRooms(Request, frozen=True, tag="list"):
    pass


class Peek(Request, frozen=True, tag="peek"):
    room: str


class Join(Request, frozen=True, tag="join"):
    room: str
    seat: SeatNumber | None = None
    resume: Annotated[int, Meta(ge=0, le=2**40)] | None = None


class Watch(Request, frozen=True, tag="watch"):
    room: str


class Configure(Request, frozen=True, tag="configure"):
    options: dict[str, Any] | None = None
    settings: SettingsPatch | None = None


class Start(Request, frozen=True, tag="start"):
    bots: Levels | None = None


class Move(Request, frozen=True, tag="move"):
    turn: Number
    move: str


class Ready(Request, frozen=True, tag="ready"):
    deal: Number


class Rematch(Request, frozen=True, tag="rematch"):
    game: Key


class Record(Request, frozen=True, tag="record"):
    room: str
    game: Key | None = None


class Leave(Request, frozen=True, tag="leave"):
    room: str | None = None


class Pause(Request, frozen=True, tag="pause"):
    paused: bool


class StandIn(Request, frozen=True, tag="stand_in"):
    seat: SeatNumber
    on: bool = True


class Remove(Request, frozen=True, tag="remove"):
    player: Key


class Knock(Request, frozen=True, tag="knock"):
    room: str
    seat: SeatNumber


class Admit(Request, frozen=True, tag="admit"):
    player: Key
    accept: bool = True


class React(Request, frozen=True, tag="react"):
    phrase: Phrase


class Hint(Request, frozen=True, tag="hint"):
    turn: Number


class Promise(Request, frozen=True, tag="promise"):
    game: Key
    hash: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Nonce(Request, frozen=True, tag="nonce"):
    game: Key
    nonce: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32,64}\Z")]


class Qr(Request, frozen=True, tag="qr"):
    text: Annotated[str, Meta(min_length=1, max_length=300)]


class Ping(Request, frozen=True, tag="ping"):
    pass


REQUESTS: tuple[type[Request], ...] = (
    Hello,
    Create,
    Solo,
    Quick,
    ListRooms,
    Peek,
    Join,
    Watch,
    Configure,
    Start,
    Move,
    Ready,
    Rematch,
    Record,
    Leave,
    Pause,
    StandIn,
    Remove,
    Knock,
    Admit,
    React,
    Hint,
    Promise,
    Nonce,
    Qr,
    Ping,
)
