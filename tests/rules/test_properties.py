"""What holds in every game, on seeded random ones."""

import json
import random
from collections import Counter

import pytest

from belote_hub.rules import DECK, IllegalMove, dealing, replay, to_record
from belote_hub.rules.contract import Contract
from belote_hub.rules.declarations import belote_holder, find_declarations
from belote_hub.rules.view import view_of
from support.records import positions

MOVES = (*DECK, "pass", "take:S", "take:H", "take:D", "take:C")


@pytest.fixture(scope="module")
def games():
    return [list(positions(seed)) for seed in range(150)]


def test_the_cards_total_162_or_252_and_no_point_is_lost(games):
    met = Counter()
    for *_, game in games:
        held = 0
        for score in game.scores:
            met.update([score.outcome, "capot" if score.capot is not None else ""])
            due = 0 if score.outcome == "passed" else 162 if score.capot is None else 252
            assert sum(score.cards) == due
            extras = sum(score.declarations) + sum(score.belote)
            assert sum(score.scored) + score.held == due + extras + held
            held = score.held
    assert set(met) >= {"made", "dedans", "litige", "passed", "capot"}


def test_a_legal_move_always_exists_until_the_deal_is_played_out(games):
    for game in (game for states in games for game in states):
        deal = game.deals[-1]
        over = len(deal.tricks) == 8 or deal.bids == ("pass",) * 8
        assert bool(game.legal) == (game.turn is not None) == (not over)


def test_every_move_outside_the_legal_ones_is_refused_by_the_rule_foretold(games):
    for game in (game for states in games[:8] for game in states if game.legal):
        forbidden = game.deals[-1].forbidden
        for move in set(MOVES) - set(game.legal):
            with pytest.raises(IllegalMove) as refusal:
                game.play(move)
            assert refusal.value.rule == forbidden.get(move, refusal.value.rule)


def test_a_record_replays_to_the_same_game_at_its_end_and_midway(games):
    for states in games:
        for game in states[-1], states[len(states) // 2]:
            assert replay(json.dumps(to_record(game))) == game


def with_unseen_cards_swapped(deal, seat, rng):
    """The same deal, as far as `seat` was told, with every other card moved at random."""
    view = view_of(deal, seat)
    seen = {deal.upcard, *view.hand, *(card for _, card in view.plays)}
    seen.update(card for shown in view.shown for card in shown.cards)
    unseen = [card for card in DECK if card not in seen]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    deck = tuple(swap.get(card, card) for card in deal.deck)
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in deal.hands)
    if deal.contract is None:
        return deal._replace(deck=deck, hands=hands)
    taker, trump, declarations, belote = deal.contract
    dealt = dealing.full_hands(deck, deal.dealer, taker)
    # What a seat has announced stays; what it has not is whatever its new hand holds.
    quiet = [s for s in range(4) if len(hands[s]) == 8 and deal.options.declarations]
    declarations = tuple(d for d in declarations if d.seat not in quiet)
    declarations += tuple(d for s in quiet for d in find_declarations(s, dealt[s]))
    if view.belote is None:
        belote = belote_holder(hands, trump)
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
