"""The auction in words: what may be bid, what has been, and the contract that came of it."""

from collections.abc import Sequence

from rich.text import Text

from belote_hub.cli.terminal import words
from belote_hub.client import Table
from belote_hub.rules import View
from belote_hub.rules.cards import Move
from belote_hub.rules.history import bids_made, times_passed
from belote_hub.rules.notation import DOUBLE, PASS, REDOUBLE, trump_named, value_named
from belote_hub.rules.seats import Seat, right_of

DOUBLED = {1: "", 2: ", doubled", 4: ", redoubled"}
_PASSED = {1: "passed", 2: "passed twice"}


def values_in(legal: Sequence[Move]) -> list[int]:
    """The values that these moves bid, lowest first."""
    return sorted(set(map(value_named, legal)) - {0})


def question(legal: Sequence[Move]) -> str:
    if REDOUBLE in legal:
        return "You are doubled: surcoinche or pass?"
    if values_in(legal):
        return "Bid or pass?"
    if DOUBLE in legal:
        return "Coinche or pass?"
    return "Take or pass?" if PASS in legal else "Everybody has passed: you must take."


def legal_text(legal: Sequence[Move]) -> Text:
    """The legal moves on one line. Coinche can have over a hundred, so its bids are a range."""
    values = values_in(legal)
    if len(values) < 2:
        return Text(", ").join(map(words.move_text, legal))
    lowest = [move for move in legal if value_named(move) == values[0]]
    higher = f"up to {values[-2]} or capot" if len(values) > 2 else "capot"
    parts = [Text(PASS), *map(words.move_text, lowest), Text(f"or higher ({higher})")]
    return Text(", ").join(parts + [words.move_text(DOUBLE)] * (DOUBLE in legal))


def standing_bid(table: Table, view: View) -> Text | None:
    """The highest take or bid so far, which is the contract once the auction is over."""
    if (terms := view.terms) is None:
        return None
    seat = right_of(view.dealer, terms.place + 1)
    name = "you" if seat == table.seat else words.name_of(table, seat)
    bid = words.contract_text(terms.value, terms.trump)
    return Text.assemble(bid, (DOUBLED[terms.multiplier], "bold yellow"), f", by {name}")


def last_word(view: View, seat: Seat) -> Text | None:
    said = [made.move for made in bids_made(view) if made.seat == seat]
    if not said:
        return None
    if said[-1] != PASS:
        return _word(said[-1])
    if view.options.variant == "coinche" or view.terms:
        return Text("passed", "italic")
    return Text(_PASSED[times_passed(view, seat)], "italic")


def _word(move: Move) -> Text:
    if trump := trump_named(move):
        return words.short_contract(value_named(move), trump, "take ")
    return Text(words.move_text(move).plain, "" if move == PASS else "bold yellow")


def whole_auction(table: Table) -> Text:
    """Every bid of this deal, a line for each time round the table."""
    view = table.view
    if view is None or not view.bids:
        return Text("Nobody has spoken yet.")
    said = [
        Text.assemble(f"{words.name_of(table, made.seat)} ", _word(made.move))
        for made in bids_made(view)
    ]
    return Text("\n").join(Text(", ").join(said[n : n + 4]) for n in range(0, len(said), 4))


def auction_columns(table: Table, most_rows: int) -> list[list[Text]]:
    """The seats in the order in which they speak, then the latest rounds of the auction."""
    view = table.view
    if view is None:
        return []
    names = [Text(words.name_of(table, right_of(view.dealer, n)), "bold") for n in range(1, 5)]
    rounds = [list(map(_word, view.bids[n : n + 4])) for n in range(0, len(view.bids), 4)]
    return [names, *rounds[-most_rows:]]
