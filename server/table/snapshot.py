"""All that one viewer may know of a table. Cards come only from that viewer's `View`."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from belote_hub.protocol.base import Frame
from belote_hub.protocol.events import SeatFacts, Shown
from belote_hub.rules.deal import Deal
from belote_hub.rules.declarations import Declaration
from belote_hub.rules.seats import SEATS, Seat, right_of, team_of
from belote_hub.rules.view import View
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import free_seats
from belote_hub.server.table.state import Fairness, Played, TableState


def seat_facts(table: TableState, presence: Presence, seat: Seat) -> SeatFacts:
    sitter = table.seats[seat]
    bot = sitter is not None and sitter.player is None
    return {
        "seat": seat,
        "name": sitter.name if sitter else None,
        "bot": bot,
        "online": bot
        or (sitter is not None and sitter.player in presence.online and not sitter.left),
        "player": sitter.player if sitter else None,
        "level": sitter.level if sitter else None,
        "stand_in": sitter is not None and sitter.stand_in,
    }


def room_facts(table: TableState, presence: Presence) -> dict[str, Any]:
    """The fields that everybody sees alike and that a `room` event keeps current."""
    match = table.match
    return {
        "phase": table.phase,
        "game": match.id if match else None,
        "options": table.options.to_dict(),
        "settings": asdict(table.settings),
        "host": table.host,
        "spectators": presence.spectators,
        "solo": match is not None and match.solo and len(table.people) <= 1,
        "ranked": match is not None and match.ranked,
        "coach": match.coach if match else table.settings.coach,
        "paused": table.paused,
        "starts_at": table.starts_at,
        "knocks": [asdict(knock) for knock in table.knocks],
        "rematch": table.rematch,
        "awaiting": table.awaiting,
        "fairness": _fairness(match.fairness) if match else None,
    }


def _fairness(fairness: Fairness) -> dict[str, Any]:
    sealed = fairness.stage in ("dealt", "revealed")
    return {
        "stage": fairness.stage,
        "label": fairness.label,
        "commitment": fairness.commitment,
        "seats": fairness.seats,
        "expected": fairness.expected,
        "promises": fairness.promises,
        "nonces": fairness.nonces if sealed else (None,) * 4,
        "secret": fairness.secret if fairness.stage == "revealed" else None,
    }


def game_facts(table: TableState, seat: Seat | None) -> dict[str, Any]:
    """The fields that the events of play keep current."""
    match, deal = table.match, table.deal
    view = None if deal is None else table.view(seat)
    totals, held = match.standing() if match else ((0, 0), 0)
    return {
        "deal": None if view is None else _deal(table.deal_number, view),
        "hand": () if view is None else view.hand,
        "turn": None if deal is None or deal.turn is None else _turn(table, deal, seat),
        "sheet": [sheet_row(played) for played in match.played] if match else [],
        "totals": totals,
        "held": held,
        "winner": match.winner if match else None,
    }


def sheet_row(played: Played) -> dict[str, Any]:
    return {"number": played.number, **played.score._asdict()}


def _turn(table: TableState, deal: Deal, seat: Seat | None) -> dict[str, Any]:
    turn = {"number": table.turn_number, "seat": deal.turn, "deadline": table.deadline}
    return {**turn, "legal": deal.legal, "forbidden": deal.forbidden} if seat == deal.turn else turn


def shown_cards(shown: Sequence[Declaration]) -> list[Shown]:
    return [{"seat": d.seat, "kind": d.kind, "cards": d.cards, "points": d.points} for d in shown]


def _deal(number: int, view: View) -> dict[str, Any]:
    declarations = None
    if view.tricks and any(view.declared):
        team = team_of(view.shown[0].seat) if view.shown else None
        declarations = {"team": team, "shown": shown_cards(view.shown)}
    royals = sum(card in (f"K{view.trump}", f"Q{view.trump}") for _, card in view.plays)
    words = () if view.belote is None else ("belote", "rebelote")[:royals]
    return {
        "number": number,
        "dealer": view.dealer,
        "upcard": view.upcard,
        "bids": [{"seat": right_of(view.dealer, n), "move": m} for n, m in enumerate(view.bids, 1)],
        "taker": view.taker,
        "trump": view.trump,
        "tricks": [trick._asdict() for trick in view.tricks],
        "trick": [{"seat": right_of(view.leader, n), "card": c} for n, c in enumerate(view.trick)],
        "declared": view.declared,
        "declarations": declarations,
        "belote": [{"seat": view.belote, "word": word} for word in words],
    }


def snapshot(
    table: TableState, presence: Presence, seq: int, seat: Seat | None, claim: int | None
) -> Frame:
    return {
        "type": "snapshot",
        "room": table.code,
        "seq": seq,
        "seat": seat,
        "claim": claim,
        "kind": table.kind,
        "day": table.day,
        "seats": [seat_facts(table, presence, other) for other in SEATS],
        **room_facts(table, presence),
        **game_facts(table, seat),
    }


def listing(table: TableState, presence: Presence) -> dict[str, Any]:
    """A table as the lobby describes it."""
    return {
        "room": table.code,
        "kind": table.kind,
        "visibility": table.settings.visibility,
        "phase": table.phase,
        "options": table.options.to_dict(),
        "seats": [seat_facts(table, presence, seat) for seat in SEATS],
        "totals": table.match.standing()[0] if table.match else (0, 0),
        "free": len(free_seats(table)),
        "watchable": table.settings.spectators,
    }
