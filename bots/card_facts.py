"""What is certain of a card, from the seat's own view. Each fact may be a reason to play it."""

from collections.abc import Iterator

from belote_hub.bots import calls
from belote_hub.bots.advice import Reason
from belote_hub.bots.memory import Memory
from belote_hub.rules import points
from belote_hub.rules.cards import ALL_TRUMP, Card


def card_facts(memory: Memory, card: Card) -> Iterator[Reason]:
    """Every fact that holds, so that one which is missing is untrue of the card."""
    if calls.truth_of_call(memory, card) > 0 and (suit := calls.call_made(memory, card)):
        kept = max((c for c in memory.view.hand if c[1] == suit and c != card), key=memory.cost)
        yield Reason("call_for", {"suit": suit, "kept": kept})
    yield from _of_a_reply(memory, card) if memory.view.trick else _of_a_lead(memory, card)


def are_twins(memory: Memory, card: Card, other: Card) -> bool:
    """Whether it cannot matter which is played: they win the same tricks, for the same points."""
    rivals = (c for c in (*memory.unseen, *memory.view.trick) if c[1] == card[1])
    if card[1] != other[1] or any(memory.beats(c, card) != memory.beats(c, other) for c in rivals):
        return False
    # The best trumps bring their points home whenever they are played.
    both_win = card[1] == memory.trump and not memory.view.trick and memory.is_master(card)
    same_call = calls.call_made(memory, card) == calls.call_made(memory, other)
    return both_win or (same_call and points(card, memory.trump) == points(other, memory.trump))


def _of_a_lead(memory: Memory, card: Card) -> Iterator[Reason]:
    suit, trump, taker = card[1], memory.trump, memory.view.taker
    assert taker is not None
    if suit == calls.suit_wanted(memory):
        yield Reason("partner_called", {"suit": suit})
    if suit == trump and memory.we_took and memory.opponents_may_trump:
        yield Reason("draw_trumps" if taker == memory.seat else "trump_for_partner", {})
    if memory.is_master(card):
        yield Reason("cash_master", {"card": card})
    if suit != trump and _can_ruff(memory, memory.partner, suit):
        yield Reason("partner_can_ruff", {"suit": suit})
    if suit != trump and not memory.we_took and _can_ruff(memory, taker, suit):
        yield Reason("force_taker", {"suit": suit})
    if not points(card, trump) and _keeps_better(memory, card):
        yield Reason("lead_low", {})


def _can_ruff(memory: Memory, seat: int, suit: str) -> bool:
    return not memory.may_hold(seat, suit) and bool(memory.may_hold(seat, memory.trump))


def _keeps_better(memory: Memory, card: Card) -> bool:
    """Whether another legal card is worth ten points or more, and this one is not."""
    richest = max(points(other, memory.trump) for other in memory.legal)
    return points(card, memory.trump) < 10 <= richest


def _of_a_reply(memory: Memory, card: Card) -> Iterator[Reason]:
    trump, best, led = memory.trump, memory.best, memory.view.trick[0][1]
    worth, least = points(card, trump), min(points(other, trump) for other in memory.legal)
    if memory.beats(card, best):
        if _is_sure_to_win(memory, card):
            yield Reason("win_trick", {"card": card})
    elif memory.partner_is_winning:
        if worth > least:
            yield Reason("feed_partner", {"card": card})
        if _keeps_better(memory, card):
            yield Reason("leave_to_partner", {})
    else:
        ten = "T" + led
        if trump != ALL_TRUMP and best == "A" + led and ten in memory.legal and card != ten:
            yield Reason("keep_ten", {"card": ten})
        if worth == least and not any(memory.beats(other, best) for other in memory.legal):
            yield Reason("lose_cheaply", {})


def _is_sure_to_win(memory: Memory, card: Card) -> bool:
    """Whether the card must win the trick: not even the partner can be made to beat it."""
    later = (other for seat in memory.yet_to_play for other in memory.may_hold(seat))
    return not any(memory.beats(other, card) for other in later)
