"""The requests about rooms and play."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from belote_hub.protocol.base import Key, Level, Number, Request, SeatNumber
from belote_hub.rules.signals import Signals

OptionsPatch: TypeAlias = dict[str, Any]
"""The options to change. The rules check them, so that their errors are in the game's words."""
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
    """The settings to change. One that is left out, or null, stays as it is."""

    visibility: Literal["private", "public"] | None = None
    clock: Annotated[int, Meta(ge=0, le=600)] | None = None
    coach: bool | None = None
    spectators: bool | None = None
    bots: Levels | None = None
    signals: Signals | None = None


class Hello(Request, frozen=True, tag="hello"):
    """Says who the client is. It comes first, and without a `token` it makes a guest."""

    name: str | None = None
    token: str | None = None
    nonces: bool = False
    """This client takes part in fair deals."""
    device: str | None = None
    """What the profile's list of devices calls this one."""
    updates: bool = False
    """This client wants a `profile` frame when the profile changes."""
    rules: Annotated[int, Meta(ge=1, le=1000)] = 1
    """The latest version of the rules that this client knows. 2 has Coinche and house rules."""
    passphrase: Annotated[str, Meta(max_length=2048)] | None = None
    """What a members' hub asks of a new guest."""
    contest: str | None = None
    """The contest that this client has come for, which lets it in from a crowded address."""
    program: bool = False
    """A program chooses this guest's moves. That marks the guest for good."""


class Create(Request, frozen=True, tag="create"):
    """Makes a room whose creator is its host."""

    options: OptionsPatch | None = None
    settings: SettingsPatch | None = None
    key: Key | None = None
    """A repeat with the same one gives the same room."""
    sit: bool = True


class Solo(Request, frozen=True, tag="solo"):
    """Makes a room and starts a game in it with three bots."""

    options: OptionsPatch | None = None
    settings: SettingsPatch | None = None
    key: Key | None = None
    """A repeat with the same one gives the same room."""


class Quick(Request, frozen=True, tag="quick"):
    """Asks for a seat with others who are waiting for the same options."""

    options: OptionsPatch | None = None
    partner: Key | None = None
    """A friend who has invited the player to quick play with these options. Both get seats."""


class Wait(Request, frozen=True, tag="wait"):
    """Offers to wait longer for people at a quick-play table. With `on` false, ends that."""

    on: bool = True


class ListRooms(Request, frozen=True, tag="list"):
    """Asks for the public rooms."""


class Peek(Request, frozen=True, tag="peek"):
    """Asks what a room looks like, without entering it."""

    room: str


class Join(Request, frozen=True, tag="join"):
    """Takes a free seat, takes back one's own, or changes seats."""

    room: str
    seat: SeatNumber | None = None
    resume: Annotated[int, Meta(ge=0, le=2**40)] | None = None
    """The `claim` that a reconnecting client held."""
    returning: bool = False
    """Only take back a seat that the player holds and has not left."""
    terms: Number | None = None
    """The table's `terms` as the player saw them."""


class Watch(Request, frozen=True, tag="watch"):
    """Enters a room as a spectator."""

    room: str


class Configure(Request, frozen=True, tag="configure"):
    """The host changes the options and settings that this names."""

    options: OptionsPatch | None = None
    settings: SettingsPatch | None = None


class Start(Request, frozen=True, tag="start"):
    """The host begins a game, with bots in the empty seats."""

    bots: Levels | None = None
    terms: Number | None = None
    """The table's `terms` as the host saw them."""


class Move(Request, frozen=True, tag="move"):
    """Answers the turn of that number with a bid or a card."""

    turn: Number
    move: str


class Ready(Request, frozen=True, tag="ready"):
    """Says that the player has read that deal's score."""

    deal: Number


class Rematch(Request, frozen=True, tag="rematch"):
    """Asks for another game after the one just finished."""

    game: Key
    terms: Number | None = None
    """The table's `terms` as the player saw them."""


class Agree(Request, frozen=True, tag="agree"):
    """Accepts the table's terms for the next game."""

    terms: Number


class Record(Request, frozen=True, tag="record"):
    """Asks for a room's finished game, by default its last."""

    room: str
    game: Key | None = None


class LookBack(Request, frozen=True, tag="look_back"):
    """Asks for a finished deal of the room's game, by its number on the sheet."""

    number: Number


class Leave(Request, frozen=True, tag="leave"):
    """Gives up a seat or stops watching, by default in the present room."""

    room: str | None = None


class Pause(Request, frozen=True, tag="pause"):
    """Stops the turn clock, or lets it run."""

    paused: bool
    until_back: SeatNumber | None = None
    """Wait for this seat's player: end their stand-in, and resume when they are back."""


class StandIn(Request, frozen=True, tag="stand_in"):
    """Has a bot play for somebody who is absent, or chooses to wait for them."""

    seat: SeatNumber
    on: bool = True


class Remove(Request, frozen=True, tag="remove"):
    """The host frees a player's seat and keeps them out."""

    player: Key


class Knock(Request, frozen=True, tag="knock"):
    """Asks the host, during a game, for the seat of a bot or of an absent player."""

    room: str
    seat: SeatNumber


class Admit(Request, frozen=True, tag="admit"):
    """The host answers a `knock`."""

    player: Key
    accept: bool = True


class React(Request, frozen=True, tag="react"):
    """Says one of the fixed phrases to the table."""

    phrase: Phrase


class Hint(Request, frozen=True, tag="hint"):
    """Asks the coach about the turn of that number."""

    turn: Number


class Promise(Request, frozen=True, tag="promise"):
    """Publishes the hash of the player's nonce, for a fair deal."""

    game: Key
    hash: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Nonce(Request, frozen=True, tag="nonce"):
    """Reveals the nonce that was promised."""

    game: Key
    nonce: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32,64}\Z")]


class ShowSecret(Request, frozen=True, tag="show_secret"):
    """Shows the revealed secret of a game that is in play again."""

    game: Key
    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Qr(Request, frozen=True, tag="qr"):
    """Asks for a text's QR code."""

    text: Annotated[str, Meta(min_length=1, max_length=300)]


class Ping(Request, frozen=True, tag="ping"):
    """Asks for the hub's clock. It needs no `hello`."""
