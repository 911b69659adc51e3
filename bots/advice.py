"""What the coach says. Reasons are codes, so that each client words them in its own language."""

from collections.abc import Mapping
from string import Formatter
from typing import Final, NamedTuple

from belote_hub.rules.cards import SUIT_NAMES, TRUMP_NAMES, Move

REASONS: Final[Mapping[str, str]] = {
    # Bidding.
    "take_odds": "You make this contract about {chances} times in 10",
    "pass_odds": "With {suit} as trump you would make it about {chances} times in 10: pass",
    "jack_and_nine": "You would hold the jack and nine of {suit}, the two best trumps",
    "long_trumps": "You would hold at least {count} trumps",
    "side_aces": "You hold {count} aces outside trump",
    "no_top_trump": "You would start with neither the jack nor the nine of {suit}",
    "many_aces": "You would hold {count} aces, the best cards in no-trump",
    "many_jacks": "You would hold {count} jacks, the best cards in all-trump",
    "pass_trump_odds": "In {trump} you would make it about {chances} times in 10: pass",
    "leave_contract": "Your partner has the contract: leave it with them",
    # Coinche's auction.
    "bid_one_top": "You hold {count} trumps with the {card}: bid {value}",
    "bid_jack_nine": "You hold the jack and nine of {suit}: bid {value}",
    "bid_jack_nine_aces": "You hold the jack and nine of {suit} and {count} side aces: bid {value}",
    "bid_jack_nine_extras": (
        "You hold the jack and nine of {suit} and {count} extras"
        " (side aces, trumps beyond three, belote): bid {value}"
    ),
    "bid_aces": "You hold {count} aces, the best cards in no-trump: bid {value}",
    "bid_jacks": "You hold {count} jacks, the best cards in all-trump: bid {value}",
    "raise_partner": "Your partner bid {trump}: raise to {value}",
    "top_card": "You hold the {card}, the best card of its suit",
    "second_trump": "You hold the nine of {suit}, the second best trump",
    "outbid": "Bid {value} in {trump} rather than leave the opponents the contract",
    "hand_worth": "On its own, your hand is worth about {worth} in {trump}",
    "bid_on": "Your side has the cards for more: bid {value}",
    "capot_odds": "Your side wins every trick about {chances} times in 10",
    "no_opening": "You have no three trumps with the jack, or with the nine and an ace: pass",
    "no_support": "Your partner bid {trump}, and you have nothing to add: pass",
    "said_all": "You have already told your partner what you hold: pass",
    "their_suit": "You are strong in {suit}, which the opponents bid: pass",
    "rather_defend": "You should do as well by defending as by bidding: pass",
    "no_risk": "The game may end on this deal: do not risk a contract",
    "too_high": "The bidding is already too high for your hand: pass",
    "double_odds": "The opponents fail about {chances} times in 10: double",
    "no_double": "The opponents make it about {chances} times in 10: do not double",
    "redouble_odds": "Your side makes it about {chances} times in 10: redouble",
    "stay_doubled": "The bid is doubled, so nobody can bid higher: pass",
    "game_at_stake": "The game may end on this deal, so play for the score: bid {value} in {trump}",
    # Leading.
    "draw_trumps": "You took: lead trump to draw the opponents' trumps",
    "trump_for_partner": "Your partner took: lead trump for them",
    "cash_master": "Nobody has a higher card in this suit: lead the {card}",
    "partner_can_ruff": "Your partner has no {suit} and may be able to trump",
    "force_taker": "The taker has no {suit}: make them spend a trump if they have one",
    "lead_low": "Lead a low card and keep your good ones",
    # Following.
    "feed_partner": "Your partner is winning this trick: give them the {card}",
    "leave_to_partner": "Your partner is winning this trick: keep your good cards",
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

`card` is a card (`TH`), `suit` a suit (`H`), `trump` a suit, `NT` or `AT`, `value` a bid below
capot, `worth` a multiple of 10, `chances` a whole number from 0 to 10, `count` a whole number of 2
or more, and `points` a whole number that may be negative.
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
        if isinstance(trump := words.get("trump"), str):
            words["trump"] = TRUMP_NAMES[trump]
        return REASONS[self.code].format_map(words)


class Advice(NamedTuple):
    move: Move
    values: dict[Move, float]
    """For each legal move, the deal's expected score for the seat's team less the other team's."""
    reasons: tuple[Reason, ...]
    """The reasons: at least one, the most important first."""
