"""The shuffle is the documented one, and is uniform."""

from collections import Counter
from hashlib import sha256
from itertools import pairwise

import pytest

from belote_hub.rules import DECK, Options, shuffle

SECRET, NONCE = "00" * 32, "00112233445566778899aabbccddeeff"
SEED = "baa07a8e01e46b270765f1c8e5adf5301dc34fd898aae4df46eabd5313a29eba"
DECKS = 12_000


def test_known_answers():
    """Worked out from the protocol's text by a separate program. Old records depend on them."""
    seats = ["5f1c0a9e7b3d4c21", "bot", "bot", "bot"]
    assert shuffle.commitment("example", Options(), seats, SECRET) == (
        "3822e9a86c0aa54798908ce1653405439bc1d83df04523e6b6048b995efa7f3a"
    )
    assert shuffle.promise(NONCE) == (
        "3e6abf1b0f14ab78f711e66a636671ecfa053c26e8fc06356d8e485866c49ac3"
    )
    assert shuffle.game_seed(SECRET, [NONCE, None, None, None]) == SEED
    assert shuffle.first_dealer(SEED) == 0
    assert " ".join(shuffle.shuffled_deck(SEED, 0)) == (
        "QC 8D 7D KS TD JH 8S 7S TS KD 9D TC TH JC 9C 9H "
        "JS 7C JD QS KC AD 8H 9S AS AH 7H KH 8C QH QD AC"
    )
    assert " ".join(shuffle.shuffled_deck(SEED, 1)) == (
        "JS 9C 9S 9D TS QH QS JH QC TD 7C 8C KC JD 8H TC "
        "AD 8S AH QD KH 7H 8D AC AS 7S 9H 7D JC TH KD KS"
    )


def deviations(counts, cells, freedom):
    """How many standard deviations the chi-squared statistic lies above its mean."""
    due = counts.total() / cells
    chi = sum((n - due) ** 2 for n in counts.values()) / due + (cells - len(counts)) * due
    return (chi - freedom) / (2 * freedom) ** 0.5


def is_uniform(deck_for):
    """Is every card as likely in every place, and beside every other card?"""
    places, neighbours = Counter(), Counter()
    for number in range(DECKS):
        deck = deck_for(sha256(str(number // 10).encode()).hexdigest(), number % 10)
        places.update(enumerate(deck))
        neighbours.update(pairwise(deck))
    # Each deck fills every row and column once, which puts the means at 32 x 31 and 31 x 31.
    return max(deviations(places, 1024, 992), deviations(neighbours, 992, 961)) < 4


def test_the_shuffle_is_uniform():
    assert is_uniform(shuffle.shuffled_deck)


def swapping_with_any_card(seed, index):
    deck, stream = list(DECK), shuffle._stream(seed, f"deck-{index}")
    for place in range(32):
        other = next(stream) % 32
        deck[place], deck[other] = deck[other], deck[place]
    return deck


def only_cutting(seed, index):
    cut = next(shuffle._stream(seed, f"deck-{index}")) % 32
    return DECK[cut:] + DECK[:cut]


@pytest.mark.parametrize("biased", [swapping_with_any_card, only_cutting])
def test_a_biased_shuffle_is_caught(biased):
    assert not is_uniform(biased)


@pytest.mark.parametrize("limit", range(2, 33))
def test_every_draw_has_the_same_number_of_bytes_behind_it(limit):
    """A modulo bias is too small for the test above to see, so it is counted exactly."""
    draws = Counter()
    for byte in range(256):
        stream = iter([byte, 0])
        draw = shuffle._below(limit, stream)
        if next(stream, None) is not None:
            draws[draw] += 1
    assert draws == dict.fromkeys(range(limit), 256 // limit)
