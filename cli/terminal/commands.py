"""What each typed line does."""

import asyncio
from pathlib import Path

from rich.text import Text

from belote_hub.cli.game_flags import chosen_options, with_house_rules
from belote_hub.cli.game_words import game_line
from belote_hub.cli.terminal import auction, chat, standing, words
from belote_hub.cli.terminal.parsing import meant_moves, parse_levels, parse_seat
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.client import Disconnected, HubError, Table
from belote_hub.protocol.allowances import allows
from belote_hub.protocol.names import clean_name
from belote_hub.rules import Malformed
from belote_hub.rules.seats import Seat

_COACH_WAIT = 120.0
"""The seconds to wait for a hint: enough for a slow machine to compile the expert."""

HELP = """\
moves  10h · p, t, hearts · 80 h, coinche · claim
table  ? hint · why qs · undo · auto on · concede
       auction · rules · score · rematch · save FILE
people say TEXT · mute/block/report east · name Al
seats  agree · watch · leave · pause · resume
       seat/swap/standin/wait/free/remove east
host   start · game contree · rule deals=8 · draw
       bots basic · target 500 · swap east west
       unban · admit · spectators off · signals none"""


class Quit(Exception):
    """The player has finished."""


async def run_command(state: ScreenState, line: str) -> None:
    """Act on a typed line. What cannot be done becomes a notice that says why."""
    state.notice = None
    try:
        await _dispatch(state, line.strip())
    except Disconnected:
        raise
    except (HubError, Malformed) as error:
        state.refuse(str(error))
    state.needs_redraw.set()


async def _dispatch(state: ScreenState, line: str) -> None:
    client, table = state.client, state.table
    command, _, rest = line.removeprefix("/").partition(" ")
    if command.lower() not in ("concede", "resign"):
        state.warned_of.discard("concede")
    match command.lower(), rest.strip():
        case "", _:
            await _enter(state)
        case "quit" | "exit" | ":q", _:
            raise Quit
        case "q", "" if not table.legal:
            state.refuse("type quit to go")
        case "leave", _:
            await client.leave()
            state.has_left = True
            raise Quit
        case "help", _:
            state.showing = "help"
        case "auction" | "bids", _:
            state.showing = "auction"
        case "rules" | "rule" | "game", "":
            state.notice = Text(f"{game_line(table.options)}.")
        case "game", name:
            await client.configure(chosen_options(name, None))
        case "rule" | "rules", rules:
            await client.configure(with_house_rules(table.options, [rules]))
        case "?" | "hint" | "teach", _:
            await _hint(state)
        case "why", card:
            await _hint(state, card.lower().removeprefix("not").strip(" ?"))
        case "claim", _:
            await client.claim()
        case "undo" | "u", "":
            await _undo(state)
        case "concede" | "resign", _:
            await _concede(state)
        case "continue", _:
            await client.concede(on=False)
        case "auto", "on" | "off" | "" as word:
            state.forced.on = word != "off"
            state.notice = Text(
                f"Forced cards are {'' if state.forced.on else 'not '}played for you."
            )
            state.forced.on_turn(table)
        case "signals", "":
            state.notice = Text(standing.signals_line(table))
        case "signals", kind:
            await client.configure(signals=kind.lower())
        case "score", _:
            state.notice = Text(f"{words.pair_text(table, list(table.totals))}.")
        case "ready", _:
            await client.ready()
        case "rematch" | "again" | "r" | "y" | "yes", "" if table.phase == "over":
            await client.rematch(state.shown_terms)
        case "agree" | "accept", _:
            await client.agree(state.shown_terms)
            state.notice = Text("You have agreed to these terms.")
        case "start", _:
            await client.start()
        case "seat" | "sit", seat:
            await client.join(seat=parse_seat(seat) if seat else None)
        case "watch", "":
            await client.watch()
        case "swap", seats:
            await _swap(state, seats.split())
        case "name", name if name:
            state.notice = Text(f"Your name is now {await client.rename(name)}.")
        case "draw", _:
            await client.draw()
        case "back", _:
            await client.join()
        case "bots", levels:
            await client.configure(bots=parse_levels(levels))
        case "target", points if points.isdecimal() and len(points) < 9:
            await client.configure({"target": int(points), "deals": 0})
        case "spectators", "on" | "off" as word:
            await client.configure(spectators=word == "on")
        case "pause" | "resume" as word, _:
            await client.pause(word == "pause")
        case "wait", "" | "for people" | "off" as word if table.phase == "waiting":
            await client.wait_longer(on=word != "off")
        case "standin" | "stand-in" | "wait" as word, seat:
            await client.stand_in(parse_seat(seat), on=word != "wait")
        case "free", seat:
            await client.unseat(_player_at(table, parse_seat(seat)))
        case "remove", seat:
            await client.remove(_player_at(table, parse_seat(seat)))
            if "terms" in table.snapshot:  # A hub of the first release cannot lift a ban.
                state.notice = Text("They are kept out until you type unban.")
        case "unban", name:
            await _unban(state, name)
        case "refuse", _ if (asker := standing.asking_to_swap(table)) is not None:
            await client.answer_swap(_player_at(table, asker), accept=False)
        case "admit" | "refuse" as word, _:
            if not table.snapshot["knocks"]:
                raise Malformed("nobody is asking for a seat")
            await client.admit(table.snapshot["knocks"][0]["player"], word == "admit")
        case "say", text:
            await state.chat.say(text)
        case word, whom if word in chat.COMMANDS:
            state.notice = await state.chat.act_on(word, whom)
        case "save", name:
            await state.save(Path(name.strip("\"'") or f"belote-{table.game}.json"))
        case _:
            await _move(state, line)


def _player_at(table: Table, seat: Seat) -> str:
    if (player := table.seats[seat]["player"]) is None:
        raise Malformed("no person sits there")
    return player


async def _swap(state: ScreenState, typed: list[str]) -> None:
    """Accept a request to change seats, make one, or as host exchange two seats."""
    client, table = state.client, state.table
    seats, asker = [parse_seat(word) for word in typed], standing.asking_to_swap(table)
    if asker is not None and seats in ([], [asker]):
        await client.answer_swap(_player_at(table, asker))
    elif len(seats) == 2:
        seat, other = seats if table.seats[seats[0]]["player"] else seats[::-1]
        await client.place(_player_at(table, seat), other)
    elif len(seats) != 1:
        raise Malformed("name a seat, as in: swap east")
    elif player := table.seats[seats[0]]["player"]:
        await client.swap(player)
        state.notice = Text(f"You have asked {words.name_of(table, seats[0])} to change seats.")
    else:
        await client.join(seat=seats[0])


async def _unban(state: ScreenState, name: str) -> None:
    """Let in the last person who was removed, or the last of that name."""
    banned = await state.client.bans()
    meant = [each for each in banned if name.casefold() in ("", each["name"].casefold())]
    if not meant:
        raise Malformed("nobody of that name is kept out" if name else "nobody is kept out")
    await state.client.unban(meant[-1]["player"])
    state.notice = Text(f"{clean_name(meant[-1]['name']) or 'They'} may come back.")


async def _enter(state: ScreenState) -> None:
    table = state.table
    if state.chosen:
        await state.client.move(state.chosen)
    elif table.legal:
        state.refuse("choose a move first")
    elif table.seat in table.awaiting:
        await state.client.ready()
    elif table.phase == "waiting" and state.is_host:
        await state.client.start()


async def _move(state: ScreenState, line: str) -> None:
    moves = meant_moves(line, state.table.legal)
    if len(moves) == 1:
        await state.client.move(moves[0])
    elif moves:
        state.notice = Text.assemble("Which: ", Text(", ").join(map(words.move_text, moves)), "?")
    elif values := auction.values_in(state.table.legal):
        example = f"{words.value_word(values[0])} h"
        state.refuse(f'"{line[:30]}" is no bid that you have: type one like {example}, p or help')
    else:
        state.refuse(f'"{line[:30]}" is no move that you have, and no command: try help')


def _warn_once(state: ScreenState, what: str, warning: str, *, always: bool = False) -> None:
    if (always or state.ranked) and what not in state.warned_of:
        state.warned_of.add(what)
        raise Malformed(warning)


async def _undo(state: ScreenState) -> None:
    if state.table.snapshot["solo"] and allows(state.table.snapshot, "undo"):
        _warn_once(state, "undo", "an undo makes this game unranked: ask again if you want one")
    await state.client.undo()


async def _concede(state: ScreenState) -> None:
    if allows(state.table.snapshot, "concede"):
        warning = "conceding loses this game: type concede again if you mean to"
        _warn_once(state, "concede", warning, always=True)
    state.warned_of.discard("concede")
    await state.client.concede()


async def _hint(state: ScreenState, instead: str = "") -> None:
    """The coach's move, and why; or why not the card that was typed `instead`."""
    if not state.table.legal:
        raise Malformed("the coach helps on your turn")
    meant = meant_moves(instead, state.table.legal) if instead else []
    if instead and (
        len(meant) != 1 or meant[0] not in set(state.table.legal) & set(state.table.hand)
    ):
        raise Malformed("name one card that you may play, as in: why qs")
    if state.table.snapshot["coach"]:
        _warn_once(state, "hint", "a hint makes this game unranked: ask again if you want one")
    state.notice = Text("Asking the coach…", "dim")
    state.needs_redraw.set()
    try:
        async with asyncio.timeout(_COACH_WAIT):
            hint = await state.client.hint()
    except TimeoutError:
        raise Malformed("the coach did not answer") from None
    state.notice = None
    if hint["turn"] == state.table.turn:
        state.notice = words.hint_text(hint, *meant)
        state.choose(hint["move"])
