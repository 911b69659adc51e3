"""Runs, fours and belote."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from belote_hub.rules.cards import ALL_TRUMP, DECK, NO_TRUMP, RANKS, SUITS, Card, Suit, Trump
from belote_hub.rules.seats import Seat, Team, team_of

Kind = Literal["tierce", "cinquante", "cent", "four"]

BELOTE_POINTS = 20
_FOURS = {"J": 200, "9": 150, "A": 100, "T": 100, "K": 100, "Q": 100}  # best first
_NO_TRUMP_FOURS = {"A": 200, "T": 150, "K": 100, "Q": 100, "J": 100, "9": 100}
_RUNS: dict[int, tuple[Kind, int]] = {3: ("tierce", 20), 4: ("cinquante", 50), 5: ("cent", 100)}
_RUN = re.compile("1{3,}")
_BIT = {card: 1 << 9 * SUITS.index(card[1]) + RANKS.index(card[0]) for card in DECK}
"""Nine bits for each suit: the empty ninth keeps a run from crossing into the next suit."""
_FOUR_BITS = {rank: sum(_BIT[rank + suit] for suit in SUITS) for rank in _FOURS}


class Declaration(NamedTuple):
    seat: Seat
    kind: Kind
    cards: tuple[Card, ...]
    """A run goes from its lowest card to its highest."""
    points: int


def fours(trump: Trump | None) -> Mapping[str, int]:
    """The points of each rank's four, best first."""
    return _NO_TRUMP_FOURS if trump == NO_TRUMP else _FOURS


def declared_by(
    seat: Seat, hand: Sequence[Card], trump: Trump | None = None
) -> tuple[Declaration, ...]:
    """A hand's declarations. Fours are taken out first; runs are found in what is left.

    They come by kind, best first, so that announcing the kinds in order reveals no suit.
    """
    held, found = sum(map(_BIT.__getitem__, hand)), []
    for rank, points in fours(trump).items():
        if held & (bits := _FOUR_BITS[rank]) == bits:
            held ^= bits
            found.append(Declaration(seat, "four", tuple(rank + s for s in SUITS), points))
    if held & held >> 1 & held >> 2:  # Three in a row, which most hands do not have.
        for run in _RUN.finditer(f"{held:b}"[::-1]):
            first, length = run.start() - run.start() // 9, len(run[0])
            kind, points = _RUNS[min(length, 5)]
            found.append(Declaration(seat, kind, DECK[first : first + length], points))
    return tuple(sorted(found, key=lambda declaration: -declaration.points))


def _rank(declaration: Declaration, trump: Trump) -> tuple[int, ...]:
    top = declaration.cards[-1]
    if declaration.kind == "four":
        return 1, -list(fours(trump)).index(top[0])
    return 0, declaration.points, RANKS.index(top[0]), top[1] == trump


def scoring_team(declarations: Sequence[Declaration], trump: Trump) -> Team | None:
    """The team with the best single declaration; nobody if the two teams' best are equal."""
    teams = {team_of(d.seat) for d in declarations}
    if len(teams) > 1:
        ranks = [(_rank(d, trump), team_of(d.seat)) for d in declarations]
        best, _ = max(ranks)
        teams = {team for rank, team in ranks if rank == best}
    return teams.pop() if len(teams) == 1 else None


def scoring_declarations(
    declarations: Sequence[Declaration], trump: Trump
) -> tuple[Declaration, ...]:
    """The declarations that score: all those of the team that has the best."""
    team = scoring_team(declarations, trump)
    return tuple([d for d in declarations if team_of(d.seat) == team])


def belote_suits(trump: Trump) -> Sequence[Suit]:
    return SUITS if trump == ALL_TRUMP else () if trump == NO_TRUMP else (trump,)


def belote_cards(suit: Suit) -> tuple[Card, Card]:
    return "K" + suit, "Q" + suit


def belote_holder(hands: Sequence[Sequence[Card]], suits: Sequence[Suit]) -> Seat | None:
    """A seat that holds the king and queen of one of these suits, if any does."""
    for king, queen in map(belote_cards, suits):
        for seat, hand in enumerate(hands):
            if king in hand and queen in hand:
                return seat
    return None
