"""Known deals, for a hub in this process. Their proof then fails, of course."""

from belote_hub.rules import shuffle
from support.positions import deck_for

TOP_TRUMPS = (
    "JH 9H AH 7H AS TS KS QS / 8H QH 9S 8S AD TD KD QD"
    " / JS 7S JD 9D 8D 7D AC TC / TH KH KC QC JC 9C 8C 7C"
)
"""South can claim once the jack has drawn a trump from each opponent."""


def rig_hands(monkeypatch, hands):
    """West deals these hands, from South, if South takes South's first card."""
    hands = [hand.split() for hand in hands.split("/")]
    deck = tuple(deck_for(hands, 3, 0, hands[0][0]))
    monkeypatch.setattr(shuffle, "first_dealer", lambda seed: 3)
    monkeypatch.setattr(shuffle, "shuffled_deck", lambda seed, index: deck)
