"""The coach sees one seat's view. Here its reasons for bids are checked against the hand."""

import random
from dataclasses import replace

import pytest

from belote_hub.bots import make_bot
from belote_hub.bots.advice import REASONS, Advice, Reason, parameters
from belote_hub.bots.bid_reasons import bid_reasons
from belote_hub.bots.coach import advise
from belote_hub.bots.effort import THOROUGH
from belote_hub.bots.estimates import Estimate
from belote_hub.bots.expert import Expert
from belote_hub.bots.hindsight import best_with_all_cards
from belote_hub.bots.shortlist import shortlist
from belote_hub.rules import DECK, Deal, Game, Options, strength
from belote_hub.rules.cards import SUITS
from belote_hub.rules.dealing import UPCARD
from belote_hub.rules.notation import trump_named, value_named
from belote_hub.rules.record import to_record
from belote_hub.rules.score import score_deal
from belote_hub.server.community import analysis
from support.positions import auction, bidding, every_option, every_turn, played, turn_view


def bid_reason_is_true(deal, advice, reason):
    view, move, params = turn_view(deal), advice.move, reason.params
    hand, terms, named = view.hand, view.terms, trump_named(move)
    cards = (*hand, deal.upcard) if deal.upcard else hand
    suit, card = params.get("suit", params.get("trump", named)), params.get("card")
    trumps = {c[0] for c in cards if c[1] == suit}
    aces = sum(c[0] == "A" and c[1] != suit for c in hand)
    ours = terms and (len(deal.bids) - terms.place) % 2 == 0
    theirs_last, partners, theirs_first, mine = (
        {trump_named(word) for word in deal.bids[-back::-4]} - {None} for back in (1, 2, 3, 4)
    )
    extras = aces + len(trumps) - 3 + ({"K", "Q"} <= trumps)

    def could_open(suit):
        held = {c[0] for c in hand if c[1] == suit}
        with_an_ace = any(c[0] == "A" and c[1] != suit for c in hand)
        return len(held) >= 3 and ("J" in held or ("9" in held and with_an_ace))

    def is_strong_opening(count):
        accounted = params["value"] == min(160, 80 + 10 * count)
        return {"J", "9"} <= trumps and count == params["count"] >= 2 and accounted

    assert 0 <= params.get("chances", 0) <= 10
    assert reason.code not in ("pass_odds", "pass_trump_odds") or params["chances"] <= 5
    assert params.get("value") in (None, value_named(move))
    return {
        "take_odds": lambda: named and params["chances"] >= 7,
        "trump_jack": lambda: named == suit and "J" in trumps,
        "better_trump": lambda: named == suit and f"take:{params['other_trump']}" in deal.legal,
        "they_would_take": lambda: named and not terms,
        "last_chance": lambda: named and len(deal.bids) >= 4,
        "take_pays": lambda: named and "pass" in deal.legal,
        "must_take": lambda: named == suit and "pass" not in deal.legal,
        "wait_for_suit": lambda: move == "pass" and len(deal.bids) < 4 and len(trumps) >= 2,
        "partner_may_take": lambda: move == "pass",
        "too_risky": lambda: move == "pass",
        "equal_bids": lambda: (
            sum(abs(v - advice.values[move]) <= 2 for v in advice.values.values()) > 1
        ),
        "pass_odds": lambda: move == "pass" and f"take:{suit}" in deal.legal,
        "pass_trump_odds": lambda: move == "pass" and suit in map(trump_named, deal.legal),
        "jack_and_nine": lambda: named == suit and {"J", "9"} <= trumps,
        "long_trumps": lambda: named and len(trumps) == params["count"] >= 2,
        "side_aces": lambda: suit in SUITS and aces == params["count"] >= 2,
        "many_aces": lambda: named == "NT" and [c[0] for c in cards].count("A") == params["count"],
        "many_jacks": lambda: named == "AT" and [c[0] for c in cards].count("J") == params["count"],
        "no_top_trump": lambda: not named and not {"J", "9"} & trumps,
        "belote": lambda: named and {"K", "Q"} <= trumps,
        "leave_contract": lambda: move == "pass" and ours and terms.place == len(deal.bids) - 2,
        "bid_one_top": lambda: card in hand and card[1] == named and len(trumps) == params["count"],
        "bid_jack_nine": lambda: named == suit and {"J", "9"} <= trumps and params["value"] == 90,
        "bid_jack_nine_aces": lambda: is_strong_opening(aces),
        "bid_jack_nine_extras": lambda: is_strong_opening(extras),
        "bid_aces": lambda: named == "NT" and aces == params["count"] >= 2,
        "bid_jacks": lambda: named == "AT" and [c[0] for c in hand].count("J") == params["count"],
        "raise_partner": lambda: named == suit in partners,
        "top_card": lambda: card in hand and strength(card, named) == 7,
        "second_trump": lambda: named == suit and "9" in trumps,
        "outbid": lambda: named == suit and terms and not ours,
        "hand_worth": lambda: named == suit and params["worth"] >= max(80, value_named(move) - 20),
        "bid_on": lambda: ours and named in partners,
        "capot_odds": lambda: "capot" in move,
        "no_opening": lambda: move == "pass" and not any(map(could_open, SUITS)),
        "no_support": lambda: move == "pass" and suit in partners,
        "said_all": lambda: move == "pass" and mine,
        "their_suit": lambda: move == "pass" and suit in theirs_first | theirs_last,
        "rather_defend": lambda: move == "pass" and terms and not ours,
        "no_risk": lambda: move == "pass" and not terms and deal.options.deals == 1,
        "too_high": lambda: move == "pass" and terms and not ours,
        "double_them": lambda: move == "double",
        "no_double": lambda: move == "pass" and "double" in deal.legal and params["chances"] >= 5,
        "redouble_them": lambda: move == "redouble",
        "stay_doubled": lambda: move == "pass" and terms.multiplier == 2,
        "game_at_stake": lambda: named and deal.options.deals == 1,
    }[reason.code]()


def test_every_reason_is_true_of_its_position_and_every_code_is_used():
    """Any move is given its reasons here, with made-up odds, so that the rare ones come up."""
    used, rng = {("equal_bids",)}, random.Random(1)
    for seed in range(400):
        turns = every_turn(seed, "basic" if seed % 3 else "random", every_option)
        for deal in turns[:-33]:
            view = turn_view(deal)
            estimates = {
                move: Estimate(0, *(rng.random() for _ in range(4))) for move in deal.legal
            }
            at_stake = deal.options.deals == 1
            for move in deal.legal if deal.upcard else shortlist(view, 1, game_at_stake=at_stake):
                reasons = list(bid_reasons(view, move, estimates))
                assert reasons, (seed, move)
                for reason in reasons:
                    assert bid_reason_is_true(deal, Advice(move, {}, ()), reason), (seed, reason)
                    used.add((reason.code, *sorted(reason.params)))
    about_bids = list(REASONS)[: list(REASONS).index("partner_called")]
    assert used == {(code, *sorted(parameters(code))) for code in about_bids}


def test_the_coach_explains_an_opening_in_the_conventions_words():
    advice = advise(auction("JH 9H 7H AS 8S AD 8C 7C"), random.Random(1))
    assert str(advice.reasons[0]) == "You hold the jack and nine of hearts and 2 side aces: bid 100"
    assert advice.values["bid:100:H"] > 50 > -100 > advice.values["bid:160:C"]


@pytest.mark.parametrize(
    ("hand", "bids", "said"),
    [
        ("JH 9H KH QH AS 8D 8C 7C", "", "and 3 extras (side aces, trumps beyond three, belote)"),
        ("JH 9H 7H AS 8S 8D 8C 7C", "bid:90:S", "Bid 100 in hearts rather than leave"),
        ("8H 7H KS 8S QD 7D 8C 7C", "bid:80:H bid:90:S", "Your partner bid hearts, and you have"),
        ("JH 8H 7H 8S QD 7D 8C 7C", "bid:80:H bid:120:S pass pass", "You have already told"),
    ],
)
def test_the_coach_answers_the_question_that_the_auction_asks(hand, bids, said):
    assert said in str(advise(auction(hand, bids), random.Random(1)).reasons[0])


def test_the_coach_advises_the_experts_word_in_any_auction():
    expert = Expert(THOROUGH)
    for seed in range(8):
        for deal in every_turn(seed, "basic", every_option)[seed % 2 : -33 : 3]:
            advice = advise(turn_view(deal), random.Random(seed))
            assert advice.move == expert.choose(turn_view(deal), random.Random(seed))
            assert tuple(advice.values) == deal.legal
            assert all(bid_reason_is_true(deal, advice, reason) for reason in advice.reasons)


def decisions(game, seat):
    return analysis.decisions(to_record(game), game, seat)


def test_a_review_marks_a_wild_bid_and_not_a_sound_one():
    def review(bid):
        game = Game(Options.preset("contree")).deal(sorted(DECK, key="JH 9H 7H".count)[::-1])
        assert {"JH", "9H", "7H"} <= set(game.view(0).hand)
        judged = map(analysis.judge, decisions(game.play(bid), 0))
        return analysis.conclude(0, judged).marks

    (mark,) = review("bid:160:S")
    assert mark.cost > 200 and mark.better.endswith(":H") and mark.hindsight is None
    assert not review(mark.better)


def test_a_review_says_first_why_a_bad_double_was_bad():
    game = Game(Options.preset("contree")).deal(sorted(DECK)).play("bid:80:H").play("double")
    (mark,) = analysis.conclude(1, map(analysis.judge, decisions(game, 1))).marks
    assert (mark.better, mark.reasons[0].code) == ("pass", "no_double")


def test_the_advice_is_the_experts_move_with_a_value_for_each_legal_one():
    expert = Expert(THOROUGH)
    for deal in every_turn(4, "basic")[:-1:3]:
        view = replace(turn_view(deal, held=20), signals="none")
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
    assert str(reason) == "Your partner is winning so far: give them the ten of diamonds"
