"""Turns card points into the deal's score, and the score into what it is worth to a team."""

import math
from typing import Final

import numpy as np

from belote_hub.bots.engine.bitboards import Numbers
from belote_hub.bots.engine.compiler import called, inlined
from belote_hub.bots.engine.state import BELOTE, DECLARED, TAKER
from belote_hub.rules import Options
from belote_hub.rules.seats import Pair

ALL_POINTS: Final = 162
_TOTAL, _HELD, _TARGET, _TIE = 0, 2, 3, 4
_TIES: Final = {"dedans": -1, "litige": 0, "made": 1}

_NEAR: Final = 300
"""Further than this from the target, the chance of winning is almost linear in points."""
_A_WIN: Final = 600
"""Near the target: the points of margin that a won game is worth over a lost one."""
_DEAL_POINTS: Final = 190
_DEAL_VARIANCE: Final = 140**2


def new_stakes(options: Options, totals: Pair, held: int) -> Numbers:
    return np.array([*totals, held, options.target, _TIES[options.tie]], np.int64)


@called
def scored(state: Numbers, stakes: Numbers, cards: int) -> tuple[int, int, bool]:
    """Both teams' scores, and whether the contract is made. `cards` is as in `state.result`."""
    sign = 1 - 2 * (state[TAKER] & 1)
    capot = not 0 <= cards <= ALL_POINTS
    count0 = cards + state[DECLARED] + state[BELOTE]
    count1 = ALL_POINTS - cards + state[DECLARED + 1] + state[BELOTE + 1]
    lead = cards if capot else count0 - count1 or sign * stakes[_TIE]
    if lead == 0:
        return (0, count1, False) if sign > 0 else (count0, 0, False)
    made = lead * sign > 0
    if capot or not made:
        everything = (
            max(cards, ALL_POINTS - cards, ALL_POINTS) + state[DECLARED] + state[DECLARED + 1]
        )
        count0 = state[BELOTE] + everything * (lead > 0)
        count1 = state[BELOTE + 1] + everything * (lead < 0)
    return count0 + stakes[_HELD] * (lead > 0), count1 + stakes[_HELD] * (lead < 0), made


@inlined
def worth(stakes: Numbers, score0: int, score1: int) -> float:
    """North-South's margin, giving way near the target to their chance of winning the game."""
    target = stakes[_TARGET]
    if max(stakes[_TOTAL], stakes[_TOTAL + 1]) + stakes[_HELD] + _NEAR < target:
        return float(score0 - score1)
    total0, total1 = stakes[_TOTAL] + score0, stakes[_TOTAL + 1] + score1
    lead = float(total0 - total1)
    over = max(total0, total1) >= target and lead != 0
    deals_left = 0.0 if over else max(0.5, (2 * target - total0 - total1) / _DEAL_POINTS)
    edge = lead / math.sqrt(lead * lead + deals_left * _DEAL_VARIANCE)
    # A game that is decided either way is still played for its points.
    return (score0 - score1) / 4 + _A_WIN / 2 * edge
