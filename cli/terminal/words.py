"""Cards, seats and scores in words. Everything is `Text`, so a name is never read as markup."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from belote_hub.bots.advice import REASONS, Reason
from belote_hub.client import Table
from belote_hub.protocol.base import Frame
from belote_hub.protocol.names import clean_name
from belote_hub.rules import strength
from belote_hub.rules.cards import SUIT_NAMES, Card, Move, Suit
from belote_hub.rules.notation import is_bid, trump_named
from belote_hub.rules.seats import SEAT_NAMES, TEAM_NAMES, Seat, Team, team_of

SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
PHRASES = {
    "hello": "Hello!",
    "good_luck": "Good luck!",
    "well_played": "Well played!",
    "thanks": "Thanks!",
    "sorry": "Sorry!",
    "no_hurry": "No hurry.",
    "good_game": "Good game!",
    "smile": ":-)",
    "wow": "Wow!",
    "clap": "Bravo!",
}


@dataclass(frozen=True, slots=True)
class Sanitized:
    """Renders its content without control characters, which a hub could send to the terminal."""

    content: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for text, style, _ in console.render(self.content, options):
            if not text.isprintable():
                text = "".join(c for c in text if c == "\n" or unicodedata.category(c) != "Cc")
            yield Segment(text, style)


def colour(suit: Suit) -> str:
    # Black suits keep the terminal's own colour, which shows on a dark theme and on a light one.
    return "red" if suit in "HD" else ""


def card_text(card: Card) -> Text:
    return Text(card[0].replace("T", "10") + SYMBOLS[card[1]], f"bold {colour(card[1])}")


def cards_text(cards: Iterable[Card]) -> Text:
    return Text(" ").join(map(card_text, cards))


def suit_text(suit: Suit) -> Text:
    return Text(f"{SYMBOLS[suit]} {SUIT_NAMES[suit]}", f"bold {colour(suit)}")


def move_text(move: Move) -> Text:
    if trump := trump_named(move):
        return Text.assemble("take ", suit_text(trump))
    return Text(move) if is_bid(move) else card_text(move)


def sorted_hand(table: Table) -> list[Card]:
    """The hand in the order shown: trump first, colours alternating, strongest on the left."""
    trump = (table.snapshot["deal"] or {}).get("trump")
    suits = "SHCD"
    first = suits.index(trump or "S")
    return sorted(table.hand, key=lambda c: ((suits.index(c[1]) - first) % 4, -strength(c, trump)))


def told_apart(names: Sequence[str | None]) -> list[str]:
    """The four seats' names, with the seat added to any that could be taken for another's."""
    clean = [clean_name(name or "") or SEAT_NAMES[seat] for seat, name in enumerate(names)]
    alike = ["you", *(unicodedata.normalize("NFKC", name).casefold() for name in clean)]
    return [
        f"{name} ({SEAT_NAMES[seat]})" if alike.count(alike[seat + 1]) > 1 else name
        for seat, name in enumerate(clean)
    ]


def name_of(table: Table, seat: Seat) -> str:
    return "You" if seat == table.seat else told_apart([s["name"] for s in table.seats])[seat]


def seat_played(table: Table) -> Seat | None:
    """The viewer's seat in the game on the table. Once that is over, they may sit in another."""
    if table.seat is None or table.phase != "over":
        return table.seat
    player = table.seats[table.seat]["player"]
    return next((facts["seat"] for facts in table.played_by if facts["player"] == player), None)


def team_name(table: Table, team: Team) -> str:
    if (seat := seat_played(table)) is None:
        return TEAM_NAMES[team]
    return "We" if team == team_of(seat) else "They"


def teams_in_order(table: Table) -> tuple[Team, Team]:
    """Both teams, the viewer's own first."""
    return (1, 0) if seat_played(table) in (1, 3) else (0, 1)


def subject_and_verb(table: Table, seat: Seat, verb: str) -> Text:
    ending = "" if seat == table.seat else "es" if verb.endswith("s") else "s"
    return Text.assemble((name_of(table, seat), "bold"), f" {verb}{ending}")


def seat_notes(table: Table, seat: Seat) -> list[str]:
    facts = table.seats[seat]
    if facts["name"] is None:
        return []
    away = "bot stands in" if facts["stand_in"] else "" if facts["online"] else "offline"
    return [note for note in (facts["level"], away) if note]


def rules_line(table: Table) -> str:
    options, settings = table.options, table.snapshot["settings"]
    parts = (
        f"to {options.target}",
        "" if options.declarations else "no declarations",
        "" if options.tie == "litige" else f"a tie is {options.tie}",
        "" if options.undertrump else "no undertrumping",
        f"{settings['clock']} s a turn" if settings["clock"] else "",
        "coach on" if table.snapshot["coach"] and not table.snapshot["solo"] else "",
    )
    return " · ".join(filter(None, parts))


def outcome_text(table: Table, score: Frame) -> Text:
    if score["outcome"] == "passed":
        return Text("Nobody took: the deal is thrown in.")
    takers = team_name(table, team_of(score["taker"]))
    sentence = {
        "made": f"{takers} made the contract.",
        "dedans": f"{takers} went dedans: the contract fails.",
        "litige": f"Litige: the counts are equal, and {score['held']} points are held.",
    }[score["outcome"]]
    if score["capot"] is not None:
        sentence += f" Capot! {team_name(table, score['capot'])} won every trick."
    return Text(sentence, "bold")


def pair_text(table: Table, pair: list[int], sign: str = "") -> str:
    return ", ".join(f"{team_name(table, t)} {sign}{pair[t]}" for t in teams_in_order(table))


def ending_text(table: Table, winner: Team | None, totals: Iterable[int]) -> Text:
    if winner is None:
        return Text("The game was abandoned.", "bold")
    low, high = sorted(totals)
    ours = team_name(table, winner) == "We"
    return Text(
        f"{team_name(table, winner)} win, {high} to {low}.", "bold green" if ours else "bold"
    )


def hint_text(hint: Frame) -> Text:
    # A newer hub may give reasons that this program cannot word.
    reasons = [Reason(r["code"], r["params"]) for r in hint["reasons"] if r["code"] in REASONS]
    why = "".join(f" {reason}." for reason in reasons[:2])
    return Text.assemble(("Coach: ", "bold cyan"), move_text(hint["move"]), ".", why)
