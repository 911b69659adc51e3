"""Applying events to a snapshot, which then equals the snapshot that the hub would send."""

from typing import Any

from belote_hub.protocol.base import Frame


def apply_events(snapshot: Frame, frame: Frame) -> None:
    """Bring a plain snapshot up to date with an `events` frame, in place."""
    for event in frame["events"]:
        apply_event(snapshot, event)
    snapshot["seq"] = frame["seq"]


def apply_event(snapshot: Frame, event: Frame) -> None:
    """Apply one event to a snapshot, in place.

    The event is not altered. An unknown event changes nothing, and unknown fields are kept.
    """
    facts = {name: _copy(value) for name, value in event.items() if name != "event"}
    deal = snapshot["deal"]
    match event["event"]:
        case "room":
            snapshot.update(facts)
        case "seat":
            snapshot["seats"][facts["seat"]] = facts
        case "deal":
            snapshot.update(game=facts.pop("game"), hand=facts.pop("hand"), awaiting=[])
            snapshot["deal"] = _empty_deal() | facts
        case "turn":
            snapshot["turn"] = facts
        case "clock" if snapshot["turn"] is not None:
            snapshot["turn"]["deadline"] = facts["deadline"]
        case "bid":
            facts.pop("auto", None)
            deal["bids"].append(facts)
            snapshot["turn"] = None
        case "contract":
            snapshot["hand"] = facts.pop("hand")
            deal.update(facts)
        case "card":
            facts.pop("auto", None)
            deal["trick"].append(facts)
            snapshot["hand"] = [card for card in snapshot["hand"] if card != facts["card"]]
            snapshot["turn"] = None
        case "belote":
            deal["belote"].append(facts)
        case "declared":
            deal["declared"][facts["seat"]] = facts["kinds"]
        case "trick":
            deal["tricks"].append(facts)
            deal["trick"] = []
        case "declarations":
            deal["declarations"] = facts
        case "score":
            awaiting = facts.pop("awaiting")
            snapshot["sheet"].append(facts)
            snapshot.update(totals=list(facts["totals"]), held=facts["held"], awaiting=awaiting)
        case "game_over":
            snapshot.update(phase="over", winner=facts["winner"])


def _empty_deal() -> Frame:
    return {
        "bids": [],
        "taker": None,
        "trump": None,
        "tricks": [],
        "trick": [],
        "declared": [[], [], [], []],
        "declarations": None,
        "belote": [],
    }


def _copy(value: Any) -> Any:
    """A deep copy, so that later changes to the snapshot do not show in the event."""
    if isinstance(value, list | tuple):
        return [_copy(item) for item in value]
    if isinstance(value, dict):
        return {name: _copy(item) for name, item in value.items()}
    return value
