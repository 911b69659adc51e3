"""Connecting to a hub, and entering the room that the plan asks for."""

import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from rich.console import Console
from rich.text import Text

from belote_hub.cli.game_words import game_length, game_line, game_name, house_rules
from belote_hub.cli.person_words import with_program
from belote_hub.cli.terminal.commands import Quit
from belote_hub.cli.terminal.plan import Plan
from belote_hub.cli.terminal.reading import read_input
from belote_hub.cli.terminal.signing_in import sign_in
from belote_hub.cli.terminal.words import Sanitized, told_apart
from belote_hub.client import Client, HubError
from belote_hub.client.table import options_of
from belote_hub.protocol.allowances import allows
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codes import parse_code
from belote_hub.protocol.errors import Code
from belote_hub.rules.options import LATEST_RULES
from belote_hub.rules.seats import SEAT_NAMES


@asynccontextmanager
async def connected(plan: Plan, console: Console) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        if plan.hub is None:
            url = await stack.enter_async_context(_own_hub(plan.pace))
            yield await stack.enter_async_context(Client(url, name=plan.name, rules=LATEST_RULES))
            return
        client = await sign_in(plan.hub, plan.name, console, plan.passphrase)
        stack.push_async_callback(client.close)
        yield client


@asynccontextmanager
async def _own_hub(pace: float) -> AsyncIterator[str]:
    """Run a private hub for playing alone, on a free port with a temporary store.

    Yields its URL.
    """
    from belote_hub.server.hub.config import Config
    from belote_hub.server.net.serving import serving
    from belote_hub.server.timings import Timings

    with tempfile.TemporaryDirectory(prefix="belote-") as folder:
        store = f"sqlite:///{Path(folder, 'hub.sqlite').as_posix()}"
        # Nobody else is kept waiting, so give the nonce time to arrive on a slow machine.
        timings = Timings(promise_wait=10, nonce_wait=20)
        config = Config(store=store, port=0, pace=pace, max_per_address=0, timings=timings)
        async with serving(config) as server:
            yield server.url


async def enter_room(client: Client, plan: Plan, console: Console) -> None:
    if plan.mode == "solo":
        await client.solo(plan.options, **plan.settings)
    elif plan.mode == "quick":
        await client.quick(plan.options)
    elif plan.mode == "daily":
        await client.daily()
    elif plan.mode == "watch":
        await client.watch(plan.room)
    elif plan.mode == "knock":
        await _ask_for_seat(client, plan, console)
    elif room := plan.room or (None if plan.mode else await _unfinished_room(client)):
        await _join(client, room, plan, console)
    else:
        await client.create(plan.options, **plan.settings)
        if plan.seat:
            await client.join(seat=plan.seat)


async def _show_game(listing: Frame, console: Console) -> None:
    """Say what a table plays, unless it is classic Belote, and let a person turn away."""
    options = options_of(listing)
    if listing.get("unranked") == "program":
        console.print("This table is unranked: a program has a seat.")
    if options.rules == 1 and not house_rules(options):
        return
    console.print(f"This table plays {game_line(options)}.")
    if options.rules > 1 and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        console.print("Sit down? [Y/n] ", end="")
        answer = await read_input()
        if not answer or answer.strip().lower()[:1] not in (b"", b"y", b"o"):
            raise Quit


async def _ask_for_seat(client: Client, plan: Plan, console: Console) -> None:
    listing = await client.peek(plan.room)
    await _show_game(listing, console)
    if allows(listing, "reserve"):
        when = "when this game is over" if listing["ranked"] else "as soon as one is free"
        console.print(f"Waiting for a seat, which the table gives {when}…", soft_wrap=True)
        await client.reserve(plan.room)
        return
    vacant = [facts["seat"] for facts in listing["seats"] if facts["bot"]]
    vacant += [facts["seat"] for facts in listing["seats"] if not facts["online"]]
    seat = plan.seat if plan.seat is not None else next(iter(vacant), None)
    if seat is None:
        raise HubError(Code.ROOM_FULL.value, "Every seat's player is present")
    console.print(f"Asking the host for {SEAT_NAMES[seat]}'s seat…")
    if listing.get("attended") is False:
        console.print("Nobody is at the table to answer just now. Ctrl-C gives up.")
    await client.knock(plan.room, seat)


async def _join(client: Client, room: str, plan: Plan, console: Console) -> None:
    if parse_code(room) in client.rooms and plan.seat is None:
        # Coming back is no yes to terms that changed meanwhile, which the player has yet to see.
        try:
            await client.join(room, returning=True)
        except HubError as error:
            if error.code != Code.NOT_SEATED:
                raise
        else:
            return
    if (listing := await client.peek(room))["free"]:
        await _show_game(listing, console)
    try:
        await client.join(room, plan.seat)
    except HubError as error:
        if error.code not in (Code.ROOM_FULL, Code.SEAT_TAKEN):
            raise
        advice = "--watch watches, and during a game --knock asks for a seat"
        raise HubError(error.code, f"{error} ({advice})") from None


async def _unfinished_room(client: Client) -> str | None:
    for room in client.rooms[:5]:
        try:
            if (await client.peek(room))["phase"] != "over":
                return room
        except HubError as error:
            if error.code not in (Code.UNKNOWN_ROOM, Code.ROOM_DAMAGED):
                raise
    return None


async def list_rooms(client: Client, console: Console) -> None:
    rooms = await client.list_rooms()
    for room in rooms:
        seats = room["seats"]
        apart = told_apart([seat["name"] for seat in seats])
        taken = (seat for seat in seats if seat["name"])
        names = ", ".join(with_program(apart[s["seat"]], s.get("program")) for s in taken)
        options = options_of(room)
        facts = f"  {room['phase']:<8} {game_name(options):<8} {game_length(options):<8}"
        facts += f" {room['free']} free  "
        if room.get("clock"):  # A hub of the first release does not say.
            facts += (
                f"{room['clock']:>3} s a turn  {'ranked' if room['ranked'] else 'unranked':<10}"
            )
        console.print(
            Sanitized(Text.assemble((room["room"], "bold"), facts, names)), soft_wrap=True
        )
        if rules := house_rules(options):
            console.print(f"        with house rules: {', '.join(rules)}", soft_wrap=True)
    if not rooms:
        console.print("No public room is open. --quick finds players; --create --public opens one.")
