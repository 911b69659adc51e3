"""The coach sees one seat's view. Here each of its reasons is checked against all four hands."""

import random
from dataclasses import replace

import pytest

from belote_hub.bots import make_bot
from belote_hub.bots.advice import REASONS, Reason, parameters
from belote_hub.bots.coach import advise, card_reasons
from belote_hub.bots.hindsight import best_with_all_cards
from belote_hub.bots.memory import Memory
from belote_hub.rules import DECK, Deal, points, strength, winning_card
from belote_hub.rules.dealing import UPCARD
from belote_hub.rules.score import score_deal
from support.positions import bidding, every_turn, played, turn_view


def trick_winners(deal):
    if not deal.trick:
        return {deal.tricks[-1].winner}
    return {seat for card in deal.legal for seat in trick_winners(deal.play(card))}


def card_reason_is_true(deal, move, reason):
    seat, (taker, trump, *_), trick = deal.turn, deal.contract, deal.trick
    card, suit, partner = reason.params.get("card"), reason.params.get("suit"), (seat + 2) % 4
    others = [c for other in range(4) if other != seat for c in deal.hands[other]]
    best = trick and winning_card(trick, trump)
    partner_wins = len(trick) >= 2 and trick[-2] == best
    worths = [points(c, trump) for c in deal.legal]
    keeps_better = points(move, trump) < 10 <= max(worths)
    winners = [c for c in deal.legal if winning_card([*trick, c], trump) == c]

    def lacks(who):
        return all(c[1] != suit for c in deal.hands[who])

    truths = {
        "only_card": lambda: deal.legal == (move,),
        "draw_trumps": lambda: not trick and taker == seat and move[1] == trump,
        "trump_for_partner": lambda: not trick and taker == partner and move[1] == trump,
        "cash_master": lambda: (
            not trick
            and card == move
            and all(strength(c, trump) < strength(move, trump) for c in others if c[1] == move[1])
        ),
        "partner_can_ruff": lambda: not trick and move[1] == suit != trump and lacks(partner),
        "force_taker": lambda: move[1] == suit != trump and lacks(taker) and (taker - seat) % 2,
        "lead_low": lambda: not trick and points(move, trump) == 0 and keeps_better,
        "feed_partner": lambda: (
            partner_wins and card == move not in winners and points(move, trump) > min(worths)
        ),
        "leave_to_partner": lambda: partner_wins and move not in winners and keeps_better,
        "win_trick": lambda: card == move and trick_winners(deal.play(move)) == {seat},
        "ruff": lambda: (
            lacks(seat) and trick[0][1] == suit and move[1] == trump and move in winners
        ),
        "lose_cheaply": lambda: (
            not winners and not partner_wins and points(move, trump) == min(worths)
        ),
        "keep_ten": lambda: best == "A" + card[1] and card[0] == "T" and move != card in deal.legal,
        "belote": lambda: {"K" + trump, "Q" + trump} <= set(deal.hands[seat]),
    }
    return truths[reason.code]()


def bid_reason_is_true(deal, advice, reason):
    hand, params = deal.hands[deal.turn], reason.params
    suit, takes = params.get("suit", advice.move[-1]), advice.move != "pass"
    trumps = {card[0] for card in (*hand, deal.upcard) if card[1] == suit}
    return {
        "take_odds": lambda: takes and 0 <= params["chances"] <= 10,
        "pass_odds": lambda: not takes and f"take:{suit}" in deal.legal,
        "jack_and_nine": lambda: advice.move == f"take:{suit}" and {"J", "9"} <= trumps,
        "long_trumps": lambda: takes and len(trumps) == params["count"] >= 2,
        "side_aces": lambda: (
            sum(c[0] == "A" and c[1] != suit for c in hand) == params["count"] >= 2
        ),
        "no_top_trump": lambda: not takes and not {"J", "9"} & trumps,
        "belote": lambda: takes and {"K", "Q"} <= trumps,
        "estimate": lambda: abs(params["points"] - advice.values[advice.move]) <= 0.6,
    }[reason.code]()


def test_every_reason_is_true_of_its_position_and_every_code_is_used():
    used = set()
    for seed in range(100):
        turns = every_turn(seed, "basic" if seed % 3 else "random")
        for deal in turns[-33:-1]:
            memory = Memory(turn_view(deal))
            for card in deal.legal:
                for reason in card_reasons(memory, card):
                    assert card_reason_is_true(deal, card, reason), (seed, card, reason)
                    used.add((reason.code, *reason.params))
        deal = turns[-34 if seed % 2 else 0]
        advice = advise(turn_view(deal), random.Random(seed))
        for reason in advice.reasons:
            assert bid_reason_is_true(deal, advice, reason), (seed, reason)
            used.add((reason.code, *reason.params))
    assert used == {(code, *parameters(code)) for code in REASONS}


def test_the_advice_is_the_experts_move_with_a_value_for_each_legal_one():
    expert = make_bot("expert")
    for deal in every_turn(4, "basic")[:-1:3]:
        view = turn_view(deal, held=20)
        advice = advise(view, random.Random(1))
        assert advice.move == expert.choose(view, random.Random(1))
        assert tuple(advice.values) == deal.legal
        assert advice.values[advice.move] >= max(advice.values.values()) - 2.2
        assert advice.reasons


def test_with_one_trick_left_to_play_the_estimate_is_the_score():
    for seed in range(10):
        deal = every_turn(seed)[-2]
        advice = advise(turn_view(deal, held=81), random.Random(1))
        assert advice.values == best_with_all_cards(deal, (0, 0), 81)


def test_the_odds_of_a_take_are_borne_out_in_play():
    view, basic, rng = bidding("JH 7H AS 8D 9C", "8H"), make_bot("basic"), random.Random(1)
    advice = advise(view, rng)
    known = dict(zip((0, 1, 2, 12, 13, UPCARD), (*view.hand, view.upcard), strict=True))
    made = 0
    for _ in range(200):
        rest = iter(rng.sample([card for card in DECK if card not in known.values()], 26))
        deal = played(Deal.start([known.get(n) or next(rest) for n in range(32)], 3), ["take:H"])
        while deal.turn is not None:
            deal = deal.play(basic.choose(turn_view(deal), rng))
        made += score_deal(deal).outcome == "made"
    assert advice.reasons[0].params["chances"] == pytest.approx(made / 20, abs=1.2)


@pytest.mark.parametrize("dealer", [3, 0])
def test_a_team_a_few_points_from_winning_does_not_risk_a_dedans(dealer):
    """As defenders they score something nearly always; as takers who fail, nothing."""
    view = bidding("JH 7H KS 8D 9C", "8H")
    view = replace(view, dealer=dealer, seat=(dealer + 1) % 4, turn=(dealer + 1) % 4)
    totals = (995, 700) if view.seat % 2 == 0 else (700, 995)
    assert advise(view, random.Random(1)).move == "take:H"
    assert advise(replace(view, totals=totals), random.Random(1)).move == "pass"


def test_there_is_no_advice_out_of_turn():
    with pytest.raises(ValueError, match="not this seat's turn"):
        advise(replace(bidding("JH 7H AS 8D 9C", "8H"), legal=()), random.Random(1))


def test_a_reason_reads_as_a_sentence():
    reason = Reason("feed_partner", {"card": "TD"})
    assert str(reason) == "Your partner is winning this trick: give them the ten of diamonds"
