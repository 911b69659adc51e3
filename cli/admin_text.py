"""What `belote admin` prints. Players' text cannot steer the terminal, in JSON either."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

import msgspec

from belote_hub.cli.failure import printable
from belote_hub.cli.person_words import with_program
from belote_hub.protocol import operator_shapes as shapes
from belote_hub.protocol.shapes import Person

_LINES_SHOWN = 12


def as_json(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value), indent=1)


def _time(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M} UTC"


def _until(until: int | None) -> str:
    return "with no end" if until is None else f"until {_time(until)}"


def _who(person: Person) -> str:
    return f"{_name(person)} ({person.player})"


def _name(person: Person) -> str:
    return with_program(printable(person.name), person.program)


def _names(people: Iterable[Person]) -> str:
    return ", ".join(map(_name, people))


def act_done(act: shapes.ActFacts) -> str:
    name, detail, until = printable(act.name), printable(act.detail), _until(act.until)
    struck = f"{name}'s Daily of {detail}" if detail else f"Game {act.subject}"
    sentences = {
        "mute": f"{name} is muted {until}.",
        "unmute": f"{name} is not muted.",
        "remove": f"{name} is put out of their tables and contests.",
        "ban": f"{name} is banned {until}."
        + " So are newer guests at their address, for a time." * bool(detail),
        "unban": f"{name} is not banned.",
        "name": f"The name {name} is {'shown again' if detail == 'on' else 'hidden'}.",
        "close": f"{act.subject} is closed.",
        "strike": f"{struck} is off the boards.",
        "notice": f"The notice is up {until}: {detail}" if detail else "The notice is down.",
        "maintenance": f"Maintenance is {detail}.",
        "words": f"The forbidden words are changed: {detail}",
        "link": "A link to the console is made.",
        "enter": "The console is opened.",
        "revoke": "Every console is closed, and every link is void.",
    }
    return sentences.get(act.act, printable(act.act))


def log_line(act: shapes.ActFacts) -> str:
    player = f" ({act.subject})" if act.name else ""
    return f"{_time(act.at)}  {act.by:<7}  {act_done(act)}{player}"


def _section(title: str, lines: Iterable[str]) -> list[str]:
    indented = [f"  {line}" for line in lines]
    return [f"{title}:", *indented] if indented else []


def status(census: shapes.Census, notice: str, maintenance: bool) -> str:
    tally = census.tally
    summary = (
        f"Players: {tally.players}. Games in play: {tally.games}. Moves a minute: {tally.moves}."
    )
    hubs = (
        f"{hub.hub}  since {_time(hub.started)}  {hub.connections} connections, {hub.rooms} rooms,"
        f" bots at {hub.bot_load}% with {hub.bot_queue} queued"
        for hub in census.hubs
    )
    tables = (
        f"{table.room}  {'public' if table.public else 'private':<7}  {table.phase:<7}"
        f"  {table.totals[0]}-{table.totals[1]}  {_names(table.people)}"
        for table in census.tables
    )
    contests = (
        f"{each.contest}  round {each.round} of {each.rounds}{', playing' * each.playing},"
        f" {each.entrants} entries  {printable(each.name)}"
        for each in census.contests
    )
    players = (f"{p.player}  {p.room or '':<6}  {_name(p)}" for p in census.players)
    return "\n".join(
        [
            summary if census.hubs else "No hub is running on this store.",
            *(["Maintenance is on."] if maintenance else []),
            *([f"Notice: {printable(notice)}"] if notice else []),
            *_section("Hubs", hubs),
            *_section("Tables", tables),
            *_section("Contests", contests),
            *_section("Players", players),
        ]
    )


def _ban_terms(ban: shapes.SanctionFacts) -> str:
    address = f"; their address {_until(ban.address_until)}" if ban.address_until else ""
    return f"banned {_until(ban.until)}{address}"


def ban(banned: shapes.BanFacts) -> str:
    return f"{_who(banned)}: {_ban_terms(banned.ban)}"


def player_file(file: shapes.PlayerFile) -> str:
    facts = [
        f"games: {file.played}",
        *([f"hidden name: {printable(file.hidden_name)}"] if file.hidden_name else []),
        *([f"muted {_until(file.mute.until)}"] if file.mute else []),
        *([_ban_terms(file.ban)] if file.ban else []),
    ]
    results = (
        f"  {_time(each.ended)}  {'won ' if each.won else 'lost'}"
        f"  {each.game or f'Daily {each.day}'}{'  struck' * each.struck}"
        for each in file.results
    )
    return "\n".join([f"{_who(file)}: {'; '.join(facts)}", *results])


def report(report: shapes.ReportFacts, *, whole: bool) -> str:
    """The reported player's lines are marked. Unless `whole`, it ends just after their last."""
    place = f" in {report.place.replace(':', ' ')}" if report.place else ""
    text = [
        f"{report.report}  {_time(report.at)}{place}",
        f"  {_who(report.reporter)} reported {_who(report.reported)}",
        *([f"  Reason: {printable(report.reason)}"] if report.reason else []),
    ]
    lines, player = report.lines, report.reported.player
    if not whole:
        theirs = [n for n, line in enumerate(lines) if line.player == player]
        lines = lines[: theirs[-1] + 3 if theirs else None][-_LINES_SHOWN:]
    for line in lines:
        mark, clock = ">" if line.player == player else " ", _time(line.at)[11:16]
        text.append(f"  {mark} {clock} {printable(line.name)}: {printable(line.text)}")
    if len(lines) < len(report.lines):
        text.append(f"    All {len(report.lines)} lines: belote admin reports {report.report}")
    return "\n".join(text)


def word_list(words: Sequence[str]) -> str:
    return "\n".join(map(printable, words)) or "No word is forbidden."
