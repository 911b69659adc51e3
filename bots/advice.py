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
    "trump_jack": "You would hold the jack of {suit}, the best trump",
    "better_trump": "You make it more often in {trump} than in {other_trump}",
    "they_would_take": "If you pass, an opponent takes about {chances} times in 10",
    "last_chance": "If you pass, the deal will probably be thrown in",
    "take_pays": "It is no sure contract, but on average it scores more than passing",
    "must_take": "The dealer may not pass, and {trump} should do best",
    "wait_for_suit": "You are stronger in {suit}, which you may take in the second round",
    "partner_may_take": "If you pass, your partner takes about {chances} times in 10",
    "too_risky": "A failed contract costs the whole deal, and this one is not worth the risk: pass",
    "equal_bids": "It is a close call: another choice is about as good",
    "belote": "You hold the king and queen of trump: belote is worth 20 points",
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
    "double_them": "The opponents look more likely to fail than to make it: double",
    "no_double": "The opponents make it about {chances} times in 10: do not double",
    "redouble_them": "Your side looks more likely to make it than to fail: redouble",
    "stay_doubled": "The bid is doubled, so nobody can bid higher: pass",
    "game_at_stake": "The game may end on this deal, so play for the score: bid {value} in {trump}",
    # Calls.
    "partner_called": "Your partner called for {suit}",
    "trusts_call": "The {other} might score more, but a call is worth answering",
    "call_costs": "Your partner called for {suit}, but leading them now would cost too much",
    "call_for": "This discard asks your partner for {suit}, where you hold the {kept}",
    "no_false_call": "The {other} would call for {suit}, where you would not hold the best card",
    # Leading.
    "draw_trumps": "You took: lead trump to draw the opponents' trumps",
    "trump_for_partner": "Your partner took: lead trump for them",
    "cash_master": "No other player holds a higher card of its suit than your {card}",
    "partner_can_ruff": "Your partner has no {suit} and may be able to trump",
    "force_taker": "The taker has no {suit}: make them spend a trump if they have one",
    "lead_low": "Lead a low card and keep your good ones",
    # Following.
    "feed_partner": "Your partner is winning so far: give them the {card}",
    "leave_to_partner": "Your partner is winning so far: keep your good cards",
    "win_trick": "The {card} is sure to win this trick",
    "lose_cheaply": "You cannot beat the best card on the table: give as few points as you can",
    "keep_ten": "The ace is on the table: keep your {card} for later",
    # This trick, as the search saw it.
    "wins_more_often": (
        "Your side wins this trick about {chances} times in 10 with the {card},"
        " and {other_chances} with the {other}"
    ),
    "risks_ruff": "An opponent would trump the {other} about {chances} times in 10",
    "partner_ruffs": "Your partner then trumps this trick about {chances} times in 10",
    "gives_more": "Your side should win this trick, and the {card} adds more than the {other}",
    "gives_less": "This trick is probably lost, and the {card} gives away less than the {other}",
    # The rest of the deal, as the search saw it.
    "save_now": "If you keep the {card}, it is more likely to fall to the opponents",
    "keep_safe": "Keep the {other}: played now, it is more likely to fall to the opponents",
    "keep_winner": "Keep the {other}: it may win a trick later",
    "protects": (
        "Your {kept} is then less likely to fall to the opponents than if you play the {other}"
    ),
    "sets_up": "Your {kept} is then more likely to win a trick than if you play the {other}",
    "catches": "Your side is then more likely to collect the {target} than if you play the {other}",
    "void_to_ruff": "It is the last of your {suit}, so you may get to trump that suit",
    "more_ruffs": "Your side then wins more tricks by trumping than if you play the {other}",
    "fewer_ruffs": "The opponents then win fewer tricks by trumping than if you play the {other}",
    "last_trick": (
        "The last trick and its 10 points are then likelier yours than if you play the {other}"
    ),
    "more_tricks": "Your side then tends to win more tricks than if you play the {other}",
    "for_capot": "Your side is then more likely to win every trick than if you play the {other}",
    "against_capot": (
        "The opponents are then less likely to win every trick than if you play the {other}"
    ),
    "to_make": "It gives your side a better chance of making the contract than the {other}",
    "to_defeat": "It gives your side a better chance of beating the contract than the {other}",
    "for_the_game": "The game is near its end, and this card gives the better chance of winning it",
    # Any card.
    "only_card": "This is the only card you may play",
    "equal": "The {other} is about equally good",
    "more_points": "Over many ways the cards may lie, it scores more than the {other}",
    # Only in reviews that an earlier release stored.
    "estimate": "The coach expects this deal to change your lead by about {points} points",
    "ruff": "You have no {suit}: trump to take the lead in this trick",
    "double_odds": "The opponents fail about {chances} times in 10: double",
    "redouble_odds": "Your side makes it about {chances} times in 10: redouble",
}
"""Every code, with its English sentence.

Those of `CARD_PARAMETERS` are cards (`TH`). `suit` is a suit (`H`), `trump` and `other_trump` a
suit, `NT` or `AT`, `value` a bid below capot, `worth` a multiple of 10, `chances` and
`other_chances` a whole number from 0 to 10, `count` a whole number of 2 or more, and `points` a
whole number that may be negative.
"""
CARD_PARAMETERS: Final = ("card", "other", "kept", "target")
NEARLY_EQUAL: Final = 2.0
"""The gap in margin within which two moves count as equal. It is one point of cards."""

_RANK_NAMES: Final = dict(
    zip("789TJQKA", ("seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"), strict=True)
)


def in_ten(chance: float) -> int:
    """A reader takes 10 for always and 0 for never, so those are kept for that."""
    return (
        round(10 * chance)
        if min(chance, 1 - chance) < 0.005
        else min(max(round(10 * chance), 1), 9)
    )


def parameters(code: str) -> tuple[str, ...]:
    return tuple(name for _, name, _, _ in Formatter().parse(REASONS[code]) if name)


class Reason(NamedTuple):
    code: str
    params: dict[str, str | int | float]

    def __str__(self) -> str:
        words = dict(self.params)
        for name, value in self.params.items():
            if isinstance(value, str) and name in CARD_PARAMETERS:
                words[name] = f"{_RANK_NAMES[value[0]]} of {SUIT_NAMES[value[1]]}"
            elif isinstance(value, str):
                words[name] = TRUMP_NAMES.get(value, value)
        return REASONS[self.code].format_map(words)


class Advice(NamedTuple):
    move: Move
    values: dict[Move, float]
    """For each legal move, the deal's expected score for the seat's team less the other team's."""
    reasons: tuple[Reason, ...]
    """The reasons: at least one, the most important first."""
    against: Mapping[Move, tuple[Reason, ...]] = {}
    """For each other legal card, why the advised one is played instead. Empty for a bid."""
