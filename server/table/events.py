"""The events that a change causes, for each audience."""

from typing import TypeAlias, cast

from belote_hub.protocol.events import Event, RoomEvent, ScoreEvent, TurnEvent
from belote_hub.rules.cards import Card
from belote_hub.rules.deal import Contract, Deal
from belote_hub.rules.seats import SEATS, Seat, team_of
from belote_hub.rules.view import announced_kinds, shown_declarations
from belote_hub.server.table.changes import Change, Dealt, Moved, Readied, Started
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.snapshot import (
    game_facts,
    room_facts,
    seat_facts,
    sheet_row,
    shown_cards,
)
from belote_hub.server.table.state import TableState

Broadcast: TypeAlias = tuple[list[Event], dict[Seat, list[Event]]]
"""The events for the spectators and for most seats; and for each seat that is told more."""


def tell(
    before: TableState, after: TableState, change: Change, old: Presence, presence: Presence
) -> Broadcast:
    if isinstance(change, Moved):
        return _tell_move(before, after, change, presence)
    if isinstance(change, Dealt):
        return _tell_deal(after)
    if isinstance(change, Readied):
        return [_room_event({"awaiting": change.awaiting})], {}
    events = tell_differences(before, old, after, presence)
    if isinstance(change, Started):
        events.append(_room_event(game_facts(after, None)))
    return events, {}


def _room_event(fields: dict[str, object]) -> RoomEvent:
    return cast(RoomEvent, {"event": "room", **fields})


def tell_differences(
    before: TableState, old: Presence, after: TableState, presence: Presence
) -> list[Event]:
    """Outside play, events are whatever differs between two snapshots, so none can be forgotten."""
    events = _seat_events(before, old, after, presence)
    was, now = room_facts(before, old), room_facts(after, presence)
    if changed := {name: value for name, value in now.items() if value != was[name]}:
        events.append(_room_event(changed))
    if after.turn is not None and after.deadline != before.deadline:
        events.append({"event": "clock", "deadline": after.deadline})
    return events


def _seat_events(
    before: TableState, old: Presence, after: TableState, presence: Presence
) -> list[Event]:
    return [
        {"event": "seat", **facts}
        for seat in SEATS
        if (facts := seat_facts(after, presence, seat)) != seat_facts(before, old, seat)
    ]


def _turn(table: TableState, deal: Deal) -> tuple[TurnEvent, TurnEvent]:
    """For everybody, and for the seat to play."""
    assert deal.turn is not None
    turn: TurnEvent = {
        "event": "turn",
        "number": table.turn_number,
        "seat": deal.turn,
        "deadline": table.deadline,
    }
    return turn, {**turn, "legal": deal.legal, "forbidden": deal.forbidden}


def _with_hands(table: TableState, deal: Deal, events: list[Event]) -> Broadcast:
    """Give each seat the last event with its own cards as `hand`, then the turn."""
    *first, last = events
    turn, own_turn = _turn(table, deal)

    def for_seat(seat: Seat) -> list[Event]:
        dealt = cast(Event, {**last, "hand": deal.hands[seat]})
        return [*first, dealt, own_turn if seat == deal.turn else turn]

    return [*events, turn], {seat: for_seat(seat) for seat in SEATS}


def _tell_deal(table: TableState) -> Broadcast:
    deal, match = table.deal, table.match
    assert deal is not None and match is not None
    event: Event = {
        "event": "deal",
        "game": match.id,
        "number": table.deal_number,
        "dealer": deal.dealer,
        "upcard": deal.upcard,
        "hand": (),
    }
    return _with_hands(table, deal, [event])


def _tell_move(
    before: TableState, after: TableState, moved: Moved, presence: Presence
) -> Broadcast:
    old, deal = before.deal, after.deal
    assert old is not None and old.turn is not None and deal is not None
    seat, contract = old.turn, deal.contract
    events: list[Event]
    if contract is None or old.contract is None:
        events = [{"event": "bid", "seat": seat, "move": moved.move}]
    else:
        events = _card_events(deal, contract, seat, moved.move)
    if moved.auto:
        events[0] = cast(Event, {**events[0], "auto": True})
    if moved.seats:
        events += _seat_events(before, presence, after, presence)
    if deal.turn is None:
        return events + _ending_events(after), {}
    if contract is not None and old.contract is None:
        events.append({"event": "contract", "taker": seat, "trump": contract.trump, "hand": ()})
        return _with_hands(after, deal, events)
    turn, own_turn = _turn(after, deal)
    return [*events, turn], {deal.turn: [*events, own_turn]}


def _card_events(deal: Deal, contract: Contract, seat: Seat, card: Card) -> list[Event]:
    events: list[Event] = [{"event": "card", "seat": seat, "card": card}]
    hand = deal.hands[seat]
    if len(hand) == 7 and (kinds := announced_kinds(deal, seat)):
        events.append({"event": "declared", "seat": seat, "kinds": kinds})
    if seat == contract.belote and card in (royals := ("K" + contract.trump, "Q" + contract.trump)):
        first = any(other in hand for other in royals)
        events.append({"event": "belote", "seat": seat, "word": "belote" if first else "rebelote"})
    if not deal.trick:
        leader, cards, winner, points = deal.tricks[-1]
        events.append(
            {"event": "trick", "leader": leader, "winner": winner, "cards": cards, "points": points}
        )
        if len(deal.tricks) == 1 and contract.declarations:
            shown = shown_declarations(deal)
            team = team_of(shown[0].seat) if shown else None
            events.append({"event": "declarations", "team": team, "shown": shown_cards(shown)})
    return events


def _ending_events(table: TableState) -> list[Event]:
    match = table.match
    assert match is not None
    row = sheet_row(match.played[-1])
    events: list[Event] = [cast(ScoreEvent, {"event": "score", **row, "awaiting": table.awaiting})]
    if match.ended is not None:
        totals = match.standing()[0]
        events.append(
            {"event": "game_over", "game": match.id, "winner": match.winner, "totals": totals}
        )
    return events
