"""`belote play`: the table in a terminal."""

import io
import sys
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from belote_hub.bots import LEVELS
from belote_hub.bots.faults import BotFault
from belote_hub.cli.failure import fail, fail_with_fault
from belote_hub.cli.game_flags import PANEL, GameFlag, RuleFlag, chosen_options
from belote_hub.cli.terminal.parsing import parse_bots, parse_levels, parse_seat
from belote_hub.cli.terminal.plan import Mode, Plan
from belote_hub.rules import Malformed
from belote_hub.rules.seats import Seat
from belote_hub.rules.signals import Signals

_LOCAL_HUB = "localhost"


def _hub(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="On a hub", **more)


def _game(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=PANEL, **more)


def play(
    hub: Annotated[
        str | None,
        typer.Argument(help="host:port, a URL or an invite link. Without it you play alone."),
    ] = None,
    room: Annotated[str | None, typer.Argument(help="A room's code.")] = None,
    create: Annotated[bool, _hub("Make a room for friends.", "--create")] = False,
    quick: Annotated[bool, _hub("Sit with whoever else is waiting.", "--quick")] = False,
    solo: Annotated[bool, _hub("Play the hub's bots; the game keeps.", "--solo")] = False,
    daily: Annotated[bool, _hub("Play or resume today's Daily.", "--daily")] = False,
    rooms: Annotated[bool, _hub("List the public rooms.", "--list")] = False,
    watch: Annotated[bool, _hub("Watch the room.", "--watch")] = False,
    knock: Annotated[bool, _hub("Ask for a seat during a game.", "--knock")] = False,
    seat: Annotated[str | None, _hub("south, east, north or west.")] = None,
    name: Annotated[str | None, _hub("Your name. Each name is a player of its own.")] = None,
    passphrase: Annotated[str | None, _hub("What a members' hub asks of a new player.")] = None,
    game: GameFlag = None,
    rule: RuleFlag = None,
    target: Annotated[int | None, _game("Points to win; in Belote 1000 unless set.")] = None,
    declarations: Annotated[bool | None, _game("Runs and fours; in Belote on unless set.")] = None,
    tie: Annotated[str | None, _game("Equal counts are litige, made or dedans.")] = None,
    undertrump: Annotated[
        bool | None, _game("Must trump under a ruff; in Belote on unless set.")
    ] = None,
    bots: Annotated[
        str | None,
        _game(
            "random, beginner, basic, expert or, alone, module:Class;"
            " or three, for East, North and West."
        ),
    ] = None,
    clock: Annotated[int | None, _game("Seconds for a turn; 0 is none.", min=0, max=600)] = None,
    coach: Annotated[bool | None, _game("Allow hints among friends.")] = None,
    signals: Annotated[
        str | None, _game("What a low first discard calls for: direct, indirect or none.")
    ] = None,
    public: Annotated[bool, _game("List the room for anybody to join.", "--public")] = False,
    pace: Annotated[float, typer.Option(help="Alone: scales the bots' pauses.", min=0)] = 1.0,
    plain: Annotated[bool, typer.Option("--plain", help="Lines of text, not a screen.")] = False,
    save: Annotated[Path | None, typer.Option(help="Save each finished game's record.")] = None,
) -> None:
    """Play in the terminal: alone against bots, or on a hub."""
    import asyncio

    from belote_hub.cli.terminal.commands import Quit
    from belote_hub.cli.terminal.run import run
    from belote_hub.client import HubError

    flags: dict[Mode, bool] = {"create": create, "quick": quick, "solo": solo, "list": rooms}
    flags |= {"daily": daily, "watch": watch, "knock": knock}
    try:
        own = _given(target=target, declarations=declarations, tie=tie, undertrump=undertrump)
        named = game is not None or rule or own
        options = chosen_options(game, rule, **own).to_dict() if named else {}
        levels, own_bots = (None, {}) if bots is None else _choose_bots(bots, alone=hub is None)
        visibility = "public" if public else None
        signals = signals and signals.strip().lower()
        if signals not in (None, *get_args(Signals)):
            raise Malformed(f"--signals takes direct, indirect or none, not {signals!r}")
        settings = _given(
            bots=levels, clock=clock, coach=coach, signals=signals, visibility=visibility
        )
        hub, room = find_room(hub, room)
        mode = choose_mode(hub, room, [mode for mode, on in flags.items() if on], options, settings)
        if save and not save.expanduser().parent.is_dir():
            raise Malformed(f"--save: there is no folder {save.parent}")
        if not pace <= 100:
            raise Malformed("--pace must be from 0 to 100")
        plan = Plan(
            hub=hub,
            room=room,
            mode=mode,
            seat=None if seat is None else parse_seat(seat),
            name=name and name.encode(errors="ignore").decode(),
            passphrase=passphrase,
            options=options,
            settings=settings,
            pace=pace,
            plain=plain,
            save=save,
            own_bots=own_bots,
        )
        if (
            isinstance(sys.stdout, io.TextIOWrapper)
            and "♠".encode(sys.stdout.encoding, "ignore") == b""
        ):
            sys.stdout.reconfigure(encoding="utf-8")
        asyncio.run(run(plan))
    except (HubError, ValueError) as error:
        fail(str(error))
    except BotFault as fault:
        fail_with_fault("belote", fault)
    except Quit:
        return
    except (KeyboardInterrupt, asyncio.CancelledError):
        raise typer.Exit(130) from None


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _choose_bots(text: str, *, alone: bool) -> tuple[list[str], dict[Seat, str]]:
    """The level that the hub is told for each seat, and the player's own bots by seat."""
    bots = parse_bots(text) if alone else parse_levels(text)
    # The player sits South. The hub needs a level for a seat only if an own bot is sent from it.
    own = {seat: bot for seat, bot in enumerate(bots) if seat and bot not in LEVELS}
    return [bot if bot in LEVELS else "basic" for bot in bots], own


def find_room(hub: str | None, room: str | None) -> tuple[str | None, str | None]:
    """The hub and the room's code, or its link if that has a key, from the two arguments."""
    from belote_hub.client.address import parse_address
    from belote_hub.protocol.codes import key_in, parse_code

    if hub is None:
        return None, None
    if room is None:
        # Many a machine's name has six letters, so only capitals or digits make a word a code.
        bare = not set(hub) & set(".:/") and (hub.isupper() or not hub.isalpha())
        code = parse_code(hub) if bare else None
        return (_LOCAL_HUB, code) if code else (hub, parse_address(hub).room)
    if (code := parse_code(room)) is None:
        raise Malformed(f"{room!r} is not a room's code, which has six letters and digits")
    return hub, room if key_in(room) else code


def choose_mode(
    hub: str | None,
    room: str | None,
    modes: list[Mode],
    options: dict[str, Any],
    settings: dict[str, Any],
) -> Mode | None:
    """The mode that the flags ask for. Flags that would be ignored are refused."""
    if len(modes) > 1:
        raise Malformed(f"--{modes[0]} and --{modes[1]} do not go together")
    mode = modes[0] if modes else None
    if hub is None:
        if mode not in (None, "solo") or "visibility" in settings:
            flag = f"--{mode or 'public'}"
            raise Malformed(f"{flag} needs a hub's address, as in: belote play localhost {flag}")
        return "solo"
    if (mode in ("watch", "knock")) != (room is not None) and mode is not None:
        raise Malformed(f"--{mode} {'takes no' if room else 'needs a'} room's code")
    if mode == "daily" and (options or settings):
        raise Malformed("the Daily is the same for everyone, so it takes no options")
    if (room or mode == "list") and (options or settings):
        raise Malformed("a room's options are its host's to choose: they go with a new game")
    if mode == "quick" and settings:
        raise Malformed("quick play has its own bots, clock, coach and signals")
    return mode or ("create" if options or settings else None)
