"""`belote admin`: an operator reads players' reports, and mutes somebody for everybody."""

import json
import re
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from belote_hub.cli.failure import fail, printable
from belote_hub.cli.operating import StoreOption, moderate, nobody

if TYPE_CHECKING:
    from belote_hub.server.community.reports import Named, Report

app = typer.Typer(no_args_is_help=True)

_Player: TypeAlias = Annotated[str, typer.Argument(help="A player's id, as `reports` prints it.")]
_Json: TypeAlias = Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")]
_UNITS = {"minutes": 60, "hours": 3600, "days": 86400, "weeks": 7 * 86400}
_LINES_SHOWN = 12


@app.callback()
def admin() -> None:
    """Read players' reports, and mute a player."""


@app.command()
def reports(
    report: Annotated[
        str | None, typer.Argument(help="One report's id, to see all its lines.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=1000, help="How many of the latest.")] = 20,
    as_json: _Json = False,
    store: StoreOption = None,
) -> None:
    """Show the reports of the last 30 days, the latest first."""
    found = moderate(store, lambda moderator: moderator.reports(count, only=report))
    if report is not None and not found:
        fail(f"no report has the id {report!r}; a report is kept for 30 days")
    if as_json:
        typer.echo(json.dumps(list(map(_plain, found)), indent=1))
    else:
        described = (_described(each, whole=report is not None) for each in found)
        typer.echo("\n\n".join(described) or "There are no reports.")


@app.command()
def mute(
    player: _Player,
    duration: Annotated[
        str | None,
        typer.Option("--for", help="Such as 30m, 12h or 7d.", show_default="until `unmute`"),
    ] = None,
    store: StoreOption = None,
) -> None:
    """Stop a player writing, sending phrases and asking for friends. They can still play."""
    seconds = None if duration is None else _seconds(duration)
    muted = moderate(store, lambda moderator: moderator.mute(player, seconds))
    guest, until = muted or fail(nobody(player))
    end = "you unmute them" if until is None else _time(until)
    typer.echo(f"{printable(guest.name)} is muted until {end}.")


@app.command()
def unmute(player: _Player, store: StoreOption = None) -> None:
    """Let a muted player write again."""
    guest = moderate(store, lambda moderator: moderator.unmute(player)) or fail(nobody(player))
    typer.echo(f"{printable(guest.name)} is not muted.")


def _seconds(typed: str) -> int:
    found = re.fullmatch(r"0*([1-9][0-9]{0,3}) *([a-z]+?)s?", typed.strip().lower())
    units = [seconds for unit, seconds in _UNITS.items() if found and unit.startswith(found[2])]
    if not (found and units):
        fail(f"{typed!r} is no duration: write one like 30m, 12h, 7d or 2w")
    return int(found[1]) * units[0]


def _time(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M} UTC"


def _who(named: "Named") -> str:
    return f"{printable(named.name)} ({named.player})"


def _described(report: "Report", *, whole: bool) -> str:
    """The reported player's lines are marked. Unless `whole`, it ends just after their last."""
    place = f" in {report.place.replace(':', ' ')}" if report.place else ""
    text = [
        f"{report.id}  {_time(report.at)}{place}",
        f"  {_who(report.reporter)} reported {_who(report.reported)}",
        *([f"  Reason: {printable(report.reason)}"] if report.reason else []),
    ]
    lines, player = report.lines, report.reported.player
    if not whole:
        theirs = [n for n, line in enumerate(lines) if line.writer.player == player]
        lines = lines[: theirs[-1] + 3 if theirs else None][-_LINES_SHOWN:]
    for line in lines:
        mark, clock = ">" if line.writer.player == player else " ", _time(line.at)[11:16]
        text.append(f"  {mark} {clock} {printable(line.writer.name)}: {printable(line.text)}")
    if len(lines) < len(report.lines):
        text.append(f"    All {len(report.lines)} lines: belote admin reports {report.id}")
    return "\n".join(text)


def _plain(report: "Report") -> dict[str, object]:
    def person(named: "Named") -> dict[str, str]:
        return {"player": named.player, "name": named.name}

    return {
        "id": report.id,
        "at": report.at,
        "place": report.place,
        "reporter": person(report.reporter),
        "reported": person(report.reported),
        "reason": report.reason,
        "lines": [
            {**person(line.writer), "at": line.at, "text": line.text} for line in report.lines
        ],
    }
