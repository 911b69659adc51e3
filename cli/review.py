"""`belote review`: the coach goes through a recorded game."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from belote_hub import rules
from belote_hub.cli.compiling import prepare_expert
from belote_hub.cli.failure import fail
from belote_hub.cli.record_file import RecordFile, opened_record
from belote_hub.cli.terminal.parsing import parse_seat
from belote_hub.rules.cards import SUITS, TRUMP_NAMES
from belote_hub.rules.history import face_up
from belote_hub.rules.notation import trump_named, value_named
from belote_hub.rules.seats import SEAT_NAMES, TEAM_NAMES, Seat, team_of

if TYPE_CHECKING:
    from belote_hub.server.community.analysis import Decision, Mark, Review

_BAR = 20
_TOLD_EVERY = 50


def review(
    file: RecordFile = None,
    seat: Annotated[
        str, typer.Option(help="Whose decisions: south, east, north, west, or 0 to 3.")
    ] = "south",
    from_deal: Annotated[int, typer.Option(min=1, help="The first deal to judge.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
) -> None:
    """Show the decisions that cost a player most in a recorded game, and what was better.

    At most 400 decisions are judged, which is about five games to 1000.
    """
    import msgspec

    from belote_hub.server.community import analysis

    try:
        number = parse_seat(seat)
    except rules.Malformed:
        fail(f"--seat takes south, east, north, west or 0 to 3, not {seat!r}")
    with opened_record(file) as record:
        game = rules.replay(record)
        every = analysis.decisions(record, game, number, from_deal)
        decisions = list(islice(every, analysis.MAX_DECISIONS + 1))
    if from_deal > max(1, len(game.deals)):
        fail(f"--from-deal is {from_deal}, and the record has {len(game.deals)} deals")
    if len(decisions) > analysis.MAX_DECISIONS:
        following = decisions[-1].deal
        decisions = [decision for decision in decisions if decision.deal < following]
        typer.echo(
            f"A review judges at most {analysis.MAX_DECISIONS} decisions, so this one ends with"
            f" deal {following - 1}. For the rest, add --from-deal {following}.",
            err=True,
        )
    if decisions:
        prepare_expert()
    found = analysis.conclude(number, map(analysis.judge, _with_progress(decisions)))
    if as_json:
        typer.echo(msgspec.json.encode(found).decode())
    else:
        places = {(decision.deal, decision.index_in_deal): decision for decision in decisions}
        typer.echo("\n".join([*_graph(game, number), "", *_report(found, places)]))


def _with_progress(decisions: list["Decision"]) -> Iterator["Decision"]:
    """A bar on a terminal. Elsewhere, a line now and then."""
    from rich.console import Console
    from rich.progress import track

    if (console := Console(stderr=True)).is_terminal:
        yield from track(decisions, "Reviewing", console=console, transient=True)
        return
    for done, decision in enumerate(decisions, 1):
        yield decision
        if done % _TOLD_EVERY == 0:
            typer.echo(f"{done}/{len(decisions)} decisions", err=True)


def _graph(game: rules.Game, seat: Seat) -> Iterator[str]:
    """A bar chart of the team's lead after each deal, in plain ASCII like the score sheet."""
    team = team_of(seat)
    totals = [(score.totals[team], score.totals[1 - team]) for score in game.scores]
    widest = max([1, *(abs(ours - theirs) for ours, theirs in totals)])
    yield f"The score through the game, for {TEAM_NAMES[team]}"
    yield f"Deal    Us  Them  {'behind ':>{_BAR}}| ahead"
    for number, (ours, theirs) in enumerate(totals, 1):
        bar = "#" * -(-_BAR * abs(ours - theirs) // widest)
        behind, ahead = (bar, "") if ours < theirs else ("", bar)
        yield f"{number:>4}{ours:>6}{theirs:>6}  {behind:>{_BAR}}|{ahead}"


def _report(found: "Review", places: dict[tuple[int, int], "Decision"]) -> Iterator[str]:
    name = SEAT_NAMES[found.seat]
    if not found.decisions:
        yield f"{name} had no decision to make in this record."
        return
    judged = f"{found.decisions} judged, on what {name} could know"
    if found.marks:
        yield f"The decisions that cost {name} most ({judged})"
    else:
        yield f"No decision of {name}'s clearly cost points ({judged})."
    for count, mark in enumerate(found.marks, 1):
        yield ""
        yield from _mark(count, mark, places[mark.deal, mark.index])
    if found.hindsight:
        yield ""
        yield "Hindsight, with all four hands open, which no player could see"
    for miss in found.hindsight:
        where = _where(places[miss.deal, miss.index])
        yield f"   {where}: {miss.best} was worth {miss.cost} more than {miss.played}."


def _mark(count: int, mark: "Mark", decision: "Decision") -> Iterator[str]:
    from belote_hub.bots.advice import Reason

    position = decision.position
    assert position.turn is not None
    hand = sorted(position.hands[position.turn], key=rules.DECK.index)
    seen = [f"Hand: {' '.join(hand)}"]
    if position.contract:
        table = " ".join(position.trick) or "nothing"
        seen += [_trump(position.contract.trump), f"on the table: {table}"]
    else:
        seen += [f"the turned card is {card}" for card in face_up(position)]
        if position.options.variant == "coinche" or any(map(trump_named, position.bids)):
            seen += [f"said so far: {', '.join(map(_move, position.bids)) or 'nothing'}"]
    yield f"{count}. {_where(decision)}: {_move(mark.played)} cost about {mark.cost:.0f} points."
    yield f"   {'; '.join(seen)}."
    reason = Reason(mark.reasons[0].code, mark.reasons[0].params)
    yield f"   Better: {_move(mark.better)}. {reason}."
    if mark.hindsight and mark.hindsight.cost:
        best, cost = mark.hindsight.best, mark.hindsight.cost
        yield f"   In hindsight, {best} was best, by {cost}."
    elif mark.hindsight:
        yield "   In hindsight, as the cards lay, the card played lost nothing."


def _where(decision: "Decision") -> str:
    position = decision.position
    moment = f"trick {len(position.tricks) + 1}" if position.contract else "bidding"
    return f"Deal {decision.deal}, {moment}"


def _move(move: str) -> str:
    trump = trump_named(move)
    if trump is None:
        return move
    return f"{move.split(':')[1] if value_named(move) else 'take'} {TRUMP_NAMES[trump]}"


def _trump(trump: str) -> str:
    return f"trump is {TRUMP_NAMES[trump]}" if trump in SUITS else f"in {TRUMP_NAMES[trump]}"
