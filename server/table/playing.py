"""Judging moves, and what goes with them: the score, `ready` and hints."""

from collections.abc import Collection
from hashlib import sha256

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, FinalRefusal, Refusal
from belote_hub.rules.cards import Move
from belote_hub.rules.deal import Deal, advance
from belote_hub.rules.errors import IllegalMove, Malformed
from belote_hub.rules.history import move_index
from belote_hub.rules.seats import Seat
from belote_hub.server.table import ranking
from belote_hub.server.table.changes import Ending, Moved, Readied, Unranked
from belote_hub.server.table.seating import require_seat
from belote_hub.server.table.state import (
    MAX_TIMEOUTS,
    Seats,
    Sitter,
    TableState,
    with_sitter,
)
from belote_hub.server.table.stored_rules import ScoreRow

MAX_DEALS = 300
"""A game ends with no winner at this many, so that passing for ever cannot fill the store."""


def require_turn(table: TableState, player: str, turn: int) -> tuple[Deal, Seat]:
    deal = table.deal
    if deal is None or (seat := deal.turn) is None or turn != table.turn_number:
        require_seat(table, player)
        # A turn that is still to come here may already have begun on another hub.
        refusal = Refusal if turn > table.turn_number else FinalRefusal
        raise refusal(Code.STALE_TURN, "That turn is not the one being played")
    if table.player_at(seat) != player:
        require_seat(table, player)
        raise FinalRefusal(Code.NOT_YOUR_TURN, "It is not your turn")
    return deal, seat


def move(table: TableState, player: str, turn: int, text: str, paced: bool) -> Moved:
    """Judge a person's move. The checks, in order: seat, turn number, whose turn, the rules."""
    deal, seat = require_turn(table, player, turn)
    try:
        judged = deal.judge(text)
    except IllegalMove as error:
        raise FinalRefusal(Code.ILLEGAL_MOVE, error.message, error.rule) from None
    except Malformed as error:
        raise FinalRefusal(Code.ILLEGAL_MOVE, str(error), "unknown_move") from None
    moved = _moved(table, deal, judged, False, seats_after_own_move(table, seat), paced)
    arrives = ranking.arrives_by_moving(table.game, seat, player)
    return replace(moved, arrives=True) if arrives else moved


def seats_after_own_move(table: TableState, seat: Seat) -> Seats | None:
    """Moving ends a person's stand-in and clears their timeouts. None if they had neither."""
    sitter = table.sitter(seat)
    if not (sitter.timeouts or sitter.stand_in):
        return None
    return with_sitter(table.seats, seat, Sitter(sitter.name, sitter.player))


def bot_move(
    table: TableState,
    text: Move,
    long_absent: Collection[str] = (),
    *,
    timed_out: bool,
    paced: bool,
) -> Moved:
    """Judge a bot's move by the same rules, whoever it plays for."""
    deal = table.deal
    assert deal is not None and deal.turn is not None
    sitter, seats = table.sitter(deal.turn), None
    counts = sitter.stand_in and ranking.stand_in_counts(table, deal.turn, long_absent)
    if timed_out or (counts and sitter.timeouts < MAX_TIMEOUTS):
        timeouts = min(sitter.timeouts + 1, MAX_TIMEOUTS)
        missed = min(sitter.missed + timed_out, MAX_TIMEOUTS)
        stand_in = sitter.stand_in or timeouts == MAX_TIMEOUTS
        late = replace(sitter, timeouts=timeouts, missed=missed, stand_in=stand_in)
        seats = with_sitter(table.seats, deal.turn, late)
    return _moved(table, deal, deal.judge(text), sitter.player is not None, seats, paced)


def timeout_passes(table: TableState) -> bool:
    """A bid in Coinche is a promise to the partner, so none is made for somebody who is slow."""
    deal = table.deal
    return deal is not None and deal.phase == "bidding" and table.options.variant == "coinche"


def _moved(
    table: TableState, deal: Deal, judged: Move, auto: bool, seats: Seats | None, paced: bool
) -> Moved:
    after = advance(deal, judged)
    end = ending(table, after, seats or table.seats, paced) if after.turn is None else None
    return Moved(judged, auto, seats, end).remembering(deal, after)


def ending(table: TableState, deal: Deal, seats: Seats, paced: bool) -> Ending:
    match = table.game
    sheet = match.sheet().after(deal)
    score = ScoreRow._make(sheet.scores[-1])
    if sheet.over or len(sheet.scores) >= MAX_DEALS or not table.policy.counts:
        return Ending(score, (), True, sheet.winner, ranking.gone(match, seats))
    people = ((seat, s) for seat, s in enumerate(seats) if s and s.player)
    readers = (seat for seat, s in people if not s.stand_in and s.missed < MAX_TIMEOUTS)
    awaiting = tuple(readers) if paced and deal.phase == "finished" else ()
    return Ending(score, awaiting, False, None)


def ready(table: TableState, player: str, deal: int) -> Readied | None:
    seat = require_seat(table, player)
    if deal != table.deal_number or seat not in table.awaiting:
        return None
    return Readied(tuple(other for other in table.awaiting if other != seat))


def hint(table: TableState, player: str, turn: int) -> Unranked | None:
    """Check a request for a hint. If it unranks the game, store that before giving the advice."""
    require_seat(table, player)
    if table.match is None or not table.match.coach:
        raise Refusal(Code.COACH_OFF, "This game has no coach")
    require_turn(table, player, turn)
    return ranking.after_hint(table)


def bot_seed(table: TableState) -> bytes:
    """The seed for a bot's next move. It is the same on every hub, and unrelated to the cards."""
    assert table.deal is not None
    match, index = table.game, move_index(table.deal)
    return sha256(f"{match.bot_key}|{len(match.played)}|{index}".encode()).digest()
