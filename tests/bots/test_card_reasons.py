"""The coach sees one seat's view. Here its reasons for cards are checked against all four hands."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np

from belote_hub.bots.advice import CARD_PARAMETERS, REASONS, Reason, parameters
from belote_hub.bots.card_facts import are_twins, card_facts
from belote_hub.bots.card_reasons import CardReasons
from belote_hub.bots.coach import advise
from belote_hub.bots.effort import HURRIED
from belote_hub.bots.estimates import are_equal
from belote_hub.bots.expert import Expert
from belote_hub.bots.futures import Future
from belote_hub.bots.hindsight import best_with_all_cards, state_of
from belote_hub.bots.inference import Sample
from belote_hub.bots.memory import Memory
from belote_hub.rules import points, strength, winning_card
from belote_hub.rules.history import cards_of
from belote_hub.rules.signals import suit_called
from support.positions import every_option, every_turn, position, turn_view


def trick_winners(deal):
    if not deal.trick:
        return {deal.tricks[-1].winner}
    return {seat for card in deal.legal for seat in trick_winners(deal.play(card))}


def first_discard(deal, seat):
    plays = ((play, trick.cards[0][1]) for trick in deal.tricks for play in cards_of(trick))
    off = (
        p.card for p, led in plays if p.seat == seat and p.card[1] not in (led, deal.contract.trump)
    )
    return next(off, None)


def is_true(deal, move, reason, signals="direct"):
    """Whether the sentence holds of `move`, as far as it says anything certain."""
    seat, (taker, trump, *_), trick = deal.turn, deal.contract, deal.trick
    card, other, kept, target, suit = map(reason.params.get, (*CARD_PARAMETERS, "suit"))
    hand, partner = deal.hands[seat], (seat + 2) % 4
    others = [c for who in range(4) if who != seat for c in deal.hands[who]]
    best = trick and winning_card(trick, trump)
    partner_wins = len(trick) >= 2 and trick[-2] == best
    worths = [points(c, trump) for c in deal.legal]
    keeps_better = points(move, trump) < 10 <= max(worths)
    winners = [c for c in deal.legal if winning_card([*trick, c], trump) == c]
    ours = (taker - seat) % 2 == 0

    def lacks(who):
        return all(c[1] != suit for c in deal.hands[who])

    def is_best(mine):
        return all(strength(c, trump) < strength(mine, trump) for c in others if c[1] == mine[1])

    def calls(discard):
        first = trick and discard[1] not in (trick[0][1], trump) and not first_discard(deal, seat)
        return first and suit_called(discard, trump, signals) == suit

    def was_called():
        discard = first_discard(deal, partner)
        return not trick and discard and suit_called(discard, trump, signals) == suit

    truths = {
        "only_card": lambda: deal.legal == (move,),
        "partner_called": lambda: was_called() and move[1] == suit,
        "trusts_call": lambda: move[1] != other[1],
        "call_costs": lambda: was_called() and move[1] != suit and not lacks(seat),
        "call_for": lambda: calls(move) and kept[1] == suit and is_best(kept),
        "no_false_call": lambda: (
            calls(other) and not any(is_best(c) for c in hand if c[1] == suit and c != other)
        ),
        "draw_trumps": lambda: not trick and taker == seat and move[1] == trump,
        "trump_for_partner": lambda: not trick and taker == partner and move[1] == trump,
        "cash_master": lambda: not trick and is_best(move),
        "partner_can_ruff": lambda: not trick and move[1] == suit != trump and lacks(partner),
        "force_taker": lambda: move[1] == suit != trump and lacks(taker) and not ours,
        "lead_low": lambda: not trick and points(move, trump) == 0 and keeps_better,
        "feed_partner": lambda: (
            partner_wins and move not in winners and points(move, trump) > min(worths)
        ),
        "leave_to_partner": lambda: partner_wins and move not in winners and keeps_better,
        "win_trick": lambda: trick_winners(deal.play(move)) == {seat},
        "lose_cheaply": lambda: (
            not winners and not partner_wins and points(move, trump) == min(worths)
        ),
        "keep_ten": lambda: best == "A" + card[1] and card[0] == "T" and move != card in deal.legal,
        "wins_more_often": lambda: reason.params["chances"] > reason.params["other_chances"],
        "risks_ruff": lambda: not trick and other[1] != trump in "SHDC",
        "partner_ruffs": lambda: len(trick) < 2 and (trick[0] if trick else move)[1] != trump,
        "gives_more": lambda: points(move, trump) > points(other, trump),
        "gives_less": lambda: points(move, trump) < points(other, trump),
        "save_now": lambda: points(move, trump) > 0,
        "void_to_ruff": lambda: (
            [c for c in hand if c[1] == suit] == [move] and any(c[1] == trump for c in hand)
        ),
        "for_capot": lambda: all((t.winner - seat) % 2 == 0 for t in deal.tricks),
        "against_capot": lambda: all((t.winner - seat) % 2 for t in deal.tricks),
        "to_make": lambda: ours,
        "to_defeat": lambda: not ours,
    }
    named_rightly = (
        (card in (None, move) or reason.code == "keep_ten")
        and (other is None or move != other in deal.legal)
        and (kept is None or (kept in hand and kept not in (move, other)))
        and (target is None or target in others)
    )
    return bool(named_rightly and truths.get(reason.code, lambda: True)())


CERTAIN = {
    *("partner_called", "call_for", "draw_trumps", "trump_for_partner", "cash_master"),
    *("partner_can_ruff", "force_taker", "lead_low", "feed_partner", "leave_to_partner"),
    *("win_trick", "lose_cheaply", "keep_ten"),
}


def test_every_fact_is_true_of_its_card():
    used = set()
    for seed in range(120):
        for deal in every_turn(seed, "basic" if seed % 3 else "random", every_option)[-33:-1]:
            signals = ("direct", "indirect")[seed % 2]
            memory = Memory(replace(turn_view(deal), signals=signals))
            for card in deal.legal:
                for reason in card_facts(memory, card):
                    assert is_true(deal, card, reason, signals), (seed, card, reason)
                    used.add(reason.code)
    assert used == CERTAIN


def test_in_2000_choices_each_sentence_is_true_and_none_holds_of_the_other_card():
    """The search is a small one, which changes the advice and not what may be said of it."""
    expert, used, verdicts = Expert(HURRIED._replace(hunch=0, playouts=100)), Counter(), Counter()
    for seed in range(108):
        totals = (900, 880) if seed % 9 == 0 else (0, 0)
        for deal in every_turn(seed, "basic", every_option)[-33:-1]:
            view = turn_view(deal, totals)
            if len(deal.legal) == 1:
                continue
            move, estimates, worlds = expert.think(view, random.Random(seed))
            found = CardReasons(Memory(view), move, estimates, worlds)
            assert set(found.against) == set(deal.legal) - {move}
            for reason in (*found.leading(), *(r for why in found.against.values() for r in why)):
                assert is_true(deal, move, reason), (seed, move, reason)
                assert sorted(reason.params) == sorted(set(parameters(reason.code)))
                used[reason.code] += 1
            for other, why in found.against.items():
                codes = [reason.code for reason in why]
                assert ("equal" in codes) == are_equal(estimates[move], estimates[other])
                # As the cards lie, another card may happen to win too. The seat cannot know that.
                for reason in (r for r in why if r.code in CERTAIN - {"win_trick"}):
                    about = {"card": other} if reason.params.get("card") == move else {}
                    assert not is_true(deal, other, Reason(reason.code, reason.params | about))
            codes = {reason.code for reason in next(iter(found.against.values()))}
            verdicts[
                "equal" if "equal" in codes else "vague" if "more_points" in codes else "why"
            ] += 1
    assert verdicts.total() > 2000
    assert verdicts["why"] >= 0.95 * (verdicts["why"] + verdicts["vague"])
    codes = list(REASONS)
    about_cards = set(codes[codes.index("partner_called") : codes.index("estimate")])
    assert set(used) == about_cards - {"only_card"}


def test_a_future_tells_what_became_of_each_card():
    """With one world and one trick to go after this one, nothing is left to instinct."""
    for seed in range(40):
        deal = every_turn(seed, "basic", every_option)[-6]
        memory, seat, trump = Memory(turn_view(deal)), deal.turn, deal.contract.trump
        world = Sample(state_of(deal)[None], np.zeros(1, np.int64), np.array([0, 1]))
        for card in deal.legal:
            end, future = deal.play(card), Future(memory, world, card)
            while end.turn is not None:
                end = end.play(end.legal[0])
            now, last = end.tricks[-2:]
            won = [(trick.winner - seat) % 2 == 0 for trick in (now, last)]
            assert [future.wins_trick[0], future.wins_last_trick[0]] == won
            assert future.tricks_won[0] == sum(won)
            assert all(future.is_gathered(each)[0] == won[1] for each in last.cards)
            (kept,) = set(deal.hands[seat]) - {card}
            assert future.wins_later(kept)[0] == (last.winner == seat)
            ruffed = last.cards[0][1] != winning_card(last.cards, trump)[1]
            assert future.ruffs_later(0, 1, 2, 3)[0] == ruffed


def test_twins_are_worth_the_same_with_all_cards_open():
    twins = 0
    for seed in range(40):
        for deal in every_turn(seed, "basic", every_option)[-21:-1]:
            memory = Memory(turn_view(deal))
            if pairs := [pair for pair in combinations(deal.legal, 2) if are_twins(memory, *pair)]:
                exact = best_with_all_cards(deal)
                assert all(exact[one] == exact[other] for one, other in pairs), seed
                twins += len(pairs)
    assert twins > 30


def test_a_queen_under_ones_own_king_is_not_said_to_be_the_highest_card():
    assert "No other player" in str(Reason("cash_master", {"card": "QS"}))


def test_no_sentence_speaks_of_a_margin():
    assert not [code for code, sentence in REASONS.items() if re.search("margin", sentence)]


HANDS = (
    "7H TS 8S 7S TD 9D 8C 7C / JH 9H AH AS 9S 8D KC QC"
    " / QH 8H KS AD 7D AC JC 9C / TH KH QS JS KD QD JD TC"
)


def test_equal_cards_are_said_to_be_equal_and_a_worse_one_gets_its_own_answer():
    deal = position(HANDS, taker=1, leader=1, cards="AS KS JS")
    advice = advise(turn_view(deal), random.Random(1))
    twin = {"7S": "8S", "8S": "7S"}[advice.move]
    assert [reason.code for reason in advice.reasons] == ["equal", "keep_ten"]
    assert {card: why[0].code for card, why in advice.against.items()} == {
        twin: "equal",
        "TS": "keep_ten",
    }
