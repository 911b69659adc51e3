"""The table as lines of text: for pipes, screen readers and terminals that cannot do more."""

import asyncio
import os
import sys

from rich.console import Console
from rich.text import Text

from belote_hub.cli.game_words import game_name
from belote_hub.cli.terminal import auction, words
from belote_hub.cli.terminal.commands import HELP, Quit, run_command
from belote_hub.cli.terminal.reading import MAX_LINE, read_input
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.rules.history import face_up
from belote_hub.rules.seats import SEAT_NAMES, SEATS


class LineByLine:
    def __init__(self, state: ScreenState, console: Console) -> None:
        self._state, self._console = state, console
        self._asked = asyncio.Event()
        self._question: object = None
        self._unread = b""

    async def show(self) -> None:
        try:
            while True:
                await self._state.needs_redraw.wait()
                self._state.needs_redraw.clear()
                self._tell()
                self._ask()
        finally:
            self._tell()

    async def listen(self) -> None:
        while True:
            # A script's lines wait for their questions. A person may type at any time.
            if not os.isatty(0):
                await self._asked.wait()
            line = await self._read_line()
            await run_command(self._state, line)
            self._asked.clear()

    def _print(self, *parts: str | Text) -> None:
        self._console.print(words.Sanitized(Text.assemble(*parts)), soft_wrap=True)

    def _tell(self) -> None:
        state = self._state
        while state.messages:
            kind, line = state.messages.popleft()
            if kind == "snapshot":
                self._describe()
            elif kind != "rules":  # They are in the description.
                self._print("\n" if kind == "deal" else "", line)
        if state.showing:
            self._print(HELP if state.showing == "help" else auction.whole_auction(state.table))
        if state.notice:
            self._print(state.notice)
        state.showing, state.notice = None, None

    def _describe(self) -> None:
        table = self._state.table
        self._print(Text(f"{game_name(table.options)}: {self._state.heading}", "bold"))
        for seat in SEATS:
            name = "free" if table.seats[seat]["name"] is None else words.name_of(table, seat)
            notes = ", ".join([name, *words.seat_notes(table, seat)])
            self._print(f"  {SEAT_NAMES[seat]}: ", notes)
        if table.phase == "waiting":
            self._print(f"Invite: {self._state.client.invite}")
        elif table.sheet:
            self._print(f"Totals: {words.pair_text(table, list(table.totals))}.")

    def _ask(self) -> None:
        state, table = self._state, self._state.table
        question = state.question()
        asking = question, table.turn, table.game, len(table.sheet)
        if question is None:
            self._asked.clear()
            self._question = None
            return
        self._asked.set()
        if asking == self._question:
            return
        self._question = asking
        if not table.legal or (view := table.view) is None:
            self._print(Text(question, "bold cyan"))
            return
        standing = auction.standing_bid(table, view)
        if view.trump is None:
            seen = [Text.assemble("Turned: ", words.card_text(card)) for card in face_up(view)]
            seen += [Text.assemble("Highest: ", standing)] if standing else []
        else:
            trick = words.cards_text(view.trick) if view.trick else "you lead"
            played = Text.assemble("Trump: ", words.trump_text(view.trump))
            if standing and view.options.variant == "coinche":
                played = Text.assemble("Contract: ", standing)
            seen = [Text.assemble(played, ". Trick: ", trick)]
        hand = Text.assemble("Your hand: ", words.cards_text(words.sorted_hand(table)))
        self._print(Text(". ").join([*seen, hand]))
        deadline = table.snapshot["turn"]["deadline"]
        clock = f" ({state.client.seconds_until(deadline):.0f} s)" if deadline else ""
        moves = auction.legal_text(table.legal if view.trump is None else state.choices)
        self._print(Text(question, "bold cyan"), clock, " Moves: ", moves)

    async def _read_line(self) -> str:
        while b"\n" not in self._unread:
            data = await read_input() if sys.stdin else b""
            if not data and not self._unread:
                raise Quit
            self._unread += data or b"\n"
            if len(self._unread) > 2 * MAX_LINE:
                raise ValueError(f"a line of input is longer than {MAX_LINE} bytes")
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode("utf-8-sig", "replace")
