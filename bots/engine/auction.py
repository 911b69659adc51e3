"""Bidding by simulation: deal the unseen cards, and play out every bid.

Seats are counted from the dealer's right here, so the bidder after n passes is seat n % 4.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import ALL, Numbers, lowest, with_trump
from belote_hub.bots.engine.compiler import called, compiled, int64
from belote_hub.bots.engine.policy import (
    NETWORK,
    PASS,
    Network,
    bid_likelihood,
    bids,
    play_out,
    rate_bids,
)
from belote_hub.bots.engine.randomness import fraction, some_of
from belote_hub.bots.engine.stakes import scored, worth
from belote_hub.rules.bidding import MAX_BIDS

DEALT: Final = 12
"""A deal is each seat's first five cards, then its next two, then the card it gets unless it takes.
The card that the taker does not get goes to the seat that has none."""
MARGIN, WORTH, MADE = range(3)
_TRIES: Final = 50


@called
def deal_first(generator: Numbers, deal: Numbers, seat: int, hand: int, upcard: int) -> None:
    stock = ALL ^ hand ^ 1 << upcard
    for other in range(4):
        deal[other] = hand if other == seat else some_of(generator, stock, int64(5))
        stock &= ~deal[other]


@called
def deal_rest(generator: Numbers, deal: Numbers, upcard: int) -> None:
    stock = ALL ^ deal[0] ^ deal[1] ^ deal[2] ^ deal[3] ^ 1 << upcard
    for n in range(4, DEALT):
        deal[n] = some_of(generator, stock, int64(2 if n < 8 else n < DEALT - 1))
        stock ^= deal[n]


@called
def take(
    state: Numbers, deal: Numbers, upcard: int, taker: int, suit: int, undertrump: int, declare: int
) -> None:
    for seat in range(4):
        last = 1 << upcard if seat == taker else deal[8 + seat] or deal[8 + taker]
        state[st.HAND + seat] = with_trump(deal[seat] | deal[4 + seat] | last, suit)
    turned = lowest(with_trump(1 << upcard, suit))
    st.start(state, int64(0), taker, turned, undertrump, declare)


@compiled(
    f"void({NETWORK}, int64[::1], int64[::1], UniTuple(int64, 5), int64, int64[::1],"
    " float64[:, ::1])"
)
def simulate(
    network: Network,
    generator: Numbers,
    stakes: Numbers,
    position: tuple[int, int, int, int, int],
    worlds: int,
    scratch: Numbers,
    sums: NDArray[np.float64],
) -> None:
    """Add to `sums[bid]` each world's `MARGIN` and `WORTH` for team 0, and 1 if it is `MADE`."""
    hand, upcard, passes, undertrump, declare = position
    state, deal = scratch[: st.SIZE], scratch[st.SIZE :]
    seat = passes % 4
    for _ in range(worlds):
        for _ in range(_TRIES):
            deal_first(generator, deal, seat, hand, upcard)
            chance = 1.0
            for number in range(passes):
                if number % 4 != seat:
                    chance *= bid_likelihood(network, deal[number % 4], upcard, number, int64(PASS))
            if fraction(generator) < chance:
                break
        deal_rest(generator, deal, upcard)
        for bid in range(PASS + 1):
            if not bids(upcard, passes) >> bid & 1:
                continue
            number, suit = passes, bid
            while suit == PASS and number < MAX_BIDS - 1:
                number += 1
                suit = rate_bids(network, deal[number % 4], upcard, number)
            score0 = score1 = 0
            if suit != PASS:
                take(state, deal, upcard, number % 4, suit, undertrump, declare)
                score0, score1, made = scored(state, stakes, play_out(network, state))
                sums[bid, MADE] += made
            sums[bid, MARGIN] += score0 - score1
            sums[bid, WORTH] += worth(stakes, score0, score1)
