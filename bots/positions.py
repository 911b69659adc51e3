"""Reading and checking the positions that people give to the solver and the sampler."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from belote_hub.rules import DECK, IllegalMove, Malformed, Options, parse_move
from belote_hub.rules.cards import FULL_HAND, TRUMP_NAMES, Card, Hands, Trump
from belote_hub.rules.errors import quoted
from belote_hub.rules.notation import parse_card, trump_named, words
from belote_hub.rules.ruleset import ruleset_of
from belote_hub.rules.seats import SEAT_NAMES, SEATS, Pair, Seat, right_of

Cards: TypeAlias = str | Iterable[str]
"""Cards as people write them: in a list, or in one text with spaces between."""


class Position(NamedTuple):
    """Four open hands, with no auction or history."""

    hands: Hands
    trump: Trump
    leader: Seat
    trick: tuple[Card, ...]
    tricks_won: Pair | None
    """None if each team has won some."""
    options: Options

    @property
    def turn(self) -> Seat:
        return right_of(self.leader, len(self.trick))

    @property
    def legal(self) -> tuple[Card, ...]:
        rule, undertrump = ruleset_of(self.options).tricks, self.options.undertrump
        hand = self.hands[self.turn]
        return rule.legal_cards(hand, self.trick, self.trump, undertrump=undertrump)


def read_position(
    hands: str | Iterable[Cards],
    trump: str,
    leader: Seat,
    trick: Cards,
    tricks_won: Pair | None,
    options: Options,
) -> Position:
    """Raises `Malformed`, or `IllegalMove` for a card on the table that the rules forbade."""
    if not isinstance(options, Options):
        raise Malformed(f"options must be an Options, not {quoted(options)}")
    if isinstance(leader, bool) or leader not in SEATS:
        raise Malformed(f"the leader must be a seat from 0 to 3, not {quoted(leader)}")
    leader, held, table = int(leader), read_hands(hands), read_cards(trick, "the trick")
    require_once([*table, *(card for hand in held for card in hand)])
    won = _read_tricks_won(tricks_won, FULL_HAND - _tricks_left(held, leader, table))
    position = Position(held, _read_trump(trump), leader, table, won, options)
    for place in range(1, len(table)):
        _require_legal(position, place)
    return position


def read_cards(cards: Cards, where: str) -> tuple[Card, ...]:
    if not isinstance(cards, Iterable):
        raise Malformed(f"{where} must be cards, such as 'JH 9H', not {quoted(cards)}")
    try:
        return tuple(
            parse_card(str(c)) for c in (words(cards) if isinstance(cards, str) else cards)
        )
    except Malformed as error:
        raise Malformed(f"in {where}, {error}") from None


def read_hands(hands: str | Iterable[Cards]) -> Hands:
    if not isinstance(hands, Iterable):
        raise Malformed(f"give four hands, in a list or between slashes, not {quoted(hands)}")
    each: list[Cards] = [*(hands.split("/") if isinstance(hands, str) else hands)]
    if len(each) != len(SEATS):
        raise Malformed(f"give four hands, in a list or between slashes, not {len(each)}")
    return tuple(read_cards(each[seat], f"{SEAT_NAMES[seat]}'s hand") for seat in SEATS)


def require_once(cards: Sequence[Card]) -> None:
    """Raise `Malformed` unless these are all cards, and all different."""
    for card, times in Counter(cards).items():
        if card not in DECK:
            raise Malformed(f"{quoted(card)} is not a card")
        if times > 1:
            raise Malformed(
                f"{card} is in the position {'twice' if times == 2 else f'{times} times'}"
            )


def _read_trump(text: object) -> Trump:
    for trump, name in TRUMP_NAMES.items():
        if "-".join(str(text).lower().split()) == name:
            return trump
    try:
        return trump_named(parse_move(f"take:{text}")) or ""
    except Malformed:
        raise Malformed(f"the trump must be S, H, D, C, NT or AT, not {quoted(text)}") from None


def _tricks_left(hands: Hands, leader: Seat, trick: Sequence[Card]) -> int:
    if len(trick) >= len(SEATS):
        raise Malformed(f"a trick in play has three cards at most, and this one has {len(trick)}")
    sizes = {len(hands[seat]) + ((seat - leader) % 4 < len(trick)) for seat in SEATS}
    if len(sizes) > 1:
        held = ", ".join(f"{SEAT_NAMES[seat]} {len(hands[seat])}" for seat in SEATS)
        fewer = f"; {SEAT_NAMES[leader]} led, and who has played holds one fewer" if trick else ""
        raise Malformed(f"the hands are uneven: {held}{fewer}")
    if sizes == {0}:
        raise Malformed("the hands are empty: no card is left to play")
    return sizes.pop()


def _read_tricks_won(won: object, played: int) -> Pair | None:
    if won is None:
        return None if played else (0, 0)
    for pair in ((first, played - first) for first in range(played + 1)):
        if isinstance(won, Iterable) and tuple(won) == pair:
            return pair
    raise Malformed(f"tricks_won must be a pair that adds up to {played}, the tricks played")


def _require_legal(position: Position, place: int) -> None:
    seat, card = right_of(position.leader, place), position.trick[place]
    before, hand = position.trick[:place], (*position.hands[seat], card)
    rule, trump = ruleset_of(position.options).tricks, position.trump
    legal = rule.legal_cards(hand, before, trump, undertrump=position.options.undertrump)
    if card not in legal:
        why = rule.refuse_card(rule.broken_rules(hand, legal, before, trump)[card], before, trump)
        raise IllegalMove(why.rule, f"{SEAT_NAMES[seat]} could not have played {card}: {why}")
