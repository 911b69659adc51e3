"""The operator's requests. None needs a `hello`, and all but the first need a `credential`."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from belote_hub.protocol.base import Key, Request

MAX_NOTICE = 280
MAX_WORD = 64

_Seconds: TypeAlias = Annotated[int, Meta(ge=1, le=100 * 366 * 86400)]
_Link: TypeAlias = Annotated[str, Meta(max_length=2048)]
_Words: TypeAlias = Annotated[
    tuple[Annotated[str, Meta(max_length=MAX_WORD)], ...], Meta(max_length=64)
]


class _Act(Struct, frozen=True, tag_field="act"):
    pass


class MuteAct(_Act, frozen=True, tag="mute"):
    """Stops a player writing, for so many seconds or until `unmute`."""

    player: Key
    seconds: _Seconds | None = None


class UnmuteAct(_Act, frozen=True, tag="unmute"):
    """Lets a player write again."""

    player: Key


class RemoveAct(_Act, frozen=True, tag="remove"):
    """Puts a player out of their rooms and contests. They may play elsewhere."""

    player: Key


class BanAct(_Act, frozen=True, tag="ban"):
    """Removes a player, and refuses their `hello` for so many seconds or until `unban`."""

    player: Key
    seconds: _Seconds | None = None
    address: bool = False
    """Also refuse, at their last address, the guests made since they were."""


class UnbanAct(_Act, frozen=True, tag="unban"):
    """Ends a player's ban, and that of their address."""

    player: Key


class NameAct(_Act, frozen=True, tag="name"):
    """Hides a player's name and stops them choosing another, or gives it back."""

    player: Key
    hidden: bool = True


class CloseAct(_Act, frozen=True, tag="close"):
    """Puts everybody out of a room or a contest for good. A game in play counts for nothing."""

    room: _Link


class StrikeAct(_Act, frozen=True, tag="strike"):
    """Takes a finished `game` off the boards; or else a `player`'s Daily of that `day`."""

    game: _Link | None = None
    player: Key | None = None
    day: Key | None = None


class NoticeAct(_Act, frozen=True, tag="notice"):
    """Shows a line to everybody, for so many seconds or until the next. An empty one clears it."""

    text: Annotated[str, Meta(max_length=MAX_NOTICE)]
    seconds: _Seconds | None = None


class MaintenanceAct(_Act, frozen=True, tag="maintenance"):
    """Lets games and contests' rounds finish, and starts no new ones."""

    on: bool


class WordsAct(_Act, frozen=True, tag="words"):
    """Changes the list of forbidden words."""

    add: _Words = ()
    remove: _Words = ()


Act: TypeAlias = (
    MuteAct
    | UnmuteAct
    | RemoveAct
    | BanAct
    | UnbanAct
    | NameAct
    | CloseAct
    | StrikeAct
    | NoticeAct
    | MaintenanceAct
    | WordsAct
)


class AdminEnter(Request, frozen=True, tag="admin_enter"):
    """Spends the secret of a link from `belote admin link`, for a credential."""

    secret: Key


class OperatorRequest(Request, frozen=True):
    """The hub checks the credential before any handler sees it."""

    credential: Key


class AdminLeave(OperatorRequest, frozen=True, tag="admin_leave"):
    """Ends this credential."""


class AdminOverview(OperatorRequest, frozen=True, tag="admin_overview"):
    """Asks what is going on now, on every hub."""


class AdminReports(OperatorRequest, frozen=True, tag="admin_reports"):
    """Asks for players' reports, the latest first."""

    start: Annotated[int, Meta(ge=0, le=2**32)] = 0


class AdminFind(OperatorRequest, frozen=True, tag="admin_find"):
    """Asks for the players with that id, or with that in their name."""

    text: Key


class AdminRulings(OperatorRequest, frozen=True, tag="admin_rulings"):
    """Asks for the bans, the forbidden words and the log of acts."""


class AdminAct(OperatorRequest, frozen=True, tag="admin_act"):
    """Does something, on every hub, and logs it."""

    act: Act
