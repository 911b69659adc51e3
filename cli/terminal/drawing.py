"""The middle of the screen: four seats, the cards between them, and the player's hand."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from belote_hub.cli.terminal import auction, words
from belote_hub.cli.terminal.parsing import are_bids
from belote_hub.client import Table
from belote_hub.rules.cards import Card, Move
from belote_hub.rules.history import cards_of, cards_on_table, face_up
from belote_hub.rules.seats import SEAT_NAMES, Seat, right_of

_BLANK = " " * 5
_NAME_WIDTH = 13


def _card_rows(card: Card | None, edge: str = "", *, faded: bool = False) -> list[Text]:
    """A card as three rows of five columns."""
    if card is None:
        return [Text(_BLANK) for _ in range(3)]
    label = words.card_text(card)
    label.pad_left(3 - len(label))
    if faded:
        label.stylize("not bold dim")
        edge = "dim"
    middle = Text.assemble(("│", edge), label, ("│", edge))
    return [Text("╭───╮", edge), middle, Text("╰───╯", edge)]


def draw_hand(table: Table, chosen: Move | None) -> RenderableType:
    """The hand, in four rows. The chosen card is lifted, and forbidden ones are faded."""
    playing = bool(table.legal) and not are_bids(table.legal)
    columns = []
    for card in words.sorted_hand(table):
        if card == chosen:
            columns.append([*_card_rows(card, "bold cyan"), Text(_BLANK)])
        else:
            columns.append(
                [Text(_BLANK), *_card_rows(card, faded=playing and card not in table.legal)]
            )
    return Group(*(Text(" ").join(column[row] for column in columns) for row in range(4)))


def _trick(table: Table, seats: Sequence[Seat]) -> list[Text]:
    """The trick, in seven rows. A finished one stays until the next card, to be read."""
    view = table.view
    faces = {seat: _card_rows(None) for seat in seats}
    centre = _card_rows(None)
    if view and view.taker is None:
        centre = _card_rows(next(iter(face_up(view)), None), "yellow")
    elif view:
        done = view.tricks[-1] if view.tricks and not view.trick else None
        for played in cards_of(done) if done else cards_on_table(view):
            seat, card = played.seat, played.card
            won = done is not None and seat == done.winner
            faces[seat] = _card_rows(card, "bold green" if won else "dim" if done else "")
    near, right, far, left = (faces[seat] for seat in seats)
    gap = Text(_BLANK)
    middle = [gap, gap, *centre, gap, gap] if view and view.taker is None else [*far, gap, *near]
    sides = [[gap, gap, *side, gap, gap] for side in (left, right)]
    return [Text(" ").join(row) for row in zip(sides[0], middle, sides[1], strict=True)]


def _seat(table: Table, seat: Seat, seconds: float | None) -> list[Text]:
    """A seat's lines: the player's name, then their clock, status and what they have said."""
    facts, deal, turn = table.seats[seat], table.snapshot["deal"], table.snapshot["turn"]
    if facts["name"] is None:
        level = table.snapshot["settings"]["bots"][seat]
        return [Text(f"{SEAT_NAMES[seat]}: free", "dim"), Text(f"or {level} bot", "dim")]
    if table.phase == "over" and table.played_by[seat]["player"] != facts["player"]:
        deal = None  # It was somebody else who dealt, took or declared from this seat.
    on_turn = turn is not None and turn["seat"] == seat
    name = words.name_of(table, seat)
    if cell_len(name) > _NAME_WIDTH:
        # What tells two players of one name apart must not be cut off.
        place = f" ({SEAT_NAMES[seat]})"
        mark = f" ({SEAT_NAMES[seat][0]})" if name.endswith(place) else ""
        name, room = name.removesuffix(place), _NAME_WIDTH - len(mark)
        if cell_len(name) > room:
            name = set_cell_size(name, room - 1).rstrip() + "…"
        name += mark
    lines = [Text(f" {name} ", "bold reverse cyan") if on_turn else Text(name, "bold")]
    if on_turn and seconds is not None:
        lines.append(clock_text(seconds))
    notes = words.seat_notes(table, seat)
    if deal is None:
        hosts = facts["player"] is not None and facts["player"] == table.snapshot["host"]
        notes = [SEAT_NAMES[seat], *(["host"] if hosts else []), *notes]
    elif deal["dealer"] == seat:
        notes.append("dealer")
    lines += [Text(note, "dim" if facts["online"] else "yellow") for note in notes]
    if deal and deal["taker"] == seat:
        contract = words.short_contract(deal.get("value", 0), deal["trump"])
        lines.append(Text.assemble(("took ", "yellow"), contract))
    elif (view := table.view) and view.taker is None and (word := auction.last_word(view, seat)):
        lines.append(word)
    if deal:
        said = [
            *deal["declared"][seat],
            *[b["word"] for b in deal["belote"] if b["seat"] == seat][-1:],
        ]
        lines += [Text(word, "magenta") for word in said]
    return lines


def clock_text(seconds: float) -> Text:
    return Text(f"{seconds:.0f} s", "bold red" if seconds < 10 else "cyan")


def draw_table(table: Table, seconds: float | None) -> RenderableType:
    """The table, in nine rows, turned so that the player sits nearest."""
    seats = [right_of(table.seat or 0, place) for place in range(4)]
    near, right, far, left = (_seat(table, seat, seconds) for seat in seats)
    middle = Grid.grid(expand=True, padding=(0, 1))
    middle.add_column(ratio=1, justify="right", no_wrap=True)
    middle.add_column(width=17, no_wrap=True)
    middle.add_column(ratio=1, no_wrap=True)
    west, east = (
        Text("\n").join([Text()] * (2 if len(s) > 1 else 3) + s[:5]) for s in (left, right)
    )
    middle.add_row(west, Text("\n").join(_trick(table, seats)), east)
    top, bottom = (Text(" · ", "none", justify="center", no_wrap=True).join(s) for s in (far, near))
    return Group(top, middle, bottom)
