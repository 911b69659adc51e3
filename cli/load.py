"""`belote load`: play many games against a hub, and report its speed."""

import json
import math
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

import typer

from belote_hub.cli.failure import fail
from belote_hub.cli.game_flags import GameFlag, RuleFlag, chosen_options

_SHORTEST_THINK = 0.01
"""The shortest time between moves, in seconds. Timers are only good to a millisecond."""


class CodecName(StrEnum):
    JSON = "json"
    MSGPACK = "msgpack"


def load(
    urls: Annotated[
        list[str],
        typer.Argument(metavar="URL...", help="A hub of your own, or several on one store."),
    ],
    tables: Annotated[int, typer.Option(help="Of four clients each.", min=1)] = 10,
    spectators: Annotated[int, typer.Option(help="In all, shared among the tables.", min=0)] = 0,
    think: Annotated[
        float, typer.Option(help="Seconds between a table's moves; 0 is flat out.", min=0)
    ] = 2.0,
    seconds: Annotated[
        float, typer.Option(help="How long to play, once all are seated.", min=0.1, max=86_400)
    ] = 30.0,
    codec: Annotated[
        CodecName, typer.Option(help="Of the frames.", case_sensitive=False)
    ] = CodecName.JSON,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    game: GameFlag = None,
    rule: RuleFlag = None,
) -> None:
    """Play many real games against your hub, and report its speed.

    Start the hub with --max-per-address 0, on a scratch store: the guests and rooms stay in it.
    The exit status is 1 if there were errors or unanswered moves.
    """
    from belote_hub.cli.hosting.running import run_on_best_loop
    from belote_hub.cli.loadtest.crowd import CannotLoad
    from belote_hub.cli.loadtest.run import run_load
    from belote_hub.client.address import parse_address

    if not math.isfinite(think) or 0 < think < _SHORTEST_THINK:
        raise typer.BadParameter(f"give 0, or {_SHORTEST_THINK} or more", param_hint="--think")
    if math.isnan(seconds):
        raise typer.BadParameter("it must be a number, like 30", param_hint="--seconds")
    try:
        hubs = [parse_address(url).url for url in urls]
        options = chosen_options(game, rule)
    except ValueError as error:
        fail(str(error))

    async def run() -> None:
        report = await run_load(
            hubs,
            tables=tables,
            spectators=spectators,
            think=think,
            seconds=seconds,
            codec=codec,
            options=options,
        )
        facts = {**asdict(report), "bottleneck": report.bottleneck}
        typer.echo(json.dumps(facts, indent=2) if as_json else report.text())
        if report.errors or report.unanswered:
            raise typer.Exit(1)

    try:
        run_on_best_loop(run())
    except CannotLoad as error:
        fail(str(error))
