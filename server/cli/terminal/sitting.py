"""One stay at a table: what has been said, what is being asked, and what the player does."""

import asyncio
import json
from collections import deque
from pathlib import Path

from rich.text import Text

from belote_hub.rules import Malformed
from belote_hub.rules.cards import Move
from belote_hub.server.cli.terminal import words
from belote_hub.server.cli.terminal.typing_in import meant_moves, parse_levels, parse_seat
from belote_hub.server.client import Client, Disconnected, HubError, Table

HELP = """\
cards     10h, qs, ace of clubs; or only a rank or a suit, if one card fits
bids      p passes, t takes; in round two name the suit: h, spades
any time  ? asks the coach · score · say thanks · save FILE · leave · quit
waiting   seat north · start · bots basic · target 500 · remove east
friends   pause · resume · standin east · wait east · admit · refuse
host      spectators on, spectators off · start (also after a game)"""


class Quit(Exception):
    """The player has finished."""


class Sitting:
    def __init__(self, client: Client, save: Path | None = None) -> None:
        self.client = client
        self.table: Table = client.table
        self.talk: deque[tuple[str, Text]] = deque(maxlen=200)
        """Lines, each with the kind of event that it tells."""
        self.notice: Text | None = None
        """The answer to the last thing typed."""
        self.has_left = False
        self.helping = False
        self.stale = asyncio.Event()
        """Set when the screen needs drawing."""
        self._chosen: tuple[int | None, Move] | None = None
        self._save = save
        self._concluded: str | None = None
        self._warned = False

    @property
    def is_host(self) -> bool:
        return bool(self.table.snapshot["host"] == self.client.player)

    @property
    def choices(self) -> list[Move]:
        """The legal moves, in the order in which they are shown."""
        legal = self.table.legal
        return (
            list(legal)
            if "pass" in legal
            else [c for c in words.sorted_hand(self.table) if c in legal]
        )

    @property
    def chosen(self) -> Move | None:
        """What Enter would play. Never a guess, so that one Enter too many costs nothing."""
        legal = self.table.legal
        if self._chosen and self._chosen[0] == self.table.turn and self._chosen[1] in legal:
            return self._chosen[1]
        return legal[0] if len(legal) == 1 else None

    def step(self, direction: int) -> None:
        if choices := self.choices:
            place = choices.index(self.chosen) + direction if self.chosen else min(direction, 0)
            self._chosen = self.table.turn, choices[place % len(choices)]

    def question(self) -> str | None:
        """What the table is waiting to hear from this player."""
        table = self.table
        if table.legal:
            return "Take or pass?" if "pass" in table.legal else "Your turn."
        if table.phase == "playing":
            return "Enter for the next deal." if table.seat in table.awaiting else None
        if table.phase == "waiting":
            return "Enter starts the game; bots fill the empty seats." if self.is_host else None
        if self._concluded != table.game or table.seat in table.snapshot["rematch"]:
            return None
        return "Type quit to go." if table.seat is None else "Type rematch, or quit."

    async def follow(self) -> None:
        """Tell the table's events until the hub puts the player out."""
        async for event in self.client.events():
            kind = event["event"]
            if kind == "left":
                raise HubError(event["reason"], _why_left(event["reason"]))
            if kind == "deal" or (kind in ("bid", "card") and event["seat"] == self.table.seat):
                self.notice = None
            if line := words.narrate(self.table, event):
                self.talk.append((kind, line))
            elif kind == "snapshot":
                self.talk.append((kind, Text()))
            self.stale.set()
            if kind in ("game_over", "snapshot") and self.table.phase == "over":
                await self._conclude()

    async def _conclude(self) -> None:
        game = self.table.game
        if game == self._concluded:
            return
        found = await self.client.verify()
        title, style = {
            "verified": ("Deals verified", "green"),
            "unproven": ("Deals not verified", "yellow"),
            "failed": ("The deals FAILED the check", "bold red"),
        }[found.status]
        self.talk.append(("verification", Text(f"{title}: {found.reason}.", style)))
        if self._save:
            await self.do(f"save {self._save}")
        self._concluded = game
        self.stale.set()

    async def do(self, line: str) -> None:
        """Act on a typed line. What cannot be done becomes a notice that says why."""
        self.notice = None
        try:
            await self._obey(line.strip())
        except Disconnected:
            raise
        except (HubError, Malformed) as error:
            self._refuse(str(error))
        self.stale.set()

    def _refuse(self, why: str) -> None:
        self.notice = Text(f"{why[:1].upper()}{why[1:].rstrip('.')}.", "yellow")

    async def _obey(self, line: str) -> None:
        client, table = self.client, self.table
        command, _, rest = line.removeprefix("/").partition(" ")
        match command.lower(), rest.strip():
            case "", _:
                await self._enter()
            case "quit" | "exit" | ":q", _:
                raise Quit
            case "q", "" if not table.legal:
                self._refuse("type quit to go")
            case "leave", _:
                await client.leave()
                self.has_left = True
                raise Quit
            case "help", _:
                self.helping = True
            case "?" | "hint" | "teach", _:
                await self._hint()
            case "score", _:
                self.notice = Text(f"{words.pair_text(table, list(table.totals))}.")
            case "ready", _:
                await client.ready()
            case "rematch" | "again" | "r" | "y" | "yes", "" if table.phase == "over":
                await client.rematch()
            case "start", _:
                await client.start()
            case "seat" | "sit", seat:
                await client.join(seat=parse_seat(seat) if seat else None)
            case "back", _:
                await client.join()
            case "bots", levels:
                await client.configure(bots=parse_levels(levels))
            case "target", points if points.isdecimal() and len(points) < 9:
                await client.configure({"target": int(points)})
            case "spectators", "on" | "off" as state:
                await client.configure(spectators=state == "on")
            case "pause" | "resume" as word, _:
                await client.pause(word == "pause")
            case "standin" | "stand-in" | "wait" as word, seat:
                await client.stand_in(parse_seat(seat), on=word != "wait")
            case "remove", seat:
                if (player := table.seats[parse_seat(seat)]["player"]) is None:
                    raise Malformed("no person sits there")
                await client.remove(player)
            case "admit" | "refuse" as word, _:
                if not table.snapshot["knocks"]:
                    raise Malformed("nobody is asking for a seat")
                await client.admit(table.snapshot["knocks"][0]["player"], word == "admit")
            case "say", phrase:
                await client.react(_phrase(phrase))
            case "save", name:
                await self._write(Path(name.strip("\"'") or f"belote-{table.game}.json"))
            case _:
                await self._move(line)

    async def _enter(self) -> None:
        table = self.table
        if self.chosen:
            await self.client.move(self.chosen)
        elif table.legal:
            self._refuse("choose a move first")
        elif table.seat in table.awaiting:
            await self.client.ready()
        elif table.phase == "waiting" and self.is_host:
            await self.client.start()

    async def _move(self, line: str) -> None:
        moves = meant_moves(line, self.table.legal)
        if len(moves) == 1:
            await self.client.move(moves[0])
        elif moves:
            self.notice = Text.assemble(
                "Which: ", Text(", ").join(map(words.move_text, moves)), "?"
            )
        else:
            self._refuse(f'"{line[:30]}" is no move that you have, and no command: try help')

    async def _hint(self) -> None:
        if not self.table.legal:
            raise Malformed("the coach helps on your turn")
        if self.table.snapshot["ranked"] and self.table.snapshot["coach"] and not self._warned:
            self._warned = True
            raise Malformed("a hint makes this game unranked: ask again if you want one")
        hint = await self.client.hint()
        if hint["turn"] == self.table.turn:
            self.notice = words.hint_text(hint)
            self._chosen = hint["turn"], hint["move"]

    async def _write(self, path: Path) -> None:
        record = await self.client.record()
        try:
            saved = await asyncio.to_thread(_write_new, path, json.dumps(record, indent=1) + "\n")
        except (OSError, ValueError, RuntimeError) as error:
            raise Malformed(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None
        self.talk.append(("saved", Text(f"The record is saved as {saved}.")))


def _write_new(path: Path, text: str) -> Path:
    """Never over another file: a rematch's record goes beside the first."""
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


def _phrase(text: str) -> str:
    phrase = "_".join(text.lower().strip("!.").split())
    if phrase not in words.PHRASES:
        raise Malformed(f"you can say: {', '.join(words.PHRASES).replace('_', ' ')}")
    return phrase


def _why_left(reason: str) -> str:
    return {
        "removed": "the host removed you from the room",
        "unseated": "your seat was freed or given to somebody else",
        "closed": "the host closed the room to spectators",
    }.get(reason, f"you are no longer in the room ({reason})")
