"""The whole screen, drawn afresh from the table each time. It fits 80 columns by 24 rows."""

from rich import box
from rich.align import Align
from rich.console import Console, Group, RenderableType
from rich.layout import Layout
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

from belote_hub.cli.game_words import game_name
from belote_hub.cli.terminal import auction, drawing, scores, words
from belote_hub.cli.terminal.commands import HELP
from belote_hub.cli.terminal.parsing import meant_moves
from belote_hub.cli.terminal.prompt import keys_line, prompt_line
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.client import Table
from belote_hub.client.address import parse_address
from belote_hub.protocol.base import Frame
from belote_hub.rules.cards import Move
from belote_hub.rules.history import bidding_round
from belote_hub.rules.seats import team_of

MIN_WIDTH, MIN_HEIGHT = 56, 22
_SHEET_WIDTH = 25
_SHEET_ROWS = 6
_AUCTION_ROWS = 8
# These are drawn on the table, so they need no message.
_DRAWN = ("card", "snapshot", "shuffling", "sums")


def draw_screen(state: ScreenState, typed: str, console: Console) -> RenderableType:
    table = state.table
    deadline = (table.snapshot["turn"] or {}).get("deadline")
    seconds = None if deadline is None else state.client.seconds_until(deadline)
    meant = meant_moves(typed, table.legal) if typed else [state.chosen]
    chosen = meant[0] if len(meant) == 1 and meant[0] in table.legal else None

    top = Layout(size=11)
    playing_area = Panel(
        drawing.draw_table(table, seconds), title=_contract(table), border_style="green"
    )
    wide = console.width >= MIN_WIDTH + _SHEET_WIDTH - 5
    if state.showing == "help":
        top.update(Panel(Text(HELP), title="What you can type", subtitle="any key"))
    elif state.showing == "auction":
        top.update(_auction(table))
    elif wide:
        top.split_row(Layout(playing_area), Layout(_sheet(table), size=_SHEET_WIDTH))
    else:
        totals = words.pair_text(table, list(table.totals))
        playing_area.subtitle = Text(" · ".join(filter(None, [_deal_count(table), totals])))
        top.update(playing_area)
    screen = Layout()
    screen.split_column(
        Layout(_heading(state, console.width), size=1),
        top,
        Layout(Align.center(_under_table(state, chosen, console.width), width=None), size=4),
        Layout(_messages(state, console, rows=max(1, console.height - 18))),
        Layout(prompt_line(state, typed, chosen, seconds, console.width), size=1),
        Layout(keys_line(state), size=1),
    )
    return screen


def _heading(state: ScreenState, width: int) -> Text:
    whole = _heading_line(state, brief=False)
    return whole if whole.cell_len <= width else _heading_line(state, brief=True)


def _heading_line(state: ScreenState, *, brief: bool) -> Text:
    table, watching = state.table, state.table.snapshot["spectators"]
    parts = [
        state.heading_text(brief=brief),
        f"{watching} watching" if watching else "",
        "paused" if table.snapshot["paused"] else "",
    ]
    lost = "" if state.client.connected else " reconnecting… "
    facts = " · ".join(filter(None, parts))
    name = f" {game_name((table.view or table).options)} "
    return Text.assemble((name, "bold"), (lost, "reverse yellow"), (f" {facts}", "dim"))


def _contract(table: Table) -> Text | None:
    view = table.view
    if view is None:
        return Text("Waiting room") if table.phase == "waiting" else Text("Shuffling")
    terms, is_coinche = view.terms, view.options.variant == "coinche"
    if terms is None:
        turn = "First round" if bidding_round(view) == 1 else "Second round"
        return Text("Auction" if is_coinche else turn)
    if view.trump is None:
        return auction.standing_bid(table, view)
    won = [0, 0]
    for trick in view.tricks:
        won[team_of(trick.winner)] += 1
    tricks = "-".join(str(won[team]) for team in words.teams_in_order(table))
    lead = "Trump " if view.trump in words.SYMBOLS else ""
    if is_coinche and view.taker is not None:
        lead = f"{_short_team(table, team_of(view.taker))} bid "
    contract = words.contract_text(terms.value, terms.trump)
    doubled = auction.DOUBLED[terms.multiplier], "bold yellow"
    return Text.assemble(lead, contract, doubled, f" · tricks {tricks}")


def _auction(table: Table) -> RenderableType:
    grid = Grid.grid(expand=True, padding=(0, 1))
    for _ in range(4):
        grid.add_column(ratio=1, no_wrap=True)
    for row in auction.auction_columns(table, _AUCTION_ROWS):
        grid.add_row(*row)
    return Panel(grid, title="The auction", subtitle="any key")


def _short_team(table: Table, team: int) -> str:
    neutral = words.seat_played(table) is None
    return ("N-S", "E-W")[team] if neutral else words.team_name(table, team)


def _sheet(table: Table) -> RenderableType:
    teams, rows = words.teams_in_order(table), table.snapshot["sheet"][-_SHEET_ROWS:]
    grid = Grid(box=None, padding=0, expand=True, show_footer=True, footer_style="bold")
    grid.add_column("", "Total", no_wrap=True, ratio=1)
    for team in teams:
        grid.add_column(_short_team(table, team), str(table.totals[team]), justify="right", width=5)
    for row in rows:
        grid.add_row(_row_label(row), *(str(row["scored"][team] or "-") for team in teams))
    for _ in range(_SHEET_ROWS + 1 - len(rows)):
        grid.add_row("")
    held = table.snapshot["held"]
    subtitle = f"{held} held" if held else None
    title = _deal_count(table) or "Score"
    return Panel(grid, box.ROUNDED, title=title, subtitle=subtitle, border_style="dim", padding=0)


def _deal_count(table: Table) -> str | None:
    """How far a game of a fixed number of deals has come."""
    if (view := table.view) and view.options.deals:
        return f"Deal {view.deals_played + 1} of {view.options.deals}"
    return None


def _row_label(row: Frame) -> Text:
    number = f"{row['number']:>2} ", "dim"
    if "value" in row:
        contract = Text.assemble(words.value_word(row["value"])[:3], words.trump_sign(row["trump"]))
        doubled = f"x{row['multiplier']}" if row["multiplier"] > 1 else ""
        mark = (" ✓", "green") if row["outcome"] == "made" else (" ✗", "yellow")
        return Text.assemble(number, contract, doubled, mark)
    outcome = "capot" if row["capot"] is not None else row["outcome"]
    trump = words.trump_sign(row["trump"]) if row["trump"] else " "
    return Text.assemble(number, trump, (f" {outcome}", "dim"))


def _under_table(state: ScreenState, chosen: Move | None, width: int) -> RenderableType:
    """The four rows nearest the player: the invitation, the hand, or the deal's sums."""
    table = state.table
    if table.phase == "waiting":
        invite = state.client.invite
        label = "\nRoom code  " if len(invite) <= width else "Room code  "
        code = Text.assemble(label, (" ".join(table.room), "bold cyan"), justify="center")
        reach = "This link works only on this computer." if _is_local(invite) else ""
        return Group(code, Text(invite, justify="center"), Text(reach, "dim", justify="center"))
    view, sheet = table.view, table.snapshot["sheet"]
    if not (view and view.phase == "finished" and sheet):
        return drawing.draw_hand(table, chosen)
    columns = scores.score_parts(sheet[-1]) | {"scored": sheet[-1]["scored"]}
    # Seven columns must fit the narrowest screen.
    padding = (0, 1) if len(columns) < 6 else (0, 0, 0, 1)
    grid = Grid("", box=None, header_style="dim", padding=padding)
    for title in columns:
        grid.add_column(title, justify="right", style="bold" if title == "scored" else "")
    for team in words.teams_in_order(table):
        grid.add_row(_short_team(table, team), *(str(pair[team]) for pair in columns.values()))
    return grid


def _is_local(link: str) -> bool:
    try:
        return parse_address(link).loopback
    except ValueError:
        return False


def _messages(state: ScreenState, console: Console, rows: int) -> RenderableType:
    said = [line for kind, line in state.messages if kind not in _DRAWN][-rows:]
    said += [state.notice] if state.notice else []
    lines = [row for line in said for row in line.wrap(console, console.width - 2)][-rows:]
    return Text("\n").join([Text()] * (rows - len(lines)) + [Text(" ") + row for row in lines])
