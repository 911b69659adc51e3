"""From a secret and the players' nonces to every deck of a game, with SHA-256 alone."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, count

from belote_hub.rules.cards import DECK, Card
from belote_hub.rules.options import Options
from belote_hub.rules.seats import Seat


def _digest(*parts: object) -> bytes:
    return sha256("|".join(map(str, parts)).encode()).digest()


def spelled(options: Options) -> str:
    """Each `name=value`, sorted by name. A later option, at its default, changes nothing here."""
    items = sorted(options.to_dict().items())
    return ",".join(f"{name}={int(v) if type(v) is bool else v}" for name, v in items)


def commitment(label: str, options: Options, seats: Sequence[str], secret: str) -> str:
    """The hash that a hub publishes before a game.

    It binds the hub to its secret, the options and who sits where.
    """
    if options.rules > 1:
        return _digest("belote-commitment-2", label, spelled(options), *seats, secret).hex()
    rules = options.target, int(options.declarations), options.tie, int(options.undertrump)
    return _digest("belote-commitment-1", label, *rules, *seats, secret).hex()


def promise(nonce: str) -> str:
    """What a client publishes before it reveals its nonce."""
    return _digest("belote-promise-1", nonce).hex()


def game_seed(secret: str, nonces: Sequence[str | None]) -> str:
    return _digest("belote-seed-1", secret, *(nonce or "" for nonce in nonces)).hex()


def _stream(seed: str, purpose: str) -> Iterator[int]:
    return chain.from_iterable(_digest(seed, purpose, block) for block in count())


def _below(limit: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of the limit would favour small numbers.
    while (byte := next(stream)) >= 256 - 256 % limit:
        pass
    return byte % limit


def first_dealer(seed: str) -> Seat:
    return _below(4, _stream(seed, "dealer"))


def shuffled_deck(seed: str, index: int) -> tuple[Card, ...]:
    """The deck of a game's deal number `index`, counted from 0: a Fisher-Yates shuffle."""
    deck, stream = list(DECK), _stream(seed, f"deck-{index}")
    for last in range(len(deck) - 1, 0, -1):
        other = _below(last + 1, stream)
        deck[last], deck[other] = deck[other], deck[last]
    return tuple(deck)
