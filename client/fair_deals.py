"""This client's part in fair deals: its nonce, what it saw, and the check at the end."""

import secrets
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from belote_hub.client.table import Table, options_of, sheet_before_deal
from belote_hub.protocol.base import Frame
from belote_hub.rules import Options, shuffle
from belote_hub.rules.cards import Card
from belote_hub.rules.deal import cards_dealt
from belote_hub.rules.fairness import Disproved, Proof, Unproven
from belote_hub.rules.history import face_up
from belote_hub.rules.seats import SEAT_NAMES, Seat
from belote_hub.rules.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Verification:
    """The result of checking a game's deals, which is true only when `verified`.

    An honest hub can be `unproven`; `failed` is a contradiction.
    """

    status: Literal["verified", "unproven", "failed"]
    reason: str
    gap: Literal["absent", "slow", "dropped"] | None = field(
        default=None, compare=False, repr=False
    )
    """Why it is `unproven`, unless the secret is missing.

    This client was `absent` from the shuffle, a player was too `slow` for it, or the hub
    `dropped` another game.
    """

    def __bool__(self) -> bool:
        return self.status == "verified"


class _DealSeen(NamedTuple):
    """A deal as this client saw it. After a failover, one deal can be seen with two takers."""

    before: Sheet
    """The score sheet before this deal."""
    dealer: Seat
    face_up: tuple[Card, ...]
    taker: Seat | None


class DealChecker:
    """Follows one game from the first sight of its commitment, and checks its deals at the end."""

    def __init__(self, snapshot: Frame, *, seated: bool = True) -> None:
        """`seated` says that we sat there when it began, and so were due a part in the shuffle."""
        fairness = snapshot["fairness"]
        self.room: str = snapshot["room"]
        self.game: str = snapshot["game"]
        self.verification: Verification | None = None
        self.played = False
        """Whether a deal was seen to end."""
        self.conceded = False
        """Whether the player has offered to concede it, until it is seen to end."""
        self.moved = False
        """Whether the player has made a move in it, until it is seen to end."""
        self.begun_again = False
        """Whether it was shown in place of another game that had our nonce, or the reverse."""
        self._seated = seated
        self._options = options_of(snapshot)
        self._commitment, self._seats = fairness["commitment"], tuple(fairness["seats"])
        self._seat: Seat | None = None
        self._nonce: str | None = None
        self._promises: tuple[str | None, ...] | None = None
        self._cards: dict[_DealSeen, set[tuple[Seat, Card]]] = {}

    @property
    def has_our_nonce(self) -> bool:
        return self._promises is not None

    @property
    def dealt(self) -> bool:
        return bool(self._cards)

    def request(self, snapshot: Frame) -> Frame | None:
        """The promise or the nonce, if it is due. A game has one nonce, however often it asks."""
        fairness, seat = snapshot["fairness"], snapshot["seat"]
        if fairness["stage"] == "promising" and seat in fairness["expected"]:
            self._seat, self._nonce = seat, self._nonce or secrets.token_hex(16)
            return {"type": "promise", "game": self.game, "hash": shuffle.promise(self._nonce)}
        if fairness["stage"] == "revealing" and self._promise_is_listed(fairness):
            self._promises = self._promises or tuple(fairness["promises"])
            return {"type": "nonce", "game": self.game, "nonce": self._nonce}
        return None

    def _promise_is_listed(self, fairness: Frame) -> bool:
        promises = fairness["promises"]
        return self._nonce is not None and promises[self._seat] == shuffle.promise(self._nonce)

    def observe(self, snapshot: Frame) -> None:
        """Keep the cards in sight, with who held them."""
        view = Table(snapshot).view
        if view is None:
            return
        self.played |= bool(snapshot["sheet"])
        before = sheet_before_deal(snapshot, self._options)
        seen = _DealSeen(before, view.dealer, face_up(view), view.taker)
        cards = self._cards.setdefault(seen, set())
        cards.update(view.plays)
        if view.seat is not None:
            cards.update((view.seat, card) for card in view.hand)

    def conclude(self, fairness: Frame) -> Verification:
        try:
            self._check(Proof.from_dict(fairness))
        except Disproved as error:
            self.verification = Verification("failed", str(error))
        except Unproven as error:
            revealed = fairness.get("secret") is not None
            self.verification = Verification("unproven", str(error), "slow" if revealed else None)
        else:
            self.verification = self._own_part()
        return self.verification

    def _own_part(self) -> Verification:
        """The result for a proof in which nothing is amiss."""
        if not self.has_our_nonce:
            reason = "the cards follow from the commitment, but no nonce of yours is in it"
            was_due = self._seated or self._nonce is not None
            return Verification("unproven", reason, "slow" if was_due else "absent")
        if self.begun_again:
            reason = "the hub dropped a game after seeing your nonce, and began this one"
            return Verification("unproven", reason, "dropped")
        reason = "the cards you saw follow from the commitment and your own nonce"
        return Verification("verified", reason)

    def _check(self, proof: Proof) -> None:
        if (proof.commitment, proof.seats) != (self._commitment, self._seats):
            raise Disproved("the commitment is not the one published before the game")
        if self._promises is not None and proof.promises != self._promises:
            raise Disproved("the promises changed after you revealed your nonce")
        seed = proof.seed(self._options)
        for seen, cards in self._cards.items():
            _check_deal(seed, self._options, seen, cards)
        proof.require_nonces()


def _check_deal(
    seed: str, options: Options, seen: _DealSeen, cards: set[tuple[Seat, Card]]
) -> None:
    index = len(seen.before.scores)
    deck, place = shuffle.shuffled_deck(seed, index), f"in deal {index + 1}"
    if seen.dealer != seen.before.next_dealer(shuffle.first_dealer(seed)):
        raise Disproved(f"{place} the dealer is not the one that the seed gives")
    turned, hands = cards_dealt(options, deck, seen.dealer, seen.taker)
    if seen.face_up != turned:
        raise Disproved(f"{place} the turned card is not the one that the seed gives")
    for seat, card in sorted(cards):
        if card not in hands[seat]:
            raise Disproved(f"{place} {SEAT_NAMES[seat]} had {card}, which the seed gives another")
