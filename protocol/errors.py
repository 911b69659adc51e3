"""The hub's error codes and close codes, and the exception that refuses a request."""

from enum import IntEnum, StrEnum
from typing import Literal, TypeAlias

TokenFault: TypeAlias = Literal["unknown", "deleted", "signed_out"]


class Code(StrEnum):
    """Why a request was refused. Programs can rely on it, unlike the message."""

    BAD_MESSAGE = "bad_message"
    HELLO_FIRST = "hello_first"
    BAD_TOKEN = "bad_token"
    UNKNOWN_ROOM = "unknown_room"
    UNKNOWN_GAME = "unknown_game"
    ROOM_DAMAGED = "room_damaged"
    SEAT_TAKEN = "seat_taken"
    ROOM_FULL = "room_full"
    REPLACED = "replaced"
    REMOVED = "removed"
    NO_SPECTATORS = "no_spectators"
    NOT_HOST = "not_host"
    NOT_SEATED = "not_seated"
    NO_PLAYERS = "no_players"
    ALREADY_STARTED = "already_started"
    NOT_ALLOWED = "not_allowed"
    NOT_IDLE = "not_idle"
    NOTHING_TO_UNDO = "nothing_to_undo"
    STALE_TURN = "stale_turn"
    NOT_YOUR_TURN = "not_your_turn"
    ILLEGAL_MOVE = "illegal_move"
    COACH_OFF = "coach_off"
    BOTS_BUSY = "bots_busy"
    TOO_LATE = "too_late"
    BAD_NONCE = "bad_nonce"
    UNKNOWN_DAY = "unknown_day"
    DAY_OPEN = "day_open"
    ALREADY_PLAYED = "already_played"
    OTHER_BOTS = "other_bots"
    """Only older hubs send it."""
    BAD_TRANSFER = "bad_transfer"
    BAD_RECOVERY = "bad_recovery"
    UNKNOWN_CONTEST = "unknown_contest"
    BAD_INVITE = "bad_invite"
    CONTEST_FULL = "contest_full"
    UNKNOWN_PLAYER = "unknown_player"
    LIST_FULL = "list_full"
    MUTED = "muted"
    BANNED = "banned"
    PASSPHRASE = "passphrase"
    FORBIDDEN_WORD = "forbidden_word"
    MAINTENANCE = "maintenance"
    NOT_OPERATOR = "not_operator"
    NO_ADDRESS = "no_address"
    UNSUPPORTED = "unsupported"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"
    INTERNAL = "internal"


class Close(IntEnum):
    """The WebSocket close codes that the hub uses."""

    PROTOCOL = 1002
    NOT_UTF8 = 1007
    NO_HELLO = 1008
    TOO_BIG = 1009
    ELSEWHERE = 1012
    CROWDED = 1013
    REPLACED = 4001


class Refusal(Exception):
    """A request is refused. It becomes an `error` reply."""

    def __init__(self, code: Code, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.rule = rule


class FinalRefusal(Refusal):
    """No later change can overturn it, so a hub need not ask the store whether it missed one."""


class BadToken(Refusal):
    def __init__(self, reason: TokenFault) -> None:
        messages = {
            "unknown": "That token is unknown or has expired",
            "deleted": "That profile has been deleted",
            "signed_out": "This device has been signed out of that profile",
        }
        super().__init__(Code.BAD_TOKEN, messages[reason])
        self.reason = reason
