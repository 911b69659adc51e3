"""`belote replay`: play a record through the rules and print its score sheet."""

import json
from typing import Annotated

import typer

from belote_hub import rules
from belote_hub.cli.record_file import RecordFile, opened_record
from belote_hub.rules.cards import SUIT_NAMES
from belote_hub.rules.game import sheet_of
from belote_hub.rules.seats import SEAT_NAMES, TEAM_NAMES


def replay(
    file: RecordFile = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the sheet as JSON.")] = False,
) -> None:
    """Check a game record against the rules and print its score sheet."""
    with opened_record(file) as record:
        game = rules.replay(record)
    typer.echo(json.dumps(rules.score_sheet(game)) if as_json else "\n".join(_sheet(game)))


def _sheet(game: rules.Game) -> list[str]:
    """The score sheet's lines: plain ASCII in fixed columns, which reads the same anywhere."""
    options = game.options
    lines = [
        f"Game to {options.target}, declarations {'on' if options.declarations else 'off'}, "
        f"tie {options.tie}, undertrump {'on' if options.undertrump else 'off'}",
        "",
        f"{'':30}{'Scored':>12}{'Totals':>12}",
        _row("Deal", "Taker", "Trump", "Outcome", "N-S", "E-W", "N-S", "E-W", "Notes"),
    ]
    for number, score in enumerate(game.scores, 1):
        taker = "-" if score.taker is None else SEAT_NAMES[score.taker]
        trump = SUIT_NAMES[score.trump] if score.trump else "-"
        lines.append(
            _row(number, taker, trump, score.outcome, *score.scored, *score.totals, _notes(score))
        )
    return [*lines, "", _ending(game)]


def _row(*cells: object) -> str:
    return "{:>4}  {:<7}{:<10}{:<7}{:>6}{:>6}{:>6}{:>6}  {}".format(*cells).rstrip()


def _notes(score: rules.Score) -> str:
    notes = []
    for team, name in enumerate(("N-S", "E-W")):
        feats = [
            "capot" if score.capot == team else "",
            f"declared {score.declarations[team]}" if score.declarations[team] else "",
            "belote" if score.belote[team] else "",
            f"won {score.collected[team]} held" if score.collected[team] else "",
        ]
        if any(feats):
            notes.append(f"{name} {', '.join(filter(None, feats))}")
    if score.held:
        notes.append(f"{score.held} held")
    return "; ".join(notes)


def _ending(game: rules.Game) -> str:
    sheet, totals = sheet_of(game), game.totals
    if sheet.over:
        assert sheet.winner is not None
        return f"{TEAM_NAMES[sheet.winner]} win, {max(totals)} to {min(totals)}."
    standing = f"{TEAM_NAMES[0]} {totals[0]}, {TEAM_NAMES[1]} {totals[1]}"
    if game.turn is None:
        return f"Unfinished: {standing}."
    return f"Unfinished: {standing}; {SEAT_NAMES[game.turn]} is to move in deal {len(game.deals)}."
