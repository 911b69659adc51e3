"""What the terminal shows besides the table: messages, the question, and the chosen move."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Literal, cast

from rich.text import Text

from belote_hub.cli.game_words import game_line, house_rules
from belote_hub.cli.terminal import auction, narration, scores, standing, words
from belote_hub.cli.terminal.chat import TableChat
from belote_hub.cli.terminal.forced import ForcedCards
from belote_hub.cli.terminal.parsing import are_bids
from belote_hub.client import Client, HubError, Table
from belote_hub.client.table import SeatDict
from belote_hub.protocol.allowances import allows
from belote_hub.protocol.base import Frame
from belote_hub.rules.cards import Move
from belote_hub.rules.notation import PASS, bid, trump_named, value_named
from belote_hub.rules.seats import SEAT_NAMES

_COMPILING = "The experts are being compiled, once after an install: {}% done."


class ScreenState:
    def __init__(
        self, client: Client, save: Path | None = None, *, on_shared_hub: bool = True
    ) -> None:
        self.client = client
        self.on_shared_hub = on_shared_hub
        """False at a hub of the player's own, where a room's code and ranking mean nothing."""
        self.thinking: int | None = None
        """The turn over which a bot is taking long."""
        self.table: Table = client.table
        self.messages: deque[tuple[str, Text]] = deque(maxlen=200)
        """Lines of text, each with the kind of event that it describes."""
        self.notice: Text | None = None
        """The answer to the last thing typed."""
        self.has_left = False
        self.showing: Literal["help", "auction"] | None = None
        """What covers the table until the next key."""
        self.needs_redraw = asyncio.Event()
        """Set when the screen needs drawing."""
        self._chosen: tuple[int | None, Move] | None = None
        self._value: tuple[int | None, int] | None = None
        self._save = save
        self._seats = list(self.table.seats)
        self._reported_game: str | None = None
        self.warned_of: set[str] = set()
        self.forced = ForcedCards(client)
        self.chat = TableChat(client)
        self.shown_terms: int | None = self.table.snapshot.get("terms")
        """The terms that the player was last told, which are those that a yes is for."""
        self._told: dict[str, str | None] = {}
        self._seat = self.table.seat
        self._compiled: int | None = None
        if len(house_rules(self.table.options)) > 1:
            # The heading may have room only to count them.
            self.messages.append(("rules", Text(f"{game_line(self.table.options)}.", "cyan")))

    @property
    def is_host(self) -> bool:
        return bool(self.table.snapshot["host"] == self.client.player)

    @property
    def ranked(self) -> bool:
        return self.on_shared_hub and bool(self.table.snapshot["ranked"])

    @property
    def heading(self) -> str:
        return self.heading_text(brief=False)

    def heading_text(self, *, brief: bool) -> str:
        room = f"room {self.table.room} · " if self.on_shared_hub else ""
        ranking = standing.ranking_word(self.table) if self.on_shared_hub else ""
        return room + " · ".join(filter(None, [words.rules_line(self.table, brief=brief), ranking]))

    @property
    def choices(self) -> list[Move]:
        """The legal moves in the order in which they are shown, with bids of only one value."""
        legal, value = self.table.legal, self.value
        if are_bids(legal):
            return [move for move in legal if value_named(move) in (0, value)]
        return [card for card in words.sorted_hand(self.table) if card in legal]

    @property
    def value(self) -> int:
        """The value of the bids on offer: the lowest, until another is chosen. 0 if none."""
        values = auction.values_in(self.table.legal)
        if self._value and self._value[0] == self.table.turn and self._value[1] in values:
            return self._value[1]
        return values[0] if values else 0

    @property
    def chosen(self) -> Move | None:
        """What Enter would play. Only a move that was chosen, or the only legal one."""
        legal = self.table.legal
        if self._chosen and self._chosen[0] == self.table.turn and self._chosen[1] in legal:
            return self._chosen[1]
        return legal[0] if len(legal) == 1 else None

    def step(self, direction: int) -> None:
        if choices := self.choices:
            place = choices.index(self.chosen) + direction if self.chosen else min(direction, 0)
            self.choose(choices[place % len(choices)])

    def step_value(self, direction: int) -> None:
        """Offer the next higher or lower bids. A chosen bid keeps its trump."""
        values, trump = auction.values_in(self.table.legal), trump_named(self.chosen or PASS)
        value = values[min(max(values.index(self.value) + direction, 0), len(values) - 1)]
        self._value = self.table.turn, value
        # Somebody who reaches for a value does not want Enter to pass or double.
        self._chosen = (self.table.turn, bid(value, trump)) if trump else None

    def choose(self, move: Move) -> None:
        self._chosen = self.table.turn, move
        if value := value_named(move):
            self._value = self.table.turn, value

    @property
    def _pass_is_forced(self) -> bool:
        return self.table.legal == (PASS,)

    async def _say_forced_pass(self) -> None:
        seat = self.table.seat
        # A move would take the seat back from its stand-in.
        if self._pass_is_forced and seat is not None and not self.table.seats[seat]["stand_in"]:
            self.messages.append(
                ("forced", Text("You can only pass, so it is said for you.", "dim"))
            )
            with suppress(HubError):  # The clock was quicker, or the next event says what is wrong.
                await self.client.move(PASS)

    def question(self) -> str | None:
        """What the table is waiting to hear from this player."""
        table = self.table
        if self._pass_is_forced:
            return None
        if table.may_claim:
            return "Your turn. The rest are yours: you may type claim."
        if table.legal:
            return auction.question(table.legal) if are_bids(table.legal) else "Your turn."
        if table.phase == "playing":
            return "Enter for the next deal." if table.seat in table.awaiting else None
        if table.phase == "waiting":
            return "Enter starts the game; bots fill the empty seats." if self.is_host else None
        if self._reported_game != table.game or table.seat in table.snapshot["rematch"]:
            return None
        once = table.seat is None or not allows(table.snapshot, "rematch")
        return "Type quit to go." if once else "Type rematch, or quit."

    async def follow_events(self) -> None:
        """Turn the table's events into messages, until the hub puts the player out."""
        try:
            await self._follow_events()
        finally:
            self.forced.cancel()

    async def _follow_events(self) -> None:
        said_before = await self.chat.follow() if self.on_shared_hub else []
        async for event in self.client.events():
            kind = event["event"]
            if kind == "left":
                raise HubError(event["reason"], _why_left(event["reason"]))
            if kind == "deal" or (kind in ("bid", "card") and event["seat"] == self.table.seat):
                self.notice = None
            if kind == "card" and event["seat"] == self.table.seat:
                self.forced.on_own_card(by_bot="auto" in event)
            if kind == "snapshot":
                self._seats = list(self.table.seats)
                self.messages.append((kind, Text()))
                # Somebody may have knocked while this player was away.
                knocks = {"event": "room", "knocks": self.table.snapshot["knocks"]}
                if line := narration.narrate(self.table, knocks):
                    self.messages.append(("room", line))
                self._tell_chat(said_before)
                said_before = []
            elif kind in ("chat", "line"):
                self._tell_chat(self.chat.unseen(event.get("lines", [event])))
            elif kind == "thinking":
                self._tell_of_compiling(event.get("compiling"))
                self.thinking = self.table.turn
            elif kind == "seat":
                self._tell_seat(cast(SeatDict, event))
            elif line := narration.narrate(self.table, event):
                self.messages.append((kind, line))
            if kind == "score" and (sums := scores.sums_text(self.table, event)):
                self.messages.append(("sums", sums))
            self.needs_redraw.set()
            if kind == "snapshot" or (kind == "turn" and event["number"] == self.table.turn):
                self.forced.on_turn(self.table)
                await self._say_forced_pass()
            if kind in ("game_over", "snapshot") and self.table.phase == "over":
                await self._report_end()
            if kind in ("game_over", "snapshot", "room", "seat"):
                self._tell_standing()

    def _tell_chat(self, lines: list[Text]) -> None:
        self.messages.extend(("chat", line) for line in lines)

    def _tell_of_compiling(self, percent: int | None) -> None:
        if percent is not None and percent != self._compiled:
            self._compiled = percent
            self.messages.append(("thinking", Text(_COMPILING.format(percent), "dim")))

    def _tell_standing(self) -> None:
        """Say what has changed in the terms, in whether the game counts, and in who is awaited."""
        table = self.table
        if table.phase == "playing":
            self._reported_game = None  # A store that goes back can bring a game back too.
        elif table.phase == "over" and self._reported_game != table.game:
            return
        if table.seat != self._seat:
            self._seat = table.seat
            place = "watch" if table.seat is None else f"sit {SEAT_NAMES[table.seat]}"
            self.messages.append(("seat", Text(f"You now {place}.")))
        if (terms := table.snapshot.get("terms")) != self.shown_terms:
            self.shown_terms = terms
            self.messages.append(("terms", Text(standing.terms_line(table), "yellow")))
        lines = {
            "ranking": standing.ranking_line(table) if self.on_shared_hub else None,
            "shuffling": standing.shuffling_line(table) if self.on_shared_hub else None,
            "rematch": standing.rematch_line(table),
            "swap": standing.swap_line(table),
            "conceding": standing.conceding_line(table),
        }
        for kind, line in lines.items():
            if line and line != self._told.get(kind):
                self.messages.append((kind, Text(line, "cyan")))
        self._told = lines
        self.needs_redraw.set()

    def _tell_seat(self, now: SeatDict) -> None:
        before = self._seats[now["seat"]]
        if now["player"] != before["player"]:
            # A newcomer shows as offline for a moment, which is not worth a message.
            now = {**now, "online": now["player"] is not None}
        self._seats[now["seat"]] = now
        if news := narration.seat_news(before, now, self._seats):
            self.messages.append(("seat", Text(news, "dim")))

    async def _report_end(self) -> None:
        game = self.table.game
        if game == self._reported_game:
            return
        self.messages.append(("played_by", standing.played_by_line(self.table)))
        found = await self.client.verify()
        self.messages.append(("verification", standing.verification_line(self.table, found)))
        if (day := self.table.snapshot["day"]) and self.ranked:
            self.messages.append(("daily", Text(_daily_result(await self.client.day(day)), "bold")))
        if self._save:
            await self.save(self._save)
        self._reported_game, self.warned_of, self._told = game, set(), {}
        self.needs_redraw.set()

    def refuse(self, why: str) -> None:
        self.notice = Text(f"{why[:1].upper()}{why[1:].rstrip('.')}.", "yellow")

    async def save(self, path: Path) -> None:
        try:
            text = json.dumps(await self.client.record(), indent=1) + "\n"
            saved = await asyncio.to_thread(_write_new, path, text)
        except (HubError, OSError, ValueError, RuntimeError) as error:
            self.refuse(f"cannot save {path}: {getattr(error, 'strerror', error)}")
        else:
            self.messages.append(("saved", Text(f"The record is saved as {saved}.")))


def _daily_result(day: Frame) -> str:
    if day["rank"] is None:
        return "The day had closed, so this game is not ranked."
    place = f"rank {day['rank']:,} of {day['players']:,}"
    expert = f" The expert's margin was {day['expert']['margin']:+}." if day["expert"] else ""
    return f"The Daily: margin {day['margin']:+}, {place}, streak {day['streak']:,}.{expert}"


def _write_new(path: Path, text: str) -> Path:
    """Write to `path`, or to a numbered name beside it if that file exists."""
    path = candidate = path.expanduser()
    number = 1
    while True:
        try:
            with candidate.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            number += 1
            candidate = path.with_stem(f"{path.stem}-{number}")
        else:
            return candidate


def _why_left(reason: str) -> str:
    return {
        "removed": "the host removed you from the room",
        "unseated": "your seat was freed or given to somebody else",
        "shut": "the hub's operator closed the room",
        "closed": "the host closed the room to spectators",
    }.get(reason, f"you are no longer in the room ({reason})")
