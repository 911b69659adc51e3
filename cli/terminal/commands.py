"""What each typed line does."""

import asyncio
from pathlib import Path

from rich.text import Text

from belote_hub.cli.terminal import words
from belote_hub.cli.terminal.sitting import Sitting
from belote_hub.cli.terminal.typing_in import meant_moves, parse_levels, parse_seat
from belote_hub.client import Disconnected, HubError
from belote_hub.rules import Malformed

_COACH_WAIT = 120.0
"""Seconds. Long enough for a slow machine to compile the expert."""

HELP = """\
cards    10h, qs, ace of clubs, or only a rank
bids     p passes, t takes, hearts takes hearts
coach    ?
table    say thanks · score · leave · quit
waiting  seat north · bots basic · target 500
friends  pause · resume · standin east · wait east
host     start · remove east · spectators off
         admit or refuse somebody who knocks
after    rematch · save FILE"""


class Quit(Exception):
    """The player has finished."""


async def obey(sitting: Sitting, line: str) -> None:
    """Act on a typed line. What cannot be done becomes a notice that says why."""
    sitting.notice = None
    try:
        await _dispatch(sitting, line.strip())
    except Disconnected:
        raise
    except (HubError, Malformed) as error:
        sitting.refuse(str(error))
    sitting.stale.set()


async def _dispatch(sitting: Sitting, line: str) -> None:
    client, table = sitting.client, sitting.table
    command, _, rest = line.removeprefix("/").partition(" ")
    match command.lower(), rest.strip():
        case "", _:
            await _enter(sitting)
        case "quit" | "exit" | ":q", _:
            raise Quit
        case "q", "" if not table.legal:
            sitting.refuse("type quit to go")
        case "leave", _:
            await client.leave()
            sitting.has_left = True
            raise Quit
        case "help", _:
            sitting.helping = True
        case "?" | "hint" | "teach", _:
            await _hint(sitting)
        case "score", _:
            sitting.notice = Text(f"{words.pair_text(table, list(table.totals))}.")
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
            await sitting.save(Path(name.strip("\"'") or f"belote-{table.game}.json"))
        case _:
            await _move(sitting, line)


async def _enter(sitting: Sitting) -> None:
    table = sitting.table
    if sitting.chosen:
        await sitting.client.move(sitting.chosen)
    elif table.legal:
        sitting.refuse("choose a move first")
    elif table.seat in table.awaiting:
        await sitting.client.ready()
    elif table.phase == "waiting" and sitting.is_host:
        await sitting.client.start()


async def _move(sitting: Sitting, line: str) -> None:
    moves = meant_moves(line, sitting.table.legal)
    if len(moves) == 1:
        await sitting.client.move(moves[0])
    elif moves:
        sitting.notice = Text.assemble("Which: ", Text(", ").join(map(words.move_text, moves)), "?")
    else:
        sitting.refuse(f'"{line[:30]}" is no move that you have, and no command: try help')


async def _hint(sitting: Sitting) -> None:
    if not sitting.table.legal:
        raise Malformed("the coach helps on your turn")
    if sitting.ranked and sitting.table.snapshot["coach"] and not sitting.warned:
        sitting.warned = True
        raise Malformed("a hint makes this game unranked: ask again if you want one")
    sitting.notice = Text("Asking the coach…", "dim")
    sitting.stale.set()
    try:
        async with asyncio.timeout(_COACH_WAIT):
            hint = await sitting.client.hint()
    except TimeoutError:
        raise Malformed("the coach did not answer") from None
    sitting.notice = None
    if hint["turn"] == sitting.table.turn:
        sitting.notice = words.hint_text(hint)
        sitting.choose(hint["move"])


def _phrase(text: str) -> str:
    phrase = "_".join(text.lower().strip("!.").split())
    if phrase not in words.PHRASES:
        raise Malformed(f"you can say: {', '.join(words.PHRASES).replace('_', ' ')}")
    return phrase
