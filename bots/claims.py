"""Whether the seat on lead is sure of every trick that is left, and how they are then played."""

from collections.abc import Iterator
from itertools import combinations

from belote_hub.bots.memory import Memory
from belote_hub.rules import Deal, View, strength, winning_card
from belote_hub.rules.cards import DECK, SUITS, TRUMPS, Card, Suit, Trump
from belote_hub.rules.deal import advance
from belote_hub.rules.seats import SEATS, Seat, right_of
from belote_hub.rules.view import view_of

_STRENGTHS = {trump: {card: strength(card, trump) for card in DECK} for trump in TRUMPS}


def may_claim(deal: Deal) -> bool:
    """For the seat to play. The answer depends on that seat's view alone."""
    seat, contract = deal.turn, deal.contract
    if seat is None or contract is None or deal.trick or len(deal.hands[seat]) < 2:
        return False
    # The true layout is one of those that the view allows, and most leads fail on it at once.
    for step in (1, 3):
        if _stops(deal.hands[right_of(seat, step)], deal.hands[seat], contract.trump):
            return False
    return wins_the_rest(view_of(deal, seat))


def _stops(theirs: tuple[Card, ...], ours: tuple[Card, ...], trump: Trump) -> bool:
    """Whether an opponent's hand outlasts our trumps, or can keep a winner back in some suit."""
    strengths = _STRENGTHS[trump]
    for suit in SUITS:
        if held := [strengths[card] for card in theirs if card[1] == suit]:
            led = sorted([strengths[card] for card in ours if card[1] == suit], reverse=True)
            if suit == trump and len(held) > len(led):
                return True
            if led and max(held) > led[: len(held)][-1]:
                return True
    return False


def wins_the_rest(view: View) -> bool:
    """Whether leading trumps, then each suit from the top, wins them all however the cards lie."""
    memory = Memory(view)
    trump, hand = memory.trump, _in_order(view.hand, memory.trump)
    trumps = [card for card in hand if card[1] == trump]
    if any(_can_hold(memory, seat, trump, len(trumps) + 1) for seat in memory.opponents):
        return False
    if any(_may_be_beaten(memory, seat, card) for seat in memory.opponents for card in hand):
        return False
    if not any(_may_be_beaten(memory, memory.partner, card) for card in hand[:-1]):
        return True
    # The partner may have to take the lead, so each card must win whatever is led.
    theirs = [card for seat in memory.opponents for card in memory.may_hold(seat, trump)]
    return trumps == hand and not any(memory.beats(card, hand[-1]) for card in theirs)


def _may_be_beaten(memory: Memory, seat: Seat, card: Card) -> bool:
    """Whether the seat may still have a higher card of the suit when this one comes to be led."""
    suit = card[1]
    rounds = 1 + sum(c[1] == suit and memory.beats(c, card) for c in memory.view.hand)
    higher = (other for other in memory.may_hold(seat, suit) if memory.beats(other, card))
    return any(_can_hold(memory, seat, suit, rounds, other) for other in higher)


def _can_hold(memory: Memory, seat: Seat, suit: Suit, count: int, card: Card | None = None) -> bool:
    """Whether some layout gives the seat so many cards of a suit, with this card among them."""
    choices = combinations(memory.may_hold(seat, suit), count)
    return any(_fits(memory, seat, cards) for cards in choices if card is None or card in cards)


def _fits(memory: Memory, holder: Seat, cards: tuple[Card, ...]) -> bool:
    """Hall's condition: every group of seats has enough other cards that it may hold."""
    room = {seat: len(memory.view.hand) for seat in SEATS if seat != memory.seat}
    room[holder] -= len(cards)
    may = {seat: set(memory.may_hold(seat)).difference(cards) for seat in room}
    groups = (group for size in (1, 2, 3) for group in combinations(room, size))
    return room[holder] >= 0 and all(
        len(set().union(*(may[seat] for seat in group))) >= sum(room[seat] for seat in group)
        for group in groups
    )


def _in_order(cards: tuple[Card, ...], trump: Trump) -> list[Card]:
    return sorted(cards, key=lambda card: (card[1] != trump, card[1], -strength(card, trump)))


def played_out(deal: Deal) -> Iterator[Card]:
    """The rest of a claimed deal: the claimer's cards in order, and the others' lowest."""
    assert deal.contract is not None
    claimer, trump = deal.turn, deal.contract.trump
    while deal.turn is not None:
        if deal.turn == claimer:
            card = _in_order(deal.legal, trump)[0]
        else:
            trick = deal.trick
            card = min(
                deal.legal,
                key=lambda c: (winning_card((*trick, c), trump) == c, strength(c, trump), c),
            )
        yield card
        deal = advance(deal, card)
