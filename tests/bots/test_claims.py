"""A claim is checked against every layout and every defence, by plain search over the rules."""

import random
from itertools import combinations, permutations

from belote_hub.bots.claims import may_claim, played_out, wins_the_rest
from belote_hub.bots.memory import Memory
from support.positions import every_option, every_turn, played, position, turn_view


def layouts(deal):
    memory, size = Memory(turn_view(deal)), len(deal.hands[deal.turn])
    first, second, third = ((deal.turn + n) % 4 for n in (1, 2, 3))
    for one in combinations(memory.may_hold(first), size):
        for two in combinations([c for c in memory.may_hold(second) if c not in one], size):
            three = tuple(c for c in memory.may_hold(third) if c not in one + two)
            if len(three) == size:
                hands = {deal.turn: deal.hands[deal.turn], first: one, second: two, third: three}
                yield deal._replace(hands=tuple(hands[seat] for seat in range(4)))


def holds(deal, claimer, order, winners):
    """Whether `winners` take every trick, whatever the opponents do, if the partner helps."""
    if deal.turn is None:
        return True

    def after(card):
        following = deal.play(card)
        won = following.trick or following.tricks[-1].winner in winners
        return won and holds(following, claimer, order, winners)

    if deal.turn == claimer:
        return after(next(card for card in order if card in deal.legal))
    return (all if (deal.turn - claimer) % 2 else any)(map(after, deal.legal))


def endings():
    for seed in range(160):
        turns = every_turn(seed, "basic" if seed % 3 else "random", every_option)
        yield from (turns[-9], turns[-13]) if seed % 4 == 0 else (turns[-9],)


def test_a_claim_is_allowed_only_if_it_holds_and_always_if_the_claimer_wins_each_trick():
    claims = 0
    for deal in endings():
        seat, hand, allowed = deal.turn, deal.hands[deal.turn], may_claim(deal)
        assert allowed == wins_the_rest(turn_view(deal))
        if allowed:
            claims += 1
            order = [card for card in played_out(deal) if card in hand]
            for layout in layouts(deal):
                assert holds(layout, seat, order, {seat, seat ^ 2}), layout
                end = played(layout, played_out(layout))
                assert {t.winner % 2 for t in end.tricks[-len(hand) :]} == {seat % 2}, layout
        else:
            for order in permutations(hand):
                assert not all(holds(each, seat, order, {seat}) for each in layouts(deal)), deal
    assert claims > 25


def test_a_claim_at_any_trick_is_played_out_to_the_claimers_team():
    lengths = set()
    for seed in range(200):
        for deal in filter(may_claim, every_turn(seed, "basic", every_option)):
            left = len(deal.hands[deal.turn])
            assert {t.winner % 2 for t in played(deal, played_out(deal)).tricks[-left:]} == {
                deal.turn % 2
            }
            lengths.add(left)
    assert lengths >= {2, 3, 4, 5}


def test_a_claim_that_holds_only_as_the_cards_lie_is_refused():
    """The four missing trumps are two and two, but they might have been in one hand."""
    hands = (
        "JH 9H AH 7H AS TS KS QS / 8H QH 9S 8S AD TD KD QD"
        " / JS 7S JD 9D 8D 7D AC TC / TH KH KC QC JC 9C 8C 7C"
    )
    assert not may_claim(position(hands, taker=0))
    assert may_claim(position(hands, taker=0, cards="JH 8H 7D KH"))


def test_nobody_claims_in_the_middle_of_a_trick_or_with_one_card():
    turns = every_turn(random.Random(1).randrange(9), "basic")
    assert not any(may_claim(deal) for deal in turns if deal.trick or deal is turns[-5])
