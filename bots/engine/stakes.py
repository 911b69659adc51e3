"""Turns card points into the deal's score, and the score into what it is worth to a team."""

import math
from typing import Final, NamedTuple

import numpy as np

from belote_hub.bots.engine.bitboards import Numbers
from belote_hub.bots.engine.compiler import called, inlined
from belote_hub.bots.engine.state import BELOTE, DECLARED, MULTIPLIER, TAKER, VALUE
from belote_hub.rules import Options
from belote_hub.rules.coinche.scoring import BASE, CAPOT_BASE
from belote_hub.rules.notation import CAPOT_BID
from belote_hub.rules.seats import Pair

ALL_POINTS: Final = 162
MARGIN, WORTH, MADE, PARTNERS, THEIRS = range(5)
"""The values that are kept of a move in a world. Only a bid has the last two: whether the auction
ends with the contract in the partner's hands, or in an opponent's."""
_TOTAL, _HELD, _TARGET, _DEALS_LEFT = 0, 2, 3, 4
_TIE, _CAPOT, _BID_ONLY, _MUST_BEAT, _SAFE_BELOTE, _ROUNDING = range(5, 11)
_NEAR, _DEAL_POINTS, _DEAL_SPREAD = range(11, 14)
_TIES: Final = {"dedans": -1, "litige": 0, "made": 1}
_LAST_DEALS: Final = 3
"""Of a fixed number of deals, those in which the chance of winning outweighs the margin."""
_A_WIN: Final = 4.3
"""Near the end: what a won game is worth over a lost one, in spreads of a deal's margin."""


class Pace(NamedTuple):
    """How fast a game's totals move."""

    near: int
    """Further than this from the target, the chance of winning is almost linear in points."""
    points: int
    """What a deal adds to the two totals together."""
    spread: int
    """The standard deviation of a deal's margin."""


def pace_of(options: Options) -> Pace:
    if options.variant == "classic":
        return Pace(300, 190, 140)
    return Pace(250, 125, 130) if options.scoring == "bid_only" else Pace(550, 300, 270)


def new_stakes(options: Options, totals: Pair, held: int, deals_played: int = 0) -> Numbers:
    length = options.target, options.deals and options.deals - deals_played
    scoring = _TIES[options.tie], options.capot, options.scoring == "bid_only"
    house = options.must_beat_defence, options.safe_belote, options.rounding
    return np.array([*totals, held, *length, *scoring, *house, *pace_of(options)], np.int64)


@inlined
def _classic(state: Numbers, stakes: Numbers, takers: int, cards: int) -> tuple[int, int, bool]:
    """The takers' score, the defenders', and whether the contract is made."""
    declared = state[DECLARED] + state[DECLARED + 1]
    belote, their_belote = state[BELOTE + takers], state[BELOTE + 1 - takers]
    own = cards + state[DECLARED + takers] + belote
    theirs = ALL_POINTS + declared + belote + their_belote - own
    sweep = not 0 <= cards <= ALL_POINTS
    everything = (stakes[_CAPOT] if sweep else ALL_POINTS) + declared + stakes[_HELD]
    lead = cards if sweep else own - theirs or stakes[_TIE]
    if lead == 0:
        return own if stakes[_DEALS_LEFT] == 1 else 0, theirs, False
    if lead < 0:
        kept = belote * stakes[_SAFE_BELOTE]
        return kept, everything + their_belote + belote - kept, False
    if sweep:
        return everything + belote, their_belote, True
    return own + stakes[_HELD], theirs, True


@inlined
def _coinche(state: Numbers, stakes: Numbers, takers: int, cards: int) -> tuple[int, int, bool]:
    value, declared = state[VALUE], state[DECLARED] + state[DECLARED + 1]
    belote, their_belote = state[BELOTE + takers], state[BELOTE + 1 - takers]
    own = cards + state[DECLARED + takers]
    theirs = ALL_POINTS + declared - own
    sweep = not 0 <= cards <= ALL_POINTS
    above = own + belote > theirs + their_belote or not stakes[_MUST_BEAT]
    made = cards > 0 if sweep else value != CAPOT_BID and own + belote >= value and above
    if made and state[MULTIPLIER] == 1:
        if stakes[_BID_ONLY]:
            own = theirs = 0
        elif sweep:
            own, theirs = cards + declared, 0
        return value + own + belote, theirs + their_belote, True
    base = CAPOT_BASE if sweep or value == CAPOT_BID else BASE
    stake = (value + (0 if stakes[_BID_ONLY] else base + declared)) * state[MULTIPLIER]
    if not stakes[_SAFE_BELOTE]:
        stake, belote, their_belote = stake + belote + their_belote, 0, 0
    return belote + stake * made, their_belote + stake * (not made), made


@called
def scored(state: Numbers, stakes: Numbers, cards: int) -> tuple[int, int, bool]:
    """Both teams' scores, and whether the contract is made. `cards` is as in `state.result`."""
    takers = state[TAKER] & 1
    cards = ALL_POINTS - cards if takers else cards
    if state[VALUE]:
        own, theirs, made = _coinche(state, stakes, takers, cards)
    else:
        own, theirs, made = _classic(state, stakes, takers, cards)
    if stakes[_ROUNDING]:
        own, theirs = (own + 5) // 10 * 10, (theirs + 5) // 10 * 10
    return (theirs, own, made) if takers else (own, theirs, made)


def near_the_end(stakes: Numbers) -> bool:
    if stakes[_DEALS_LEFT]:
        return bool(stakes[_DEALS_LEFT] <= _LAST_DEALS)
    best = max(stakes[_TOTAL], stakes[_TOTAL + 1])
    return bool(best + stakes[_HELD] + stakes[_NEAR] >= stakes[_TARGET])


_near_the_end = inlined(near_the_end)


def may_end_now(stakes: Numbers) -> bool:
    """Whether an ordinary contract would end the game."""
    if stakes[_DEALS_LEFT]:
        return bool(stakes[_DEALS_LEFT] == 1)
    best = max(stakes[_TOTAL], stakes[_TOTAL + 1])
    return bool(best + stakes[_HELD] + stakes[_DEAL_POINTS] >= stakes[_TARGET])


@called
def worth(stakes: Numbers, score0: int, score1: int) -> float:
    """North-South's margin, giving way near the end to their chance of winning the game."""
    if not _near_the_end(stakes):
        return float(score0 - score1)
    total0, total1 = stakes[_TOTAL] + score0, stakes[_TOTAL + 1] + score1
    lead, spread, target = float(total0 - total1), stakes[_DEAL_SPREAD], stakes[_TARGET]
    if stakes[_DEALS_LEFT]:
        # A deal that is thrown in scores nothing, and does not count.
        deals_left = float(stakes[_DEALS_LEFT] - (score0 + score1 > 0))
    elif max(total0, total1) >= target and lead != 0:
        deals_left = 0.0
    else:
        deals_left = max(0.5, (2 * target - total0 - total1) / stakes[_DEAL_POINTS])
    edge = lead / math.sqrt(lead * lead + deals_left * spread * spread) if lead else 0.0
    # A game that is decided either way is still played for its points.
    return float((score0 - score1) / 4 + _A_WIN / 2 * spread * edge)
