"""Checking, after a game, that its decks follow from what was committed before it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from belote_hub.rules import shuffle
from belote_hub.rules.cards import Card
from belote_hub.rules.errors import quoted
from belote_hub.rules.options import Options
from belote_hub.rules.seats import SEAT_NAMES, Seat

BOT = "bot"
"""What the commitment says of a seat without a person."""
ANYONE = "player"
"""What the Daily's commitment says of the person's seat."""
# A bar inside a field would let one hashed text be cut into fields in two ways.
_FIELD = re.compile(r"[ -{}~]{1,256}")
_HASH = re.compile(r"[0-9a-f]{64}")
_NONCE = re.compile(r"[0-9a-f]{32,64}")


class Unproven(ValueError):
    """The proof is missing or incomplete, which can happen to an honest hub."""


class Disproved(Unproven):
    """The proof contradicts itself or the game."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Proof:
    """A finished game's `fairness`."""

    label: str
    commitment: str
    seats: tuple[str, ...]
    promises: tuple[str | None, ...]
    nonces: tuple[str | None, ...]
    secret: str

    @classmethod
    def from_dict(cls, fairness: object) -> Self:
        if fairness is None:
            raise Unproven('there is no proof of the deals (no "fairness")')
        if not isinstance(fairness, Mapping):
            raise Disproved(f'"fairness" must be an object, not {quoted(fairness)}')
        if fairness.get("secret") is None:
            raise Unproven("the hub has not revealed its secret")
        return cls(
            label=_text("label", fairness.get("label"), _FIELD),
            commitment=_text("commitment", fairness.get("commitment"), _HASH),
            seats=tuple(_text("seats", seat, _FIELD) for seat in _four(fairness, "seats")),
            promises=_four_or_none(fairness, "promises", _HASH),
            nonces=_four_or_none(fairness, "nonces", _NONCE),
            secret=_text("secret", fairness.get("secret"), _FIELD),
        )

    def seed(self, options: Options) -> str:
        """The seed of every deck, once the secret and nonces are shown to be those committed."""
        if shuffle.commitment(self.label, options, self.seats, self.secret) != self.commitment:
            raise Disproved("the secret, seats and options do not match the commitment")
        parts = zip(SEAT_NAMES, self.seats, self.promises, self.nonces, strict=True)
        for name, who, promise, nonce in parts:
            if who == BOT and (promise or nonce):
                raise Disproved(f"{name} is a bot, and a bot may have no nonce")
            if who == ANYONE and (promise or nonce):
                raise Disproved("the Daily's decks are everybody's, so it may have no nonce")
            if nonce and not promise:
                raise Disproved(f"{name}'s nonce was never promised")
            if nonce and shuffle.promise(nonce) != promise:
                raise Disproved(f"{name}'s nonce is not the one promised")
        return shuffle.game_seed(self.secret, self.nonces)

    def require_nonces(self) -> None:
        """Check that every promised nonce is there.

        Otherwise the hub could have chosen between two shuffles.
        """
        for name, promise, nonce in zip(SEAT_NAMES, self.promises, self.nonces, strict=True):
            if promise and not nonce:
                raise Unproven(f"{name} promised a nonce, and it is missing")


def verify_decks(
    options: Options, first_dealer: Seat, decks: Sequence[Sequence[Card]], fairness: object
) -> Proof:
    """Check what a record dealt against its `fairness`. Raises `Unproven` with the cause."""
    proof = Proof.from_dict(fairness)
    seed = proof.seed(options)
    proof.require_nonces()
    dealer = shuffle.first_dealer(seed)
    if first_dealer != dealer:
        raise Disproved(
            f"{SEAT_NAMES[first_dealer]} dealt first, and the seed gives {SEAT_NAMES[dealer]}"
        )
    for index, deck in enumerate(decks):
        pairs = zip(deck, shuffle.shuffled_deck(seed, index), strict=True)
        for place, (card, due) in enumerate(pairs, 1):
            if card != due:
                raise Disproved(
                    f"the deck of deal {index + 1} was altered: "
                    f"card {place} is {card}, and the seed gives {due}"
                )
    return proof


def _text(name: str, value: object, pattern: re.Pattern[str]) -> str:
    if not isinstance(value, str) or not pattern.fullmatch(value):
        raise Disproved(f'the proof\'s "{name}" cannot be {quoted(value)}')
    return value


def _four(fairness: Mapping[str, Any], name: str) -> tuple[object, ...]:
    values = fairness.get(name)
    if not isinstance(values, list | tuple) or len(values) != 4:
        raise Disproved(f'the proof\'s "{name}" must be a list of four')
    return tuple(values)


def _four_or_none(
    fairness: Mapping[str, Any], name: str, pattern: re.Pattern[str]
) -> tuple[str | None, ...]:
    return tuple(None if v is None else _text(name, v, pattern) for v in _four(fairness, name))
