"""What the coach says. Reasons are codes, so that each client words them in its own language."""

from collections.abc import Mapping
from string import Formatter
from typing import Final, NamedTuple

from belote_hub.rules.cards import SUIT_NAMES, Move

REASONS: Final[Mapping[str, str]] = {
    # Bidding.
    "take_odds": "You make this contract about {chances} times in 10",
    "pass_odds": "With {suit} as trump you would make it about {chances} times in 10: pass",
    "jack_and_nine": "You would hold the jack and nine of {suit}, the two best trumps",
    "long_trumps": "You would hold at least {count} trumps",
    "side_aces": "You hold {count} aces outside trump",
    "no_top_trump": "You would start with neither the jack nor the nine of {suit}",
    # Leading.
    "draw_trumps": "You took: lead trump to draw the opponents' trumps",
    "trump_for_partner": "Your partner took: lead trump for them",
    "cash_master": "Nobody has a higher card in this suit: lead the {card}",
    "partner_can_ruff": "Your partner has no {suit} and may be able to trump",
    "force_taker": "The taker has no {suit}: make them spend a trump if they have one",
    "lead_low": "Lead a low card and keep your good ones",
    # Following.
    "feed_partner": "Your partner is winning this trick: give them the {card}",
    "leave_to_partner": "Your partner is winning this trick so far: keep your good cards",
    "win_trick": "The {card} is sure to win this trick",
    "ruff": "You have no {suit}: trump to take the lead in this trick",
    "lose_cheaply": "You cannot win this trick: give as few points as you can",
    "keep_ten": "The ace is on the table: keep your {card} for later",
    # Any card.
    "only_card": "This is the only card you may play",
    "belote": "You hold the king and queen of trump: belote is worth 20 points",
    "estimate": "With this move, expect a margin of about {points} points on this deal",
}
"""Every code, with its English sentence.

`card` is a card (`TH`), `suit` a suit (`H`), `chances` a whole number from 0 to 10, `count` a whole
number of 2 or more, and `points` a whole number that may be negative.
"""

_RANK_NAMES: Final = dict(
    zip("789TJQKA", ("seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"), strict=True)
)


def parameters(code: str) -> tuple[str, ...]:
    return tuple(name for _, name, _, _ in Formatter().parse(REASONS[code]) if name)


class Reason(NamedTuple):
    code: str
    params: dict[str, str | int | float]

    def __str__(self) -> str:
        words = dict(self.params)
        if isinstance(card := words.get("card"), str):
            words["card"] = f"{_RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"
        if isinstance(suit := words.get("suit"), str):
            words["suit"] = SUIT_NAMES[suit]
        return REASONS[self.code].format_map(words)


class Advice(NamedTuple):
    move: Move
    values: dict[Move, float]
    """For each legal move, the deal's expected score for the seat's team less the other team's."""
    reasons: tuple[Reason, ...]
    """The reasons: at least one, the most important first."""
