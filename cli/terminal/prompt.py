"""The screen's last two lines: what the player is asked, and the keys that answer."""

from rich.text import Text

from belote_hub.cli.terminal import drawing, standing, words
from belote_hub.cli.terminal.parsing import are_bids
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.protocol.allowances import allows
from belote_hub.rules.cards import Move
from belote_hub.rules.notation import PASS, trump_named, value_named


def _bid_buttons(state: ScreenState, chosen: Move | None) -> Text:
    """Many bids share one word or value, and have only their trumps as buttons."""
    legal, value = state.table.legal, value_named(chosen or "") or state.value
    moves = [move for move in legal if value_named(move) in (0, value)]
    line, shared = Text(), ""
    for move in moves:
        label = words.move_text(move)
        if (trump := trump_named(move)) and (value or state.table.options.no_and_all_trump):
            label = words.trump_sign(trump)
            if not shared:
                shared = words.value_word(value) if value else "take"
                line.append(f"{shared} ", "bold")
        button = Text.assemble("[", label, "]")
        if move == chosen:
            button.stylize("reverse")
        line += button + " "
    return line


def prompt_line(
    state: ScreenState, typed: str, chosen: Move | None, seconds: float | None, width: int
) -> Text:
    question, legal = state.question(), state.table.legal
    line = Text(" ", no_wrap=True)
    if are_bids(legal):
        buttons = _bid_buttons(state, chosen)
        # On a narrow screen, what is being typed comes first.
        if not typed or buttons.cell_len + len(typed[-30:]) + 10 <= width:
            line += buttons
    else:
        line.append(f"{question or _waiting(state)} ", "bold cyan" if question else "dim")
    if legal and seconds is not None:
        line += drawing.clock_text(seconds) + " "
    return Text.assemble(line, ("> ", "bold cyan"), typed[-30:], (" ", "reverse"), no_wrap=True)


def _waiting(state: ScreenState) -> str:
    table = state.table
    snapshot = table.snapshot
    if snapshot["turn"]:
        name = words.name_of(table, snapshot["turn"]["seat"])
        return f"{name} is thinking…" if state.thinking == table.turn else f"Waiting for {name}."
    if table.phase == "waiting" and snapshot["starts_at"]:
        seconds = state.client.seconds_until(snapshot["starts_at"])
        if snapshot.get("fixture"):
            return f"Waiting for the others; stand-ins play for them in {seconds:.0f} s."
        return f"Looking for players; bots sit down in {seconds:.0f} s."
    if table.phase == "waiting":
        agree = standing.must_agree(table)
        return "Type agree to accept the terms." if agree else "Waiting for the host to start."
    if standing.shuffling_line(table):
        return "Shuffling with every player, for up to 10 s…"
    return standing.rematch_line(table) or ("Waiting for the others." if table.awaiting else "")


def keys_line(state: ScreenState) -> Text:
    table = state.table
    if table.seat is not None and table.seats[table.seat]["stand_in"]:
        keys = "a bot plays for you until you move or type back"
    elif table.legal:
        keys = _move_keys(state) + (" · ? coach" if table.snapshot["coach"] else "")
        keys = f"claim · {keys}" if table.may_claim else keys
    elif table.phase == "waiting" and allows(table.snapshot, "quick") and table.seat is not None:
        keys = "wait off" if table.seat in table.snapshot.get("patient", ()) else "wait for people"
    elif table.phase == "waiting":
        keys = "seat north" + (" · bots basic · game coinche" if state.is_host else " · swap east")
    elif table.phase == "over":
        keys = "save FILE"
    else:
        keys = "seat" if table.seat is None else "say well played"
    if (view := table.view) and view.options.variant == "coinche" and view.phase == "playing":
        keys += " · auction"
    return Text(f" {keys} · help · quit", "dim", no_wrap=True)


def _move_keys(state: ScreenState) -> str:
    legal = state.table.legal
    if state.value:
        return f"↑↓ value, ←→ and Enter, or type p, {words.value_word(state.value)} h"
    if not are_bids(legal):
        return "←→ and Enter, or type 10h, qs…"
    typing = dict.fromkeys(word for move in legal for word in _ways_to_type(move))
    return f"←→ and Enter, or type {', '.join(typing)}"


def _ways_to_type(move: Move) -> tuple[str, ...]:
    if trump := trump_named(move):
        return ("t", "a suit") if trump in words.SYMBOLS else (trump.lower(),)
    return ("p",) if move == PASS else (words.move_text(move).plain,)
