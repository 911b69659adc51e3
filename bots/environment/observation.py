"""A seat's view as numbers. docs/training.md has the layout, on which trained policies depend."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from types import MappingProxyType
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.environment.actions import ACTIONS, BID_VALUES, NUMBERS
from belote_hub.rules import DECK, Malformed, Options, Trick, View
from belote_hub.rules.cards import SUITS, TRUMPS, Move
from belote_hub.rules.notation import PASS
from belote_hub.rules.ruleset import terms_of
from belote_hub.rules.seats import SEATS, Seat, team_of

Observation: TypeAlias = dict[str, NDArray[Any]]

RULES: Final = (
    ("variant", "coinche"),
    ("declarations", True),
    ("undertrump", True),
    ("no_and_all_trump", True),
    ("rounding", True),
    ("safe_belote", True),
    ("must_beat_defence", True),
    ("scoring", "bid_only"),
    ("tie", "made"),
    ("tie", "dedans"),
    ("thrown_in", "same_dealer"),
    ("thrown_in", "dealer_takes"),
    ("capot", 250),
    ("capot", 162),
)
_KINDS: Final = ("tierce", "cinquante", "cent", "four")
_CALLS: Final = ("direct", "indirect")
_CARDS: Final = len(DECK)
_BIDS: Final = len(ACTIONS) - _CARDS
_SIZES: Final = {
    "hand": _CARDS,
    "upcard": _CARDS,
    "trick": 4 * _CARDS,
    "played": 4 * _CARDS,
    "tricks": 8 * _CARDS,
    "voids": 4 * len(SUITS),
    "dealer": 4,
    "turn": 4,
    "leader": 4,
    "bids": 4 * _BIDS,
    "opening_passes": 8,
    "bidder": 4,
    "trump": len(TRUMPS),
    "value": len(BID_VALUES),
    "doubled": 2,
    "declared": 4 * len(_KINDS),
    "shown": 4 * _CARDS,
    "belotes": 4 * len(SUITS),
    "rules": len(RULES),
    "signals": len(_CALLS),
    "score": 5,
}
SIZE: Final = sum(_SIZES.values())
LAYOUT: Final[Mapping[str, slice]] = MappingProxyType(
    {
        name: slice(end - size, end)
        for (name, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
    }
)
"""Where each part of an observation is."""

_BY_SEAT: Final = (
    "trick", "played", "voids", "dealer", "turn", "leader",
    "bids", "bidder", "declared", "shown", "belotes",
)  # fmt: skip
_AT: Final[Mapping[str, int]] = {name: part.start for name, part in LAYOUT.items()}
_SUIT: Final = {card: SUITS.index(card[1]) for card in DECK}
_IN_HAND: Final = {card: _AT["hand"] + NUMBERS[card] for card in DECK}
_TABLES: Final = 256
"""For how many deals at once the work that four seats share is remembered."""


def _order_for(viewer: Seat) -> NDArray[np.intp]:
    """Parts are filled in from South. Taken in this order, they begin with the viewer."""
    order = np.arange(SIZE)
    for name in _BY_SEAT:
        order[LAYOUT[name]] = np.roll(order[LAYOUT[name]], -viewer * _SIZES[name] // 4)
    return order


_ORDERS: Final = tuple(map(_order_for, SEATS))


def observe(view: View) -> Observation:
    """The `observation` and `action_mask` that the environment gives a seat with this view."""
    if not isinstance(view, View):
        raise Malformed(f"give a View, such as game.view(seat), not a {type(view).__name__}")
    if view.seat is None:
        raise Malformed("an observation is a seat's, and this view is a spectator's")
    # Setting a byte is several times quicker than setting an item of an array.
    flags = bytearray(_auction_and_tricks(view.options, view.dealer, view.bids, view.tricks))
    for card in view.hand:
        flags[_IN_HAND[card]] = 1
    if view.upcard:
        flags[_AT["upcard"] + NUMBERS[view.upcard]] = 1
    if view.turn is not None:
        flags[_AT["turn"] + view.turn] = 1
    if view.signals in _CALLS:
        flags[_AT["signals"] + _CALLS.index(view.signals)] = 1
    if view.taker is not None:
        _mark_table(flags, view)
        _mark_declarations(flags, view)
    numbers = np.frombuffer(flags, np.int8)[_ORDERS[view.seat]].astype(np.float32)
    numbers[LAYOUT["score"]] = _score(view, view.seat)
    mask = bytearray(len(ACTIONS))
    for move in view.legal:
        mask[NUMBERS[move]] = 1
    return {"observation": numbers, "action_mask": np.frombuffer(mask, np.int8)}


def highest_values() -> NDArray[np.float32]:
    """The most that each number of an observation can be. The least is 0."""
    highest = np.ones(SIZE, np.float32)
    highest[LAYOUT["declared"]] = 2
    highest[LAYOUT["score"]] = np.inf
    return highest


@lru_cache(maxsize=2 * _TABLES)
def _auction_and_tricks(
    options: Options, dealer: Seat, bids: tuple[Move, ...], tricks: tuple[Trick, ...]
) -> bytes:
    """The flags that stay the same while a trick is played. Each trick adds to those before."""
    if not tricks:
        return _auction(options, dealer, bids)
    flags = bytearray(_auction_and_tricks(options, dealer, bids, tricks[:-1]))
    leader, cards, _, _ = tricks[-1]
    led = _SUIT[cards[0]]
    for seat, card in enumerate(cards, leader):
        flags[_AT["played"] + seat % 4 * _CARDS + NUMBERS[card]] = 1
        flags[_AT["tricks"] + (len(tricks) - 1) * _CARDS + NUMBERS[card]] = 1
        if _SUIT[card] != led:
            flags[_AT["voids"] + seat % 4 * len(SUITS) + led] = 1
    return bytes(flags)


@lru_cache(maxsize=_TABLES)
def _rules(options: Options) -> bytes:
    return bytes(getattr(options, name) == value for name, value in RULES)


def _auction(options: Options, dealer: Seat, bids: tuple[Move, ...]) -> bytes:
    flags = bytearray(SIZE)
    flags[LAYOUT["rules"]] = _rules(options)
    flags[_AT["dealer"] + dealer] = 1
    for seat, move in enumerate(bids, dealer + 1):
        flags[_AT["bids"] + seat % 4 * _BIDS + NUMBERS[move] - _CARDS] = 1
    for place, move in enumerate(bids):
        if move != PASS:
            break
        flags[_AT["opening_passes"] + place] = 1
    if terms := terms_of(options, bids):
        flags[_AT["bidder"] + (dealer + 1 + terms.place) % 4] = 1
        flags[_AT["trump"] + TRUMPS.index(terms.trump)] = 1
        flags[LAYOUT["doubled"]] = terms.multiplier >= 2, terms.multiplier == 4
        if terms.value:
            flags[_AT["value"] + BID_VALUES.index(terms.value)] = 1
    return bytes(flags)


def _mark_table(flags: bytearray, view: View) -> None:
    leader = view.leader
    flags[_AT["leader"] + leader] = 1
    for seat, card in enumerate(view.trick, leader):
        flags[_AT["trick"] + seat % 4 * _CARDS + NUMBERS[card]] = 1
        if _SUIT[card] != (led := _SUIT[view.trick[0]]):
            flags[_AT["voids"] + seat % 4 * len(SUITS) + led] = 1


def _mark_declarations(flags: bytearray, view: View) -> None:
    for seat, kinds in enumerate(view.declared):
        for kind in kinds:
            flags[_AT["declared"] + seat * len(_KINDS) + _KINDS.index(kind)] += 1
    for seat, _, cards, _ in view.shown:
        for card in cards:
            flags[_AT["shown"] + seat * _CARDS + NUMBERS[card]] = 1
    for seat, suit in view.belotes:
        flags[_AT["belotes"] + seat * len(SUITS) + SUITS.index(suit)] = 1


def _score(view: View, viewer: Seat) -> tuple[float, ...]:
    team, deals = team_of(viewer), view.options.deals
    return (
        view.totals[team] / 1000,
        view.totals[1 - team] / 1000,
        view.held / 1000,
        0 if deals else view.options.target / 1000,
        (deals - view.deals_played) / 10,
    )
