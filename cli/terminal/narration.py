"""The table's events, as lines of text."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from belote_hub.cli.person_words import with_program
from belote_hub.cli.terminal.auction import DOUBLED
from belote_hub.cli.terminal.scores import ending_text, outcome_text
from belote_hub.cli.terminal.words import (
    PHRASES,
    card_text,
    cards_text,
    contract_text,
    move_text,
    pair_text,
    subject_and_verb,
    team_name,
    told_apart,
    trump_text,
)
from belote_hub.client import Table
from belote_hub.client.table import SeatDict
from belote_hub.protocol.base import Frame
from belote_hub.protocol.names import clean_name
from belote_hub.protocol.operating import MAX_NOTICE
from belote_hub.rules.notation import PASS, trump_named, value_named
from belote_hub.rules.seats import SEAT_NAMES

_KINDS = {"four": "four of a kind"}


def narrate(table: Table, event: Frame) -> Text | None:
    """An event as a line of text; None for those that need no words."""
    seat = event.get("seat", 0)
    auto = " (a bot moved)" if event.get("auto") else ""
    match event["event"]:
        case "deal" if event["upcard"] is None:
            return Text.assemble(subject_and_verb(table, event["dealer"], "deal"), ".")
        case "deal":
            dealer = subject_and_verb(table, event["dealer"], "deal")
            return Text.assemble(dealer, "; the turned card is ", card_text(event["upcard"]), ".")
        case "bid" if event["move"] == PASS:
            return Text.assemble(subject_and_verb(table, seat, "pass"), auto, ".")
        case "bid" if trump := trump_named(event["move"]):
            value = value_named(event["move"])
            verb = subject_and_verb(table, seat, "bid" if value else "take")
            return Text.assemble(verb, " ", contract_text(value, trump), auto, ".")
        case "bid":
            word = f"{move_text(event['move'])}!"
            verb = subject_and_verb(table, seat, event["move"])
            return Text.assemble(verb, auto, ": ", (word, "bold yellow"))
        case "contract" if "value" in event or table.options.no_and_all_trump:
            contract = contract_text(event.get("value", 0), event["trump"])
            doubled = DOUBLED[event.get("multiplier", 1)]
            verb = subject_and_verb(table, event["taker"], "win")
            return Text.assemble(verb, " the auction: ", contract, doubled, ".")
        case "card":
            return Text.assemble(
                subject_and_verb(table, seat, "play"), " ", card_text(event["card"]), auto, "."
            )
        case "belote":
            suit = Text.assemble(" in ", trump_text(event["suit"])) if "suit" in event else ""
            said = Text(f" {event['word']}", "bold magenta")
            return Text.assemble(subject_and_verb(table, seat, "say"), said, suit, "!")
        case "declared":
            kinds = " and ".join(_KINDS.get(kind, kind) for kind in event["kinds"])
            return Text.assemble(
                subject_and_verb(table, seat, "declare"), (f" {kinds}", "magenta"), "."
            )
        case "declarations" if event["team"] is None:
            return Text("The best declarations are equal, so none scores.")
        case "declarations":
            shown = (
                Text.assemble(cards_text(d["cards"]), f" ({d['points']})") for d in event["shown"]
            )
            return Text.assemble(
                f"{team_name(table, event['team'])} show ", Text(", ").join(shown), "."
            )
        case "trick":
            winner, cards = (
                subject_and_verb(table, event["winner"], "win"),
                cards_text(event["cards"]),
            )
            return Text.assemble(winner, " the trick: ", cards, f" ({event['points']} points).")
        case "score" if event["outcome"] == "passed":
            return outcome_text(table, event)
        case "score":
            scored, totals = (
                pair_text(table, event["scored"], "+"),
                pair_text(table, event["totals"]),
            )
            return Text.assemble(outcome_text(table, event), f"\n{scored}. Totals: {totals}.")
        case "claim":
            return Text.assemble(subject_and_verb(table, seat, "claim"), " the rest of the tricks.")
        case "game_over" if "stopped" in event and event["winner"] is not None:
            losers, totals = (
                team_name(table, 1 - event["winner"]),
                pair_text(table, event["totals"]),
            )
            return Text(f"{losers} concede. {totals}.", "bold")
        case "game_over":
            return ending_text(table, event["winner"], event["totals"], drawn="draw" in event)
        case "reaction" if event["phrase"] in PHRASES:
            return Text.assemble(
                subject_and_verb(table, seat, "say"), f": {PHRASES[event['phrase']]}"
            )
        case "room" if event.get("knocks"):
            knock = event["knocks"][0]
            asks = f"{_introduced(knock)} asks for {SEAT_NAMES[knock['seat']]}'s seat"
            return Text(f"{asks}: the host may type admit or refuse.", "yellow")
        case "room" if "paused" in event:
            return Text("The clock is paused." if event["paused"] else "The clock runs.", "yellow")
        case "notice" if event["text"] or event["maintenance"]:
            closing = (
                "Maintenance is near: games can finish, but none can begin. " * event["maintenance"]
            )
            return Text(
                f"From the hub: {closing}{clean_name(event['text'], MAX_NOTICE)}", "bold yellow"
            )
        case "disconnected":
            return Text("The connection was lost. Reconnecting…", "yellow")
        case "reconnected":
            return Text("Connected again.", "green")
    return None


def _introduced(person: Mapping[str, Any]) -> str:
    return with_program(clean_name(person["name"] or ""), person.get("program"))


def seat_news(before: SeatDict, now: SeatDict, seats: Sequence[SeatDict]) -> str | None:
    """What became of one of these seats."""
    place, name = SEAT_NAMES[now["seat"]], _introduced(now)
    if now["bot"]:
        return None
    if now["player"] != before["player"]:
        return f"{name} sits {place}." if name else f"{place} is free."
    name = told_apart([facts["name"] for facts in seats])[now["seat"]]
    if now.get("program") and not before.get("program"):
        return f"{name} now says that it is a program."
    if now["stand_in"] != before["stand_in"]:
        return f"A bot stands in for {name}." if now["stand_in"] else f"{name} plays again."
    if now["online"] != before["online"]:
        return f"{name} is back." if now["online"] else f"{name} is offline."
    return None
