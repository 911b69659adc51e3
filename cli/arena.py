"""`belote arena`: rate one bot against another."""

import json
import os
import shlex
import sys
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from belote_hub.bots import LEVELS
from belote_hub.bots.arena import BotResults, Entrant, MatchResults, run_match
from belote_hub.bots.faults import BotFault
from belote_hub.cli.compiling import prepare_expert
from belote_hub.cli.failure import fail_with_fault, printable
from belote_hub.cli.game_flags import GameFlag, RuleFlag, chosen_options
from belote_hub.rules import Options

_BOT = f"{', '.join(LEVELS)}, module:Class, or a command such as 'node bot.js' or ./bot."
_MOVE_TIME = 5
_LONGEST_LIMIT = 86_400


def _for_commands(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="A bot that is a command", **more)


def _limit(what: str) -> Any:
    return _for_commands(f"The time {what}; 0 is no limit.", metavar="SECONDS", callback=_seconds)


def _seconds(value: float) -> float:
    if not 0 <= value <= _LONGEST_LIMIT:
        raise typer.BadParameter(f"give seconds, from 0 to {_LONGEST_LIMIT}")
    return value


def arena(
    a: Annotated[str, typer.Argument(metavar="A", help=_BOT)],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent, named the same way.")],
    deals: Annotated[int, typer.Option(min=2, max=10**7, help="Each is played twice.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 1,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Processes to play in.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    game: GameFlag = None,
    rules: RuleFlag = None,
    move_time: Annotated[float, _limit("for a move")] = _MOVE_TIME,
    start_time: Annotated[float, _limit("to start and answer the hello")] = 30,
    show_stderr: Annotated[
        bool, _for_commands("Show its standard error as it plays.", "--show-stderr")
    ] = False,
) -> None:
    """Rate bot A against bot B: each deal is played twice, with the teams swapped."""
    # An installed command does not look in the current folder, where a bot's author works.
    sys.path.append(os.getcwd())
    settings = {"move_time": move_time, "start_time": start_time, "show_stderr": show_stderr}
    try:
        options = chosen_options(game, rules)
        if "expert" in (a.strip().lower(), b.strip().lower()):
            prepare_expert()
        bots = _entrant(a, settings), _entrant(b, settings)
        match = _play(bots, deals, seed, jobs, options)
    except BotFault as fault:
        again = ["belote", "arena", a, b, "--seed", str(seed), "--deals", str(max(2, fault.deal))]
        again += ["--game", game] if game else []
        again += [word for rule in rules or () for word in ("--rule", rule)]
        again += ["--move-time", f"{move_time:g}"] if move_time != _MOVE_TIME else []
        advice = f"\nTo play up to that deal again:\n  {shlex.join(again)}" if fault.deal else ""
        fail_with_fault("belote arena", fault, advice)
    except ValueError as error:
        typer.echo(f"belote arena: {printable(str(error))}", err=True)
        raise typer.Exit(2) from None
    low, high = match.interval
    result = {
        "deals": deals,
        "seed": seed,
        "margin": round(match.margin, 3),
        "interval": [round(low, 3), round(high, 3)],
        "a": _side(a, match.results[0], deals),
        "b": _side(b, match.results[1], deals),
    }
    if as_json:
        typer.echo(json.dumps(result))
    else:
        _show(result)


def _is_command(name: str) -> bool:
    """A command has a space or a slash in it, which a level or `module:Class` has not."""
    name = name.strip()
    module, _, attribute = name.rpartition(":")
    spaced = len(name.split()) > 1
    if module and attribute.isidentifier() and (not spaced or os.path.isfile(f"{module}.py")):
        return False
    return spaced or "/" in name


def _entrant(name: str, settings: dict[str, Any]) -> str | Entrant:
    if _is_command(name):
        from belote_hub.cli.bot_command import CommandEntrant

        return CommandEntrant(command=name.strip(), **settings)
    if os.path.isfile(name) and name.lower() not in LEVELS:
        raise ValueError(
            f"{name} is a file: give module:Class for a Python class, or a command that runs it,"
            f" such as ./{name} or 'node {name}'"
        )
    return name


def _play(
    bots: tuple[str | Entrant, str | Entrant], deals: int, seed: int, jobs: int, options: Options
) -> MatchResults:
    # What a bot writes while the bar is shown goes through this console, and must stay text.
    console = Console(stderr=True, markup=False, emoji=False)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    tenths_told = 0
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Playing", total=deals)

        def tell(done: int) -> None:
            nonlocal tenths_told
            bar.update(task, completed=done)
            if not console.is_terminal and 10 * done // deals > tenths_told:
                tenths_told = 10 * done // deals
                typer.echo(f"{done}/{deals} deals", err=True)

        return run_match(bots, deals, seed, jobs=jobs, options=options, progress=tell)


def _side(name: str, results: BotResults, deals: int) -> dict[str, Any]:
    return {
        "name": name,
        "take_rate": round(results.takes / (2 * deals), 4),
        "dedans_rate": round(results.dedans / results.takes, 4) if results.takes else 0.0,
        "decisions": results.decisions,
        "cpu_ms": round(1000 * results.seconds / results.decisions, 3),
        "slowest_ms": round(1000 * results.slowest, 3),
        "timed_by": "clock" if _is_command(name) else "cpu",
    }


def _show(result: dict[str, Any]) -> None:
    a, b, (low, high) = result["a"], result["b"], result["interval"]
    table = Table("Bot", "Takes", "Dedans", "CPU a decision", "Slowest", box=None, pad_edge=False)
    for side in (a, b):
        rates = f"{side['take_rate']:.0%} of deals", f"{side['dedans_rate']:.0%} of takes"
        times = f"{side['cpu_ms']:.2f} ms", f"{side['slowest_ms']:.0f} ms"
        table.add_row(Text(printable(side["name"])), *rates, *times)
    typer.echo(printable(f"{a['name']} against {b['name']}, {result['deals']} deals played twice"))
    typer.echo(f"Margin {result['margin']:+.1f} points a deal (95%: {low:+.1f} to {high:+.1f})")
    if low <= 0 <= high:
        typer.echo("The interval includes 0: these deals do not show that either is stronger.")
    Console().print(table)
    if "clock" in (a["timed_by"], b["timed_by"]):
        typer.echo("A command's times are by the clock, not CPU.")
