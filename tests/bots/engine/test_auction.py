"""The engine has its own copy of both auctions and of the convention. They must agree."""

import numba

from belote_hub.bots import convention
from belote_hub.bots.encoding import bid_number, history_of
from belote_hub.bots.engine.auction import is_coinche, is_over
from belote_hub.bots.engine.bitboards import mask
from belote_hub.bots.engine.convention import usual_bid
from belote_hub.bots.engine.takes import legal_takes
from support.positions import every_option, every_turn, turn_view


@numba.njit(_nrt=False)
def read(auction, hand):
    return is_over(auction), usual_bid(auction, hand) if is_coinche(auction) else legal_takes(
        auction
    )


def test_the_engine_bids_the_convention_and_knows_what_is_legal_and_when_it_is_over():
    words = set()
    for seed in range(300):
        turns = every_turn(seed, "beginner" if seed % 3 else "random", every_option)
        history = history_of(turns[-1])
        assert read(history[-1], 0)[0], seed
        for auction, deal in zip(history[:-1], turns, strict=False):
            if deal.upcard:
                expected = sum(1 << bid_number(move) for move in deal.legal)
            else:
                words.add(word := convention.say(turn_view(deal)))
                expected = bid_number(word)
            assert read(auction, mask(deal.hands[deal.turn], "NT")) == (False, expected), seed
    assert {"pass", "double", "bid:80:S", "bid:120:C", "bid:90:NT", "bid:100:AT"} <= words
