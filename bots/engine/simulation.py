"""Bidding by simulation: deal the unseen cards, finish the auction, and play the contract out."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import auction as au
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import ALL, Numbers, count, with_trump
from belote_hub.bots.engine.compiler import called, compiled, inlined, int64
from belote_hub.bots.engine.convention import usual_bid
from belote_hub.bots.engine.policy import NETWORK, Network, play_out
from belote_hub.bots.engine.randomness import fraction, some_of
from belote_hub.bots.engine.reading import bids_likelihood, two_others
from belote_hub.bots.engine.stakes import MADE, MARGIN, PARTNERS, THEIRS, WORTH, scored, worth
from belote_hub.bots.engine.takes import rate_takes

DEALT: Final = 12
"""A classic deal is each seat's first five cards, then its next two, then the card it gets unless
it takes. The card that the taker does not get goes to the seat that has none. In Coinche the first
four are the whole hands."""
CONTRACTS: Final = 4 * au.TRUMP_COUNT
_TRIES: Final = 50
_SWAPS: Final = 16
"""Between one Coinche deal and the next."""
_FIRST_SWAPS: Final = 400


@called
def deal_first(generator: Numbers, deal: Numbers, seat: int, hand: int, turned: int) -> None:
    stock = ALL ^ hand ^ turned
    for other in range(4):
        deal[other] = hand if other == seat else some_of(generator, stock, count(hand))
        stock &= ~deal[other]


@called
def deal_rest(generator: Numbers, deal: Numbers, turned: int) -> None:
    stock = ALL ^ deal[0] ^ deal[1] ^ deal[2] ^ deal[3] ^ turned
    for n in range(4, DEALT):
        deal[n] = some_of(generator, stock, min(count(stock), 2 if n < 8 else 1))
        stock ^= deal[n]


@called
def begin_play(auction: Numbers, deal: Numbers, state: Numbers) -> None:
    au.settle(auction, state)
    taker = auction[au.HOLDER]
    for seat in range(4):
        last = 0 if seat == taker else deal[8 + seat] or deal[8 + taker]
        state[st.HAND + seat] = with_trump(deal[seat] | deal[4 + seat] | last, auction[au.TRUMP])
    state[st.HAND + taker] |= state[st.TURNED]
    st.start(state)


@called
def finish_auction(network: Network, auction: Numbers, deal: Numbers) -> None:
    while not au.is_over(auction):
        hand = deal[auction[au.TURN]]
        if au.is_coinche(auction):
            au.say(auction, usual_bid(auction, hand))
        else:
            au.say(auction, rate_takes(network, auction, hand))


@inlined
def _deal_classic(
    network: Network, generator: Numbers, history: Numbers, hand: int, deal: Numbers
) -> None:
    """Deal until the others' hands would have bid as they did."""
    seat, turned = history[-1, au.TURN], 1 << history[-1, au.UPCARD]
    # A take is rarer than passes are, so it needs more tries.
    for _ in range(_TRIES * (1 if history[-1, au.HOLDER] == au.NOBODY else 8)):
        deal_first(generator, deal, seat, hand, turned)
        chance, needed = 1.0, fraction(generator)
        for other in range(4):
            if other != seat and chance > needed:
                chance *= bids_likelihood(network, history, other, deal[other])
        if chance > needed:
            break
    deal_rest(generator, deal, turned)


@inlined
def _swap_cards(
    network: Network, generator: Numbers, history: Numbers, deal: Numbers, swaps: int
) -> None:
    """Metropolis steps. Too few random deals fit a long auction for dealing afresh to find them."""
    for _ in range(swaps):
        one, two = two_others(generator, history[-1, au.TURN])
        cards = some_of(generator, deal[one], int64(1)) | some_of(generator, deal[two], int64(1))
        before = after = 1.0
        for seat in (one, two):
            before *= bids_likelihood(network, history, seat, deal[seat])
            after *= bids_likelihood(network, history, seat, deal[seat] ^ cards)
        if fraction(generator) * before < after:
            deal[one] ^= cards
            deal[two] ^= cards


@compiled(f"void({NETWORK}, int64[::1], int64[:, ::1], int64, int64[:, ::1])")
def imagine(
    network: Network, generator: Numbers, history: Numbers, hand: int, deals: Numbers
) -> None:
    """Fill `deals`, which start as zeros, with ones that fit the seat's hand and the bids."""
    for n in range(len(deals)):
        if not au.is_coinche(history[0]):
            _deal_classic(network, generator, history, hand, deals[n])
            continue
        if n == 0 or len(history) == 1:
            deal_first(generator, deals[n], history[-1, au.TURN], hand, int64(0))
        else:
            for seat in range(4):
                deals[n, seat] = deals[n - 1, seat]
        if len(history) > 1:
            _swap_cards(network, generator, history, deals[n], _SWAPS if n else _FIRST_SWAPS)


@called
def _outcome(
    network: Network, stakes: Numbers, auction: Numbers, deal: Numbers, ends: Numbers
) -> tuple[int, int, bool]:
    """The scores if nobody says any more. Each trump and opener is played out once, into `ends`."""
    if auction[au.HOLDER] == au.NOBODY:
        return 0, 0, False
    state = ends[4 * auction[au.TRUMP] + au.opener(auction)]
    if not state[st.MULTIPLIER]:
        begin_play(auction, deal, state)
        play_out(network, state)
    state[st.VALUE], state[st.MULTIPLIER] = auction[au.VALUE], auction[au.MULTIPLIER]
    return scored(state, stakes, st.result(state))


@compiled(
    f"void({NETWORK}, int64[::1], int64[:, ::1], int64[:, ::1], int64[::1], int64[:, ::1],"
    " float64[:, :, ::1])"
)
def try_bids(
    network: Network,
    stakes: Numbers,
    auctions: Numbers,
    deals: Numbers,
    bids: Numbers,
    ends: Numbers,
    values: NDArray[np.float64],
) -> None:
    """Set `values[deal, bid]` for North-South. `auctions` is the one that stands, and a spare.

    `MADE` is of the contract that the bid names or doubles, whatever is said after it.
    """
    auction = auctions[1]
    for n in range(len(deals)):
        for contract in range(CONTRACTS):
            ends[contract, st.MULTIPLIER] = 0
        for place in range(len(bids)):
            au.copy(auctions[0], auction)
            au.say(auction, bids[place])
            made = bids[place] != au.PASS and _outcome(network, stakes, auction, deals[n], ends)[2]
            finish_auction(network, auction, deals[n])
            score0, score1, _ = _outcome(network, stakes, auction, deals[n], ends)
            values[n, place, MARGIN] = score0 - score1
            values[n, place, WORTH] = worth(stakes, score0, score1)
            values[n, place, MADE] = made
            holder, seat = auction[au.HOLDER], auctions[0, au.TURN]
            values[n, place, PARTNERS] = holder == seat ^ 2
            values[n, place, THEIRS] = holder != au.NOBODY and holder - seat & 1 == 1
