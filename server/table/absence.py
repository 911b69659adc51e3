"""A seat whose player is not there: stand-ins, the pause, and latecomers who ask for it."""

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import Seat
from belote_hub.server.table import ranking
from belote_hub.server.table.changes import Clocked, Seating
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import arrange, require_seat, require_welcome
from belote_hub.server.table.setup import require_host
from belote_hub.server.table.state import Knock, Sitter, TableState, with_sitter

MAX_KNOCKS = 8


def _require_in_game(table: TableState, *, allowed: bool) -> None:
    if not allowed or table.phase != "playing":
        raise Refusal(Code.NOT_ALLOWED, "That is only for a game in progress in a private room")


def set_stand_in(table: TableState, seat: Seat, on: bool) -> Seating | None:
    sitter = replace(table.sitter(seat), stand_in=on)
    return arrange(table, seats=with_sitter(table.seats, seat, sitter))


def call_stand_in(
    table: TableState, player: str, seat: Seat, on: bool, presence: Presence, *, long_turn: bool
) -> Seating | None:
    """Begin or end a stand-in. Somebody else who is here can be given one only if they are idle.

    A player is idle if it is their turn, and it has been a `long_turn`.
    """
    own = require_seat(table, player)
    _require_in_game(table, allowed=table.policy.may_call_stand_in)
    if table.player_at(seat) is None:
        raise Refusal(Code.NOT_ALLOWED, "A bot has that seat")
    change = set_stand_in(table, seat, on)
    idle = table.turn == seat and long_turn
    if change and on and seat != own and seat in presence.present(table) and not idle:
        raise Refusal(Code.NOT_IDLE, "That player is here and has not kept you waiting")
    return change


def pause(table: TableState, player: str, paused: bool) -> Clocked | None:
    require_seat(table, player)
    _require_in_game(table, allowed=table.policy.may_pause)
    if not table.settings.clock:
        raise Refusal(Code.NOT_ALLOWED, "This table has no clock")
    return None if paused == table.paused else Clocked(paused, table.refreshed)


def _require_vacant(table: TableState, seat: Seat, presence: Presence) -> None:
    if seat in presence.present(table) and not table.sitter(seat).stand_in:
        raise Refusal(Code.SEAT_TAKEN, "That seat's player is here")


def knock(
    table: TableState, player: str, name: str, seat: Seat, presence: Presence
) -> Seating | None:
    require_welcome(table, player)
    if table.seat_of(player) is not None:
        return None
    _require_in_game(table, allowed=table.policy.may_knock)
    _require_vacant(table, seat, presence)
    others = tuple(knock for knock in table.knocks if knock.player != player)
    if Knock(player, name, seat) in table.knocks:
        return None
    # The oldest knock is dropped, so that people who knocked and left cannot keep others out.
    return arrange(table, knocks=(*others, Knock(player, name, seat))[-MAX_KNOCKS:])


def admit(
    table: TableState, host: str, player: str, accept: bool, presence: Presence, away_before: int
) -> Seating | None:
    """The host's answer to a knock.

    Taking a seat shows its cards, so in a ranked game its owner must have been away since
    `away_before`.
    """
    require_host(table, host)
    asked = next((knock for knock in table.knocks if knock.player == player), None)
    if asked is None:
        return None
    knocks = tuple(knock for knock in table.knocks if knock is not asked)
    if not accept:
        return arrange(table, knocks=knocks)
    _require_vacant(table, asked.seat, presence)
    owner = table.seats[asked.seat]
    if ranking.in_ranked_game(table) and owner and owner.player and not owner.left:
        away_since = presence.away_since.get(owner.player)
        if away_since is None or away_since > away_before:
            raise Refusal(Code.NOT_IDLE, "In a ranked game, give that player time to come back")
    seats = with_sitter(table.seats, asked.seat, Sitter(asked.name, player))
    unranks = ranking.taking_seat_unranks(table, asked.seat)
    return arrange(table, seats=seats, knocks=knocks, unranks=unranks)
