"""What holds in every game, on seeded random ones."""

import json
import random
from typing import get_args

import pytest

from belote_hub.rules import DECK, IllegalMove, replay, to_record
from belote_hub.rules.cards import TRUMPS
from belote_hub.rules.contract import Contract
from belote_hub.rules.counting import Item, Why
from belote_hub.rules.deal import cards_dealt
from belote_hub.rules.declarations import belote_cards, belote_holder, belote_suits, declared_by
from belote_hub.rules.options import CHOICES, DEFAULTS, RANGES
from belote_hub.rules.score import explain
from belote_hub.rules.view import view_of
from support.records import positions

VALUES = (70, 80, 85, 120, 160, 170, 240, 250, "capot")
MOVES = (
    *(*DECK, "pass", "double", "redouble"),
    *(f"take:{trump}" for trump in TRUMPS),
    *(f"bid:{value}:{trump}" for value in VALUES for trump in ("H", "NT")),
)


@pytest.fixture(scope="module")
def games():
    return [list(positions(seed)) for seed in range(400)]


def test_the_games_meet_every_option_and_every_way_to_end_a_deal(games):
    finals = [states[-1] for states in games]
    for name in DEFAULTS.keys() - RANGES.keys():
        drawn = {getattr(game.options, name) for game in finals}
        assert drawn == set(CHOICES.get(name, (True, False)))
    accounts = [account for game in finals for _, account in accounts_of(game)]
    assert {account.why for account in accounts} == set(get_args(Why))
    assert {line.item for account in accounts for line in account.lines} == set(get_args(Item))
    assert {score.trump for game in finals for score in game.scores} == {None, *TRUMPS}


def accounts_of(game):
    for deal, score in zip(game.deals, game.scores, strict=True):
        if deal.contract:
            yield score, explain(game.options, view_of(deal, None).terms, score)


def test_the_cards_total_162_or_the_capot_and_no_classic_point_is_lost(games):
    for *_, game in games:
        options, held = game.options, 0
        for score in game.scores:
            due = 0 if score.outcome == "passed" else 162 if score.capot is None else options.capot
            assert sum(score.cards) == due
            if options.variant == "classic":
                extras = sum(score.declarations) + sum(score.belote)
                lost = due + extras + held - sum(score.scored) - score.held
                assert -10 <= lost <= 8 if options.rounding else lost == 0
            held = score.held


def test_a_deals_account_adds_up_and_rounds_only_where_the_table_does(games):
    for *_, game in games:
        for score, account in accounts_of(game):
            assert account.total == score.scored
            rounding = dict(account.lines).get("rounding", (0, 0))
            assert set(rounding) <= set(range(-4, 6) if game.options.rounding else [0])


def test_a_legal_move_always_exists_until_the_deal_is_played_out(games):
    for game in (game for states in games for game in states):
        deal, passes = game.deals[-1], 8 if game.options.variant == "classic" else 4
        over = len(deal.tricks) == 8 or deal.bids == ("pass",) * passes
        assert bool(game.legal) == (game.turn is not None) == (not over)


def test_every_move_outside_the_legal_ones_is_refused_by_the_rule_foretold(games):
    for game in (game for states in games[:16] for game in states if game.legal):
        forbidden = game.deals[-1].forbidden
        for move in set(MOVES) - set(game.legal):
            with pytest.raises(IllegalMove) as refusal:
                game.play(move)
            assert refusal.value.rule == forbidden.get(move, refusal.value.rule)


def test_a_record_replays_to_the_same_game_at_its_end_and_midway(games):
    for states in games[:150]:
        for game in states[-1], states[len(states) // 2]:
            assert replay(json.dumps(to_record(game))) == game


def with_unseen_cards_swapped(deal, seat, rng):
    """The same deal, as far as `seat` was told, with every other card moved at random."""
    view = view_of(deal, seat)
    seen = {deal.upcard, *view.hand, *(card for _, card in view.plays)}
    seen.update(card for shown in view.shown for card in shown.cards)
    seen.update(card for _, suit in view.belotes for card in belote_cards(suit))
    if view.trump == "AT":
        # Whoever plays a king or a queen in silence is known to lack the other.
        seen.update(c for _, card in view.plays if card[0] in "KQ" for c in belote_cards(card[1]))
    unseen = [card for card in DECK if card not in seen]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    deck = tuple(swap.get(card, card) for card in deal.deck)
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in deal.hands)
    if deal.contract is None:
        return deal._replace(deck=deck, hands=hands)
    taker, trump, declarations, belote = deal.contract
    dealt = cards_dealt(deal.options, deck, deal.dealer, taker)[1]
    # What a seat has announced stays; what it has not is whatever its new hand holds.
    quiet = [s for s in range(4) if len(hands[s]) == 8 and deal.options.declarations]
    declarations = tuple(d for d in declarations if d.seat not in quiet)
    declarations += tuple(d for s in quiet for d in declared_by(s, dealt[s], trump))
    if view.belote is None:
        belote = belote_holder(hands, belote_suits(trump))
    contract = Contract(taker, trump, declarations, belote)
    legal = deal.legal if seat == deal.turn else tuple(swap.get(c, c) for c in deal.legal)
    return deal._replace(deck=deck, hands=hands, contract=contract, legal=legal)


def test_a_view_does_not_change_when_unseen_cards_are_swapped(games):
    rng, secrets_changed = random.Random(0), 0
    for game in (game for states in games[:25] for game in states):
        deal, seat = game.deals[-1], rng.choice([0, 1, 2, 3, None])
        other = with_unseen_cards_swapped(deal, seat, rng)
        assert view_of(other, seat) == view_of(deal, seat)
        secrets_changed += other.contract != deal.contract
    assert secrets_changed > 100


def test_only_the_scoring_teams_declarations_are_shown_and_only_after_the_first_trick(games):
    hidden = 0
    for game in (game for states in games for game in states):
        deal, shown = game.deals[-1], game.view(None).shown
        assert deal.tricks or not shown
        if len(deal.tricks) == 8:
            points = [sum(d.points for d in shown if d.seat % 2 == team) for team in (0, 1)]
            assert tuple(points) == game.scores[-1].declarations
            hidden += len(shown) < len(deal.contract.declarations)
    assert hidden
