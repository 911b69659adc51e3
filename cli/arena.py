"""`belote arena`: rate one bot against another."""

import json
import os
import sys
import traceback
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from belote_hub.bots import LEVELS
from belote_hub.bots.arena import BotFault, BotResults, MatchResults, run_match
from belote_hub.cli.compiling import prepare_expert
from belote_hub.cli.game_flags import GameFlag, RuleFlag, chosen_options
from belote_hub.rules import Options

_BOT = f"{', '.join(LEVELS)}, or module:Class."


def arena(
    a: Annotated[str, typer.Argument(metavar="A", help=_BOT)],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent, named the same way.")],
    deals: Annotated[int, typer.Option(min=2, max=10**7, help="Each is played twice.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 1,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Processes to play in.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    game: GameFlag = None,
    rules: RuleFlag = None,
) -> None:
    """Rate bot A against bot B: each deal is played twice, with the teams swapped."""
    # An installed command does not look in the current folder, where a bot's author works.
    sys.path.append(os.getcwd())
    try:
        options = chosen_options(game, rules)
        if "expert" in (a.strip().lower(), b.strip().lower()):
            prepare_expert()
        match = _play((a, b), deals, seed, jobs, options)
    except (BotFault, ValueError) as error:
        if isinstance(error, BotFault) and error.__cause__ is not None:
            traceback.print_exception(error.__cause__)
        typer.echo(f"belote arena: {error}", err=True)
        raise typer.Exit(1 if isinstance(error, BotFault) else 2) from None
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


def _play(
    names: tuple[str, str], deals: int, seed: int, jobs: int, options: Options
) -> MatchResults:
    console = Console(stderr=True)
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

        return run_match(names, deals, seed, jobs=jobs, options=options, progress=tell)


def _side(name: str, results: BotResults, deals: int) -> dict[str, Any]:
    return {
        "name": name,
        "take_rate": round(results.takes / (2 * deals), 4),
        "dedans_rate": round(results.dedans / results.takes, 4) if results.takes else 0.0,
        "decisions": results.decisions,
        "cpu_ms": round(1000 * results.seconds / results.decisions, 3),
        "slowest_ms": round(1000 * results.slowest, 3),
    }


def _show(result: dict[str, Any]) -> None:
    a, b, (low, high) = result["a"], result["b"], result["interval"]
    table = Table("Bot", "Takes", "Dedans", "CPU a decision", "Slowest", box=None, pad_edge=False)
    for side in (a, b):
        rates = f"{side['take_rate']:.0%} of deals", f"{side['dedans_rate']:.0%} of takes"
        times = f"{side['cpu_ms']:.2f} ms", f"{side['slowest_ms']:.0f} ms"
        table.add_row(Text(side["name"]), *rates, *times)
    typer.echo(f"{a['name']} against {b['name']}, {result['deals']} deals played twice")
    typer.echo(f"Margin {result['margin']:+.1f} points a deal (95%: {low:+.1f} to {high:+.1f})")
    if low <= 0 <= high:
        typer.echo("The interval includes 0: these deals do not show that either is stronger.")
    Console().print(table)
