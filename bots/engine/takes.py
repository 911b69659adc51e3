"""How the engine expects a seat to bid in classic Belote: by the network, or by a rule of thumb."""

from typing import Final

from belote_hub.bots.engine import auction as au
from belote_hub.bots.engine.auction import PASS
from belote_hub.bots.engine.bitboards import WITH_A_SUIT, Numbers
from belote_hub.bots.engine.compiler import compiled, inlined
from belote_hub.bots.engine.convention import appraisal
from belote_hub.bots.engine.features import bid_features
from belote_hub.bots.engine.network import BID_POINTS, UNIT, WIDTH, score
from belote_hub.bots.engine.policy import NETWORK, Network, likelihood
from belote_hub.rules.bidding import MAX_BIDS

_POINT: Final = UNIT // BID_POINTS
"""The score of one point of margin."""
_TEMPERATURE: Final = 8.0 * _POINT
_NO_SUIT: Final = 0b110000


@inlined
def legal_takes(auction: Numbers) -> int:
    """A bit for each legal bid."""
    higher = _NO_SUIT if auction[au.OFFERED] == au.TRUMP_COUNT else 0
    if auction[au.HOLDER] != au.NOBODY:
        return int(1 << PASS | higher & -2 << auction[au.TRUMP])
    turned = 1 << (auction[au.UPCARD] >> 3)
    may_pass = auction[au.SPOKEN] < MAX_BIDS - 1 or not auction[au.DEALER_TAKES]
    return int(may_pass << PASS | higher | (turned if auction[au.SPOKEN] < 4 else 15 ^ turned))


@inlined
def _gain_without_a_suit(auction: Numbers, cards: int, trump: int) -> int:
    """In points of margin. It is above 0 about where `basic` takes."""
    worth, _, _, tricks = appraisal(cards, trump)
    over_partner = auction[au.HOLDER] == auction[au.TURN] ^ 2
    gain = 5 + (worth - 80) * 3 // 2 if worth else 14 * tricks - 63
    return int(gain - 30 * over_partner)


@compiled(f"int64({NETWORK}, int64[::1], int64)")
def rate_takes(network: Network, auction: Numbers, hand: int) -> int:
    """Score each legal bid by its gain over passing, and return the best."""
    weights, context, scores = network[0][WITH_A_SUIT], network[1], network[2]
    for unit in range(WIDTH):
        context[unit] = 0
    takes, upcard = legal_takes(auction), auction[au.UPCARD]
    best, scores[PASS] = PASS, 0
    for trump in range(auction[au.OFFERED]):
        if takes >> trump & 1:
            if trump < 4:
                features = bid_features(hand, upcard, trump, auction[au.SPOKEN])
                scores[trump] = score(weights, context, features)
            else:
                scores[trump] = _POINT * _gain_without_a_suit(auction, hand | 1 << upcard, trump)
            if scores[trump] > scores[best] or not takes >> best & 1:
                best = trump
    return best


@inlined
def take_likelihood(network: Network, auction: Numbers, hand: int, bid: int) -> float:
    best = rate_takes(network, auction, hand)
    return likelihood(network[2], legal_takes(auction), best, bid, _TEMPERATURE)
