"""Cards, seats and scores in words. Everything is `Text`, so a name is never read as markup."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from belote_hub.bots.advice import REASONS, Reason
from belote_hub.cli.game_words import game_length, house_rules
from belote_hub.client import Table
from belote_hub.protocol.base import Frame
from belote_hub.protocol.names import clean_name
from belote_hub.rules import strength
from belote_hub.rules.cards import TRUMP_NAMES, Card, Move, Trump
from belote_hub.rules.notation import CAPOT_BID, DOUBLE, REDOUBLE, is_bid, trump_named, value_named
from belote_hub.rules.seats import SEAT_NAMES, TEAM_NAMES, Seat, Team, team_of

SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_DOUBLES = {DOUBLE: "coinche", REDOUBLE: "surcoinche"}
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


def colour(trump: Trump) -> str:
    # Black suits keep the terminal's own colour, which shows on a dark theme and on a light one.
    return "red" if trump in ("H", "D") else ""


def card_text(card: Card) -> Text:
    return Text(card[0].replace("T", "10") + SYMBOLS[card[1]], f"bold {colour(card[1])}")


def cards_text(cards: Iterable[Card]) -> Text:
    return Text(" ").join(map(card_text, cards))


def trump_sign(trump: Trump) -> Text:
    """A suit's symbol, `NT` or `AT`."""
    return Text(SYMBOLS.get(trump, trump), f"bold {colour(trump)}")


def trump_text(trump: Trump) -> Text:
    symbol = f"{SYMBOLS[trump]} " if trump in SYMBOLS else ""
    return Text(symbol + TRUMP_NAMES[trump], f"bold {colour(trump)}")


def value_word(value: int) -> str:
    return "capot" if value == CAPOT_BID else str(value)


def contract_text(value: int, trump: Trump) -> Text:
    """`90 ♥ hearts`, or without a value only the trump."""
    return Text.assemble((f"{value_word(value)} " if value else "", "bold"), trump_text(trump))


def short_contract(value: int, trump: Trump, without_value: str = "") -> Text:
    gap = "" if trump in SYMBOLS else " "
    return Text.assemble(value_word(value) + gap if value else without_value, trump_sign(trump))


def move_text(move: Move) -> Text:
    if trump := trump_named(move):
        value = value_named(move)
        return Text.assemble("" if value else "take ", contract_text(value, trump))
    return Text(_DOUBLES.get(move, move)) if is_bid(move) else card_text(move)


def sorted_hand(table: Table) -> list[Card]:
    """The hand in the order shown: a trump suit first, colours alternating, strongest leftmost."""
    trump = (table.snapshot["deal"] or {}).get("trump")
    suits = "SHCD"
    first = suits.index(trump) if trump in SYMBOLS else 0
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
    kind = "program" if facts.get("program") else facts["level"]
    return [note for note in (kind, away) if note]


def rules_line(table: Table, *, brief: bool = False) -> str:
    """The table's terms, but for the game's name. If `brief`, house rules are only counted."""
    options, settings = table.options, table.snapshot["settings"]
    rules = house_rules(options)
    parts = (
        game_length(options),
        *([f"{len(rules)} house rules"] if brief and len(rules) > 1 else rules),
        f"{settings['clock']} s a turn" if settings["clock"] else "",
        "coach on" if table.snapshot["coach"] and not table.snapshot["solo"] else "",
    )
    return " · ".join(filter(None, parts))


def pair_text(table: Table, pair: list[int], sign: str = "") -> str:
    return ", ".join(f"{team_name(table, t)} {sign}{pair[t]}" for t in teams_in_order(table))


def hint_text(hint: Frame, instead: Move | None = None) -> Text:
    given = hint.get("against", {}).get(instead, hint["reasons"])
    # A newer hub may give reasons that this program cannot word.
    reasons = [Reason(r["code"], r["params"]) for r in given if r["code"] in REASONS]
    why = "".join(f" {reason}." for reason in reasons[:2])
    rather = (
        Text.assemble(", not ", move_text(instead)) if instead and instead != hint["move"] else ""
    )
    return Text.assemble(("Coach: ", "bold cyan"), move_text(hint["move"]), rather, ".", why)
