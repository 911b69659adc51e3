"""A deal's score in words: why it was made or not, and the sums. Then the game's end."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from belote_hub.cli.terminal.words import team_name, teams_in_order
from belote_hub.client import Table
from belote_hub.protocol.base import Frame
from belote_hub.rules.seats import Team, team_of

_ITEMS = {
    "cards": "tricks",
    "all_cards": "all tricks",
    "declarations": "declared",
    "collected": "held won",
}
_WHY = {
    "more": "{own} points to {theirs}",
    "less": "{own} points to {theirs}",
    "equal": "{own} points each",
    "reached": "{own} points for a bid of {value}",
    "short": "{own} points, short of the {value} bid",
    "not_above_defence": "{own} points reach the bid, but do not beat the defence's {theirs}",
    "capot_missed": "capot needs every trick",
}


def outcome_text(table: Table, score: Frame) -> Text:
    if score["outcome"] == "passed":
        return Text("Everybody passed: the deal is thrown in.")
    takers = team_of(score["taker"])
    counts = [sum(score[part][t] for part in ("cards", "declarations", "belote")) for t in (0, 1)]
    # A hub of the first release gives no reason, and a sweep has a sentence of its own.
    why = _WHY.get(score.get("why", ""), "").format(
        own=counts[takers], theirs=counts[1 - takers], value=score.get("value")
    )
    name = team_name(table, takers)
    if score["outcome"] == "made":
        sentence = f"{name} made the contract{': ' if why else ''}{why}."
    elif score["outcome"] == "dedans":
        sentence = f"{name} went dedans: {why or 'the contract fails'}."
    elif score["scored"][takers]:
        sentence = "Litige: the counts are equal, and on the last deal each team scores its own."
    else:
        sentence = f"Litige: the counts are equal, and {score['held']} points are held."
    if score["capot"] is not None:
        sentence += f" Capot! {team_name(table, score['capot'])} won every trick."
    return Text(sentence, "bold")


def score_parts(score: Frame) -> dict[str, Sequence[int]]:
    """What each team scored, part by part. From a hub of the first release: what each held."""
    if "lines" not in score:
        parts = ("cards", "declarations", "belote", "collected")
        return {_ITEMS.get(part, part): score[part] for part in parts if any(score[part])}
    doubled = "redoubled" if score.get("multiplier") == 4 else "doubled"
    names = _ITEMS | {"double": doubled}
    return {names.get(line["item"], line["item"]): line["points"] for line in score["lines"]}


def sums_text(table: Table, score: Frame) -> Text | None:
    """As in `We: bid 90 + tricks 102 - rounding 2 = 190.` None where nothing needs adding."""
    sums = []
    for team in teams_in_order(table) if "lines" in score else ():
        parts = [(name, pair[team]) for name, pair in score_parts(score).items() if pair[team]]
        if len(parts) > 1:
            terms = " ".join(f"{'-' if n < 0 else '+'} {name} {abs(n)}" for name, n in parts)
            sums.append(f"{team_name(table, team)}: {terms[2:]} = {score['scored'][team]}.")
    return Text(" ".join(sums)) if sums else None


def ending_text(table: Table, winner: Team | None, totals: Iterable[int], *, drawn: bool) -> Text:
    low, high = sorted(totals)
    if winner is None:
        return Text(f"A draw, {high} each." if drawn else "The game was abandoned.", "bold")
    ours = team_name(table, winner) == "We"
    return Text(
        f"{team_name(table, winner)} win, {high} to {low}.", "bold green" if ours else "bold"
    )
