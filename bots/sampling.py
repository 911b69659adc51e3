"""The public sampler: whole deals that would have shown a seat the view that it has."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from numbers import Integral
from typing import Final

from belote_hub.bots.memory import Memory
from belote_hub.bots.positions import require_once
from belote_hub.rules import DECK, Deal, IllegalMove, Malformed, View
from belote_hub.rules.cards import Card
from belote_hub.rules.deal import cards_dealt
from belote_hub.rules.errors import quoted
from belote_hub.rules.history import face_up, moves_made
from belote_hub.rules.seats import SEAT_NAMES, SEATS, Seat
from belote_hub.rules.view import view_of

_MOST_TRIES: Final = 500
"""When so many batches in a row have no deal that fits the view, there is taken to be none."""
_PUBLIC: Final = ("taker", "trump", "tricks", "trick", "turn", "declared", "shown", "belotes")


def sample_deals(view: View, count: int, rng: random.Random | int) -> list[Deal]:
    """Draw `count` deals that agree with all that a seat's view shows, each played up to it.

    They are drawn evenly, and may repeat: nothing is read into what the others chose to bid or
    play. `rng` is a random source or a seed.

    Raises a `ValueError` that names what is wrong with a view.
    """
    seat = _seat_of(view)
    if not isinstance(count, Integral) or count < 0:
        raise Malformed(f"the count must be a whole number from 0, not {quoted(count)}")
    if isinstance(rng, Integral):
        rng = random.Random(int(rng))
    if not isinstance(rng, random.Random):
        raise Malformed(f"rng must be a random.Random or a whole number, not {quoted(rng)}")
    _require_sound(view, seat)
    draws = _during_the_auction(view, seat) if view.taker is None else _in_play(view, seat, rng)
    return [_played_up(view, _deck(view, hands, rng)) for hands in islice(draws, count)]


def _seat_of(view: object) -> Seat:
    if not isinstance(view, View):
        raise Malformed(f"give a View, such as game.view(seat), not a {type(view).__name__}")
    if view.seat not in SEATS:
        raise Malformed("give the view of a seat from 0 to 3: a spectator's cannot be sampled")
    return view.seat


def _require_sound(view: View, seat: Seat) -> None:
    """Compiled code checks no bounds, so what it will be given is checked here."""
    require_once([*view.hand, *(card for _, card in view.plays)])
    require_once(face_up(view))
    require_once([card for declaration in view.shown for card in declaration.cards])
    if len(view.trick) > 3 or any(len(trick.cards) != 4 for trick in view.tricks):
        raise Malformed("a finished trick has four cards, and the one in play has fewer")
    turned, places = cards_dealt(view.options, DECK, view.dealer, view.taker)
    if len(turned) != len(face_up(view)):
        raise Malformed(f"this game turns {'a' if turned else 'no'} card, unlike the view")
    if view.upcard in _dealt_to(view, seat) and view.taker != seat:
        raise Malformed(f"the turned card, {view.upcard}, can be in no hand but the taker's")
    if extra := len(_dealt_to(view, seat)) - len(places[seat]):
        held = len(view.hand)
        raise Malformed(f"{SEAT_NAMES[seat]} holds {held} cards, and should hold {held - extra}")
    deal = Deal.start(_deck(view, [()] * 4, random.Random(0)), view.dealer, view.options)
    for move in view.bids:
        deal = _after(deal, move)
    _require_same(view, deal, ("bids", "taker", "trump"))


def _dealt_to(view: View, seat: Seat) -> list[Card]:
    """The viewer's cards, played or not, in an order that keeps that of its hand."""
    # Cards that have been played may have lain before the turned card, which has a fixed place.
    cut = view.hand.index(view.upcard) if view.upcard in view.hand else 0
    return [*view.hand[:cut], *(card for by, card in view.plays if by == seat), *view.hand[cut:]]


def _during_the_auction(view: View, seat: Seat) -> Iterator[list[list[Card]]]:
    """No bid rules out any hand, so only the viewer's is known."""
    while True:
        yield [list(view.hand) if each == seat else [] for each in SEATS]


def _in_play(view: View, seat: Seat, rng: random.Random) -> Iterator[list[list[Card]]]:
    # The engine is imported here because loading Numba is slow.
    from belote_hub.bots.engine.bitboards import INDEX
    from belote_hub.bots.engine.policy import new_network
    from belote_hub.bots.estimates import WEIGHTS
    from belote_hub.bots.inference import draw_evenly

    memory, own = Memory(view), _dealt_to(view, seat)
    network, bits, failures = new_network(WEIGHTS), INDEX[memory.trump], 0
    while failures < _MOST_TRIES:
        batch = draw_evenly(memory, network, rng)
        failures = 0 if batch else failures + 1
        for masks in batch:
            hands = [[card for card in DECK if mask >> bits[card] & 1] for mask in masks]
            yield [own if each == seat else rng.sample(hands[each], len(own)) for each in SEATS]
    raise Malformed("no deal agrees with this view: its cards played and declared do not fit")


def _deck(view: View, hands: Sequence[Sequence[Card]], rng: random.Random) -> list[Card]:
    """A deck that deals these hands and the view's turned card. The rest of it is shuffled."""
    # Dealing the deck in its usual order shows where each card of a hand comes from.
    turned, places = cards_dealt(view.options, DECK, view.dealer, view.taker)
    known = dict(zip(turned, face_up(view), strict=True))
    for hand, its_places in zip(hands, places, strict=True):
        cards = (card for card in hand if card != view.upcard)
        known.update(zip((p for p in its_places if p not in turned), cards, strict=False))
    rest = [card for card in DECK if card not in known.values()]
    rng.shuffle(rest)
    return [known.get(place) or rest.pop() for place in DECK]


def _played_up(view: View, deck: list[Card]) -> Deal:
    deal = Deal.start(deck, view.dealer, view.options)
    for move in moves_made(view):
        deal = _after(deal, move)
    _require_same(view, deal, _PUBLIC)
    return deal


def _after(deal: Deal, move: str) -> Deal:
    try:
        return deal.play(move)
    except IllegalMove as why:
        raise IllegalMove(why.rule, f"the view's move {move} was not legal: {why}") from None


def _require_same(view: View, deal: Deal, fields: Sequence[str]) -> None:
    seen = view_of(deal, view.seat)
    for field in fields:
        if getattr(seen, field) != getattr(view, field):
            raise Malformed(f"the view's moves do not lead to its {field}")
