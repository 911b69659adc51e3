"""`belote replay`: play a record through the rules and print its score sheet."""

import json
from typing import Annotated

import typer

from belote_hub import rules
from belote_hub.cli.game_words import game_line
from belote_hub.cli.record_file import RecordFile, opened_record
from belote_hub.rules.cards import TRUMP_NAMES
from belote_hub.rules.declarations import BELOTE_POINTS
from belote_hub.rules.notation import CAPOT_BID
from belote_hub.rules.ruleset import terms_of
from belote_hub.rules.score import count_in
from belote_hub.rules.seats import SEAT_NAMES, TEAM_NAMES, team_of

_STOPPED = {"conceded": "Conceded", "organiser": "Stopped by the organiser", "forfeit": "Forfeited"}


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
    is_coinche = game.options.variant == "coinche"
    contracts = [_contract(deal) for deal in game.deals[: len(game.scores)]]
    width = max([10, *(len(contract) + 1 for contract in contracts)])

    def row(*cells: object) -> str:
        return "{:>4}  {:<7}{:<{w}}{:<7}{:>6}{:>6}{:>6}{:>6}  {}".format(*cells, w=width).rstrip()

    played = "Contract" if is_coinche else "Trump"
    lines = [
        _title(game.options),
        "",
        f"{'':{20 + width}}{'Scored':>12}{'Totals':>12}",
        row("Deal", "Taker", played, "Outcome", "N-S", "E-W", "N-S", "E-W", "Notes"),
    ]
    for number, (score, contract) in enumerate(zip(game.scores, contracts, strict=True), 1):
        taker = "-" if score.taker is None else SEAT_NAMES[score.taker]
        notes = _notes(score, with_count=is_coinche)
        lines.append(
            row(number, taker, contract, score.outcome, *score.scored, *score.totals, notes)
        )
    return [*lines, "", _ending(game)]


def _title(options: rules.Options) -> str:
    if options.rules > 1:
        return game_line(options).replace("é", "e")
    return (
        f"Game to {options.target}, declarations {'on' if options.declarations else 'off'}, "
        f"tie {options.tie}, undertrump {'on' if options.undertrump else 'off'}"
    )


def _contract(deal: rules.Deal) -> str:
    if (terms := terms_of(deal.options, deal.bids)) is None:
        return "-"
    value = "capot" if terms.value == CAPOT_BID else str(terms.value or "")
    doubled = f"x{terms.multiplier}" if terms.multiplier > 1 else ""
    return f"{value} {TRUMP_NAMES[terms.trump]} {doubled}".strip()


def _notes(score: rules.Score, *, with_count: bool) -> str:
    notes = []
    if with_count and score.taker is not None:
        count, takers = count_in(score).total, team_of(score.taker)
        notes.append(f"counted {count[takers]} to {count[1 - takers]}")
    for team, name in enumerate(("N-S", "E-W")):
        belotes = score.belote[team] // BELOTE_POINTS
        feats = [
            "capot" if score.capot == team else "",
            f"declared {score.declarations[team]}" if score.declarations[team] else "",
            f"{belotes} belotes" if belotes > 1 else "belote" * belotes,
            f"won {score.collected[team]} held" if score.collected[team] else "",
        ]
        if any(feats):
            notes.append(f"{name} {', '.join(filter(None, feats))}")
    if score.held:
        notes.append(f"{score.held} held")
    return "; ".join(notes)


def _ending(game: rules.Game) -> str:
    totals, winner = game.totals, game.winner
    standing = f"{TEAM_NAMES[0]} {totals[0]}, {TEAM_NAMES[1]} {totals[1]}"
    if game.stopped:
        result = "nobody wins" if winner is None else f"{TEAM_NAMES[winner]} win"
        return f"{_STOPPED[game.stopped.why]} at {standing}: {result}."
    if winner is not None:
        return f"{TEAM_NAMES[winner]} win, {max(totals)} to {min(totals)}."
    if game.over:
        return f"A draw, {totals[0]} each."
    if game.turn is None:
        return f"Unfinished: {standing}."
    return f"Unfinished: {standing}; {SEAT_NAMES[game.turn]} is to move in deal {len(game.deals)}."
