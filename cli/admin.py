"""`belote admin`: what an operator sees and does, from a terminal. Hubs may be running."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from belote_hub.cli import admin_text as text
from belote_hub.cli.failure import fail
from belote_hub.cli.hosting.config_option import ConfigOption
from belote_hub.cli.operating import StoreOption, moderate
from belote_hub.protocol import operating as acts

if TYPE_CHECKING:
    from belote_hub.protocol.operator_shapes import Census, PlayerFile, ReportFacts
    from belote_hub.server.community.acts import LoggedAct
    from belote_hub.server.hub.moderation import Moderator

app = typer.Typer(no_args_is_help=True)

_Player: TypeAlias = Annotated[
    str, typer.Argument(help="A player's id, as `find`, `status` and `reports` print it.")
]
_Json: TypeAlias = Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")]
_For: TypeAlias = Annotated[
    str | None, typer.Option("--for", help="Such as 30m, 12h or 7d.", show_default="no end")
]
_UNITS = {"minutes": 60, "hours": 3600, "days": 86400, "weeks": 7 * 86400}


@app.callback()
def admin() -> None:
    """See what is going on, and deal with abuse. Each act holds on every hub within seconds."""


def _show(as_json: bool, value: object, described: str) -> None:
    typer.echo(text.as_json(value) if as_json else described)


def _name_default(store: str | None) -> None:
    """One forgotten --config would act on another store than the hub's, and seem to work."""
    from belote_hub.server.store.opening import default_url

    if store is None:
        typer.echo(f"The store is {default_url()}; --config or --store names another.", err=True)


def _operate(store: str | None, act: acts.Act) -> "LoggedAct":
    done = moderate(store, lambda tools: tools.operator.do(act, "command"))
    _name_default(store)
    return done


def _do(store: str | None, as_json: bool, act: acts.Act) -> None:
    from belote_hub.server.operating.views import act_facts

    done = act_facts(_operate(store, act))
    _show(as_json, done, text.act_done(done))


def _seconds(typed: str | None) -> int | None:
    if typed is None:
        return None
    found = re.fullmatch(r"0*([1-9][0-9]{0,3}) *([a-z]+?)s?", typed.strip().lower())
    units = [seconds for unit, seconds in _UNITS.items() if found and unit.startswith(found[2])]
    if not (found and units):
        fail(f"{typed!r} is no duration: write one like 30m, 12h, 7d or 2w")
    return int(found[1]) * units[0]


def _listed(texts: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,،;]", ",".join(texts)))))


# The console.


@app.command()
def link(
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="BELOTE_PUBLIC_URL",
            help="The hub's address.",
            show_default="as a running hub gives it",
        ),
    ] = None,
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Print a link that opens the operator's page once, within 10 minutes."""
    from belote_hub.client.address import parse_address
    from belote_hub.server.hub.config import DEFAULT_PORT

    try:
        site = parse_address(public_url).site if public_url else None
    except ValueError:
        fail("--public-url takes a web address, like https://belote.example")
    if site is None:
        hubs = moderate(store, _census).hubs
        site = hubs[-1].url if hubs else f"http://127.0.0.1:{DEFAULT_PORT}/"
    secret, expires = moderate(store, lambda tools: tools.operator.offer_link())
    url = f"{site.rstrip('/')}/#admin={secret}"
    _name_default(store)
    if public_url is None:
        typer.echo("If players come by another address, give that as --public-url.", err=True)
    _show(as_json, {"link": url, "expires": expires}, url)


@app.command()
def revoke(as_json: _Json = False, store: StoreOption = None, config: ConfigOption = None) -> None:
    """Withdraw all access: every open console, and every link not yet used."""
    from belote_hub.server.operating.views import act_facts

    done = act_facts(moderate(store, lambda tools: tools.operator.revoke()))
    _show(as_json, done, text.act_done(done))


# Looking.


async def _census(tools: "Moderator") -> "Census":
    """Waits for every hub's next check, unless they are already being watched."""
    import asyncio

    if not await tools.operator.census.watch(wait := tools.timings.check + 0.5):
        await asyncio.sleep(wait)
    return await tools.operator.census.census()


@app.command()
def status(as_json: _Json = False, store: StoreOption = None, config: ConfigOption = None) -> None:
    """Show the hubs, tables, contests and players now."""
    from msgspec.structs import asdict

    from belote_hub.server.live.clocks import wall_clock
    from belote_hub.server.operating.edicts import read_edicts

    edicts, census = (
        moderate(store, lambda tools: read_edicts(tools.store)),
        moderate(store, _census),
    )
    notice, maintenance = edicts.notice_at(wall_clock()), edicts.maintenance
    whole = asdict(census) | {"notice": notice, "maintenance": maintenance}
    _show(as_json, whole, text.status(census, notice, maintenance))


@app.command()
def find(
    name: Annotated[str, typer.Argument(help="A player's id, or a part of their name.")],
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Show players who are online or on a board, with their sanctions and ranked results."""
    from belote_hub.server.hub.moderation import find_players
    from belote_hub.server.operating.views import player_files

    async def look(tools: "Moderator") -> "list[PlayerFile]":
        await _census(tools)
        players = await find_players(tools.community, tools.lobby, tools.operator, name)
        return await player_files(tools.community, tools.operator.bans, players)

    found = moderate(store, look)
    if not (found or as_json):
        fail(f"nobody who is online or on a board has that id, or a name with {name!r}")
    _show(as_json, found, "\n".join(map(text.player_file, found)))


@app.command()
def reports(
    report: Annotated[
        str | None, typer.Argument(help="One report's id, to see all its lines.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=1000, help="How many of the latest.")] = 20,
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Show the reports of the last 30 days, the latest first."""
    from belote_hub.server.operating.views import report_facts

    async def read(tools: "Moderator") -> "list[ReportFacts]":
        kept = tools.community.reports
        wanted = kept.latest(count) if report is None else kept.find([report.strip().lower()])
        return await report_facts(tools.community, await wanted)

    found = moderate(store, read)
    if report is not None and not found:
        fail(f"no report has the id {report!r}; a report is kept for 30 days")
    described = (text.report(each, whole=report is not None) for each in found)
    _show(as_json, found, "\n\n".join(described) or "There are no reports.")


@app.command()
def bans(as_json: _Json = False, store: StoreOption = None, config: ConfigOption = None) -> None:
    """List the banned players."""
    from belote_hub.server.operating.views import banned

    found = moderate(store, lambda tools: banned(tools.community, tools.operator.bans))
    _show(as_json, found, "\n".join(map(text.ban, found)) or "Nobody is banned.")


@app.command()
def log(
    count: Annotated[int, typer.Option(min=1, max=10000, help="How many of the latest.")] = 50,
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Show what operators have done in the last 90 days, the latest first."""
    from belote_hub.server.operating.views import act_facts

    found = list(map(act_facts, moderate(store, lambda tools: tools.community.acts.latest(count))))
    _show(as_json, found, "\n".join(map(text.log_line, found)) or "Nothing has been done.")


# Acting.


@app.command()
def mute(
    player: _Player,
    duration: _For = None,
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Stop a player writing, sending phrases and asking for friends. They can still play."""
    _do(store, as_json, acts.MuteAct(player, _seconds(duration)))


@app.command()
def unmute(
    player: _Player, as_json: _Json = False, store: StoreOption = None, config: ConfigOption = None
) -> None:
    """Let a muted player write again."""
    _do(store, as_json, acts.UnmuteAct(player))


@app.command()
def remove(
    player: _Player, as_json: _Json = False, store: StoreOption = None, config: ConfigOption = None
) -> None:
    """Put a player out of their tables and contests. They may play at others."""
    _do(store, as_json, acts.RemoveAct(player))


@app.command()
def ban(
    player: _Player,
    duration: _For = None,
    address: Annotated[
        bool,
        typer.Option(
            "--address",
            help="Also stop newer guests at their address, for 7 days; or with --for up to 30.",
        ),
    ] = False,
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Remove a player, and keep them off the hub."""
    _do(store, as_json, acts.BanAct(player, _seconds(duration), address))


@app.command()
def unban(
    player: _Player, as_json: _Json = False, store: StoreOption = None, config: ConfigOption = None
) -> None:
    """End a player's ban, and that of their address."""
    _do(store, as_json, acts.UnbanAct(player))


@app.command()
def close(
    room: Annotated[str, typer.Argument(help="Its code, or its link.")],
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Close a room or a contest for good. A game in play there counts for nothing."""
    _do(store, as_json, acts.CloseAct(room))


@app.command()
def strike(
    game: Annotated[
        str, typer.Argument(help="A game's id or review link; with --day, a player's id.")
    ],
    day: Annotated[
        str | None, typer.Option(help="Strike that player's Daily, as 2026-12-25.")
    ] = None,
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Take a result off the boards, and out of its players' ratings."""
    _do(store, as_json, acts.StrikeAct(game) if day is None else acts.StrikeAct(None, game, day))


@app.command()
def notice(
    words: Annotated[list[str] | None, typer.Argument(help="What to say.", metavar="TEXT")] = None,
    duration: _For = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take the notice down.")] = False,
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Show a line to everybody who is on the hub, or comes."""
    line = " ".join(words or ())
    if bool(line.strip()) == clear:
        fail("give either the notice's text or --clear")
    if len(line) > acts.MAX_NOTICE:
        fail(f"a notice has at most {acts.MAX_NOTICE} characters, and that has {len(line)}")
    _do(store, as_json, acts.NoticeAct(line, _seconds(duration)))


@app.command()
def maintenance(
    state: Annotated[str, typer.Argument(metavar="on|off")],
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """Warn players, let games and contests' rounds finish, and start no new ones."""
    if (word := state.strip().lower()) not in ("on", "off"):
        fail(f"maintenance is on or off, not {state!r}")
    _do(store, as_json, acts.MaintenanceAct(word == "on"))


@app.command()
def words(
    add: Annotated[list[str] | None, typer.Option(help="A word or phrase to forbid.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="One to allow again.")] = None,
    file: Annotated[Path | None, typer.Option(help="Add each line of this UTF-8 file.")] = None,
    as_json: _Json = False,
    store: StoreOption = None,
    config: ConfigOption = None,
) -> None:
    """List or change the words that no name and no line of chat may have."""
    from belote_hub.server.operating.edicts import read_edicts

    try:
        lines = file.read_text(encoding="utf-8-sig").splitlines() if file else []
    except (OSError, UnicodeError) as error:
        fail(f"cannot read {file}: {getattr(error, 'strerror', None) or 'it is not UTF-8'}")
    added, removed = _listed([*(add or ()), *lines]), _listed(remove or [])
    if long := [word for word in added if len(word) > acts.MAX_WORD]:
        fail(f"a forbidden word has at most {acts.MAX_WORD} characters: {long[0][:20]!r}…")
    if added or removed:
        _operate(store, acts.WordsAct(added, removed))
    held = moderate(store, lambda tools: read_edicts(tools.store)).words
    _show(as_json, held, text.word_list(held))
