"""What a seat's bids say of its hand.

A history has a row for the auction before each bid, and a last row for the auction as it stands.
"""

from belote_hub.bots.engine import auction as au
from belote_hub.bots.engine.bitboards import Numbers
from belote_hub.bots.engine.compiler import called
from belote_hub.bots.engine.convention import bid_fit
from belote_hub.bots.engine.policy import Network
from belote_hub.bots.engine.randomness import fraction
from belote_hub.bots.engine.takes import take_likelihood


@called
def bids_likelihood(network: Network, history: Numbers, seat: int, hand: int) -> float:
    """How likely the seat was to say all that it did, had it bid on this hand."""
    chance = 1.0
    for n in range(seat - history[0, au.LEADER] & 3, len(history) - 1, 4):
        if au.is_coinche(history[n]):
            chance *= bid_fit(history[n], hand, history[n + 1, au.LAST])
        else:
            chance *= take_likelihood(network, history[n], hand, history[n + 1, au.LAST])
    return chance


@called
def two_others(generator: Numbers, seat: int) -> tuple[int, int]:
    """Two of the other three seats, at random."""
    left_out = int(3 * fraction(generator))
    return seat + 1 + (left_out + 1) % 3 & 3, seat + 1 + (left_out + 2) % 3 & 3
