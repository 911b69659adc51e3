"""The released client library's fold. Programs in use still hold it, so it never changes."""

from typing import Any

Frame = dict[str, Any]


def apply_events(snapshot: Frame, frame: Frame) -> None:
    """Bring a plain snapshot up to date with an `events` frame, in place."""
    for event in frame["events"]:
        apply_event(snapshot, event)
    snapshot["seq"] = frame["seq"]


def apply_event(snapshot: Frame, event: Frame) -> None:
    """The event is left as it was, and an unknown one changes nothing."""
    facts = {name: _copy(value) for name, value in event.items() if name != "event"}
    deal = snapshot["deal"]
    match event["event"]:
        case "room":
            snapshot.update(facts)
        case "seat":
            snapshot["seats"][facts["seat"]] = facts
        case "deal":
            snapshot.update(deal=_new_deal(facts), hand=facts["hand"], awaiting=[])
        case "turn":
            snapshot["turn"] = facts
        case "clock" if snapshot["turn"] is not None:
            snapshot["turn"]["deadline"] = facts["deadline"]
        case "bid":
            deal["bids"].append({"seat": facts["seat"], "move": facts["move"]})
            snapshot["turn"] = None
        case "contract":
            deal.update(taker=facts["taker"], trump=facts["trump"])
            snapshot["hand"] = facts["hand"]
        case "card":
            deal["trick"].append({"seat": facts["seat"], "card": facts["card"]})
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


def _new_deal(facts: Frame) -> Frame:
    return {
        "number": facts["number"],
        "dealer": facts["dealer"],
        "upcard": facts["upcard"],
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
    """Later events change the snapshot's lists, and whoever holds this event must not see that."""
    if isinstance(value, list | tuple):
        return [_copy(item) for item in value]
    if isinstance(value, dict):
        return {name: _copy(item) for name, item in value.items()}
    return value
