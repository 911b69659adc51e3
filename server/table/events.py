"""The events that a change causes, for each audience."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias, assert_never

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from belote_hub.protocol.events import (
    BeloteEvent,
    BidEvent,
    CardEvent,
    ClaimEvent,
    ClockEvent,
    ContractEvent,
    DealEvent,
    DeclarationsEvent,
    DeclaredEvent,
    Event,
    GameOverEvent,
    RoomEvent,
    ScoreEvent,
    SeatEvent,
    TrickEvent,
    TurnEvent,
)
from belote_hub.rules import effects
from belote_hub.rules.cards import Card
from belote_hub.rules.deal import Deal, advance
from belote_hub.rules.seats import SEATS, Seat
from belote_hub.rules.step import Step
from belote_hub.server.table import claiming
from belote_hub.server.table.changes import Change, Claimed, Dealt, Moved, Readied, Started, Stopped
from belote_hub.server.table.deal_facts import (
    belote_word,
    bid_fields,
    sheet_row,
    shown_cards,
    stop_facts,
)
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.snapshot import room_facts, seat_facts
from belote_hub.server.table.state import TableState

Broadcast: TypeAlias = tuple[list[Event], dict[Seat, list[Event]]]
"""The events for the spectators and for most seats; and for each seat that is told more."""
_Dealing: TypeAlias = Callable[[Sequence[Card]], Event]

_NO_DEAL = RoomEvent(deal=None, hand=(), turn=None)
_NEW_GAME = RoomEvent(deal=None, hand=(), turn=None, sheet=(), totals=(0, 0), held=0, winner=None)


def tell(
    before: TableState, after: TableState, change: Change, old: Presence, presence: Presence
) -> Broadcast:
    if isinstance(change, Moved):
        return _tell_move(before, after, change, presence)
    if isinstance(change, Claimed):
        return _tell_claim(before, after, change, presence), {}
    if isinstance(change, Dealt):
        return _tell_deal(after)
    if isinstance(change, Readied):
        return [RoomEvent(awaiting=change.awaiting)], {}
    if isinstance(change, Stopped):
        return _tell_stop(before, after, old, presence), {}
    events = tell_differences(before, old, after, presence)
    if isinstance(change, Started):
        events.append(_NEW_GAME)
    return events, {}


def tell_differences(
    before: TableState, old: Presence, after: TableState, presence: Presence
) -> list[Event]:
    """The events outside play: whatever differs between two snapshots, so none is forgotten."""
    events = _seat_events(before, old, after, presence)
    was, now = asdict(room_facts(before, old)), asdict(room_facts(after, presence))
    if changed := {name: value for name, value in now.items() if value != was[name]}:
        events.append(RoomEvent(**changed))
    if after.turn is not None and after.deadline != before.deadline:
        events.append(ClockEvent(after.deadline))
    return events


def _seat_events(
    before: TableState, old: Presence, after: TableState, presence: Presence
) -> list[Event]:
    pairs = zip(seat_facts(before, old), seat_facts(after, presence), strict=True)
    return [SeatEvent(**asdict(now)) for was, now in pairs if now != was]


def _turn(table: TableState, deal: Deal) -> tuple[TurnEvent, TurnEvent]:
    """The turn's event for everybody, and the fuller one for the seat to play."""
    number, seat, deadline = table.turn_number, deal.turn, table.deadline
    assert seat is not None
    claim = claiming.is_offered(table) or UNSET
    own = TurnEvent(number, seat, deadline, deal.legal, deal.forbidden, claim)
    return TurnEvent(number, seat, deadline), own


def _with_hands(table: TableState, deal: Deal, first: list[Event], dealt: _Dealing) -> Broadcast:
    """Tell the `first` events, then each seat its own cards, then the turn."""
    turn, own_turn = _turn(table, deal)
    return [*first, dealt(()), turn], {
        seat: [*first, dealt(deal.hands[seat]), own_turn if seat == deal.turn else turn]
        for seat in SEATS
    }


def _tell_deal(table: TableState) -> Broadcast:
    deal, match, number = table.deal, table.match, table.deal_number
    assert deal is not None and match is not None
    dealt = partial(DealEvent, match.id, number, deal.dealer, deal.upcard or None)
    return _with_hands(table, deal, [], dealt)


def _caused_by(step: Step, auto: bool | UnsetType) -> tuple[list[Event], _Dealing | None]:
    """A move's events; and if it ended the auction, the event that gives a seat its full hand."""
    events: list[Event] = []
    settled, contract = None, step.after.contract
    for effect in step.effects():
        if isinstance(effect, effects.CardPlayed):
            events.append(CardEvent(effect.seat, effect.card, auto))
        elif isinstance(effect, effects.TrickWon):
            trick = effect.trick
            events.append(TrickEvent(trick.leader, trick.winner, trick.cards, trick.points))
        elif isinstance(effect, effects.BidMade):
            events.append(BidEvent(effect.seat, effect.move, auto))
        elif isinstance(effect, effects.KindsAnnounced):
            events.append(DeclaredEvent(effect.seat, effect.kinds))
        elif isinstance(effect, effects.BeloteSaid):
            word = belote_word(effect, contract.trump if contract else None)
            events.append(BeloteEvent(**asdict(word)))
        elif isinstance(effect, effects.DeclarationsShown):
            events.append(DeclarationsEvent(effect.team, shown_cards(effect.shown)))
        elif isinstance(effect, effects.ContractSettled):
            settled = partial(ContractEvent, effect.taker, effect.trump, **bid_fields(effect))
        else:
            assert_never(effect)
    return events, settled


def _about_the_mover(
    before: TableState, after: TableState, change: Moved | Claimed, presence: Presence
) -> list[Event]:
    events = _seat_events(before, presence, after, presence) if change.seats else []
    return [*events, RoomEvent(spared=after.game.spared)] if change.arrives else events


def _tell_move(
    before: TableState, after: TableState, moved: Moved, presence: Presence
) -> Broadcast:
    old, deal = before.deal, after.deal
    assert old is not None and deal is not None
    events, settled = _caused_by(Step(old, moved.move, deal), moved.auto or UNSET)
    if moved.seats or moved.arrives:
        events += _about_the_mover(before, after, moved, presence)
    if deal.turn is None:
        return events + _ending_events(before, after), {}
    if settled is not None:
        return _with_hands(after, deal, events, settled)
    turn, own_turn = _turn(after, deal)
    return [*events, turn], {deal.turn: [*events, own_turn]}


def _tell_claim(
    before: TableState, after: TableState, claimed: Claimed, presence: Presence
) -> list[Event]:
    deal = before.deal
    assert deal is not None and deal.turn is not None
    events = [ClaimEvent(deal.turn), *_about_the_mover(before, after, claimed, presence)]
    for card in claimed.cards:
        step = Step(deal, card, advance(deal, card))
        events += _caused_by(step, UNSET)[0]
        deal = step.after
    return events + _ending_events(before, after)


def _ending_events(before: TableState, table: TableState) -> list[Event]:
    """The deal's stored score, which is never worked out again, and the game's end if it came."""
    row = sheet_row(table.options, table.game.played[-1])
    events: list[Event] = [ScoreEvent(**asdict(row), awaiting=table.awaiting)]
    if before.conceding:
        events.append(RoomEvent(conceding=table.conceding))
    return events if table.game.ended is None else [*events, _game_over(table)]


def _tell_stop(
    before: TableState, after: TableState, old: Presence, presence: Presence
) -> list[Event]:
    """As at any game's end, `game_over` changes the phase, and names the winner with it."""
    cleared = [_NO_DEAL] if after.deal is None else []
    stopped = RoomEvent(stopped=stop_facts(after.game))
    return [stopped, *cleared, _game_over(after), *tell_differences(before, old, after, presence)]


def _game_over(table: TableState) -> GameOverEvent:
    match = table.game
    draw, stopped = match.winner is None and match.sheet().over, stop_facts(match)
    totals = match.standing()[0]
    return GameOverEvent(match.id, match.winner, totals, draw or UNSET, stopped or UNSET)
