"""Uses every public name of the released rules and bots, and prints what it gets.

Usage: every_rule.py RECORD. The release's own output is fixtures/every_rule.txt.
"""

import copy
import dataclasses
import json
import pickle
import random
import sys
from pathlib import Path

from belote_hub.bots import LEVELS, Bot, make_bot
from belote_hub.rules import (
    DECK,
    Deal,
    Declaration,
    Game,
    IllegalMove,
    Malformed,
    Options,
    Score,
    Trick,
    View,
    legal_cards,
    parse_move,
    points,
    replay,
    score_sheet,
    strength,
    to_record,
    winning_card,
)


def show_options(options):
    print(options.target, options.declarations, options.tie, options.undertrump)


def show_deal(deal):
    options, dealer, deck, hands, bids, contract, tricks, trick, turn, legal = deal
    assert (options, dealer, deck, hands) == (deal.options, deal.dealer, deal.deck, deal.hands)
    assert (bids, contract, tricks, trick) == (deal.bids, deal.contract, deal.tricks, deal.trick)
    assert (turn, legal) == (deal.turn, deal.legal)
    assert deal == Deal(*deal)
    print("deal", dealer, deal.upcard, hands, deal.moves, trick, turn, legal, deal.forbidden)
    if contract is not None:
        taker, trump, declarations, belote = contract
        assert (taker, trump) == (contract.taker, contract.trump)
        assert (declarations, belote) == (contract.declarations, contract.belote)
        print("contract", taker, trump, belote)
        for each in declarations:
            assert each == Declaration(each.seat, each.kind, each.cards, each.points)
            print("declaration", *each)
    for each in tricks[-1:]:
        assert each == Trick(each.leader, each.cards, each.winner, each.points)
        print("trick", *each, winning_card(each.cards, contract.trump))


def show_view(view):
    # A program may build a view of its own, from the fields that the release had.
    assert view == View(
        seat=view.seat,
        options=view.options,
        totals=view.totals,
        held=view.held,
        dealer=view.dealer,
        upcard=view.upcard,
        hand=view.hand,
        bids=view.bids,
        taker=view.taker,
        trump=view.trump,
        tricks=view.tricks,
        trick=view.trick,
        turn=view.turn,
        legal=view.legal,
        declared=view.declared,
        shown=view.shown,
        belote=view.belote,
    )
    print("view", view.seat, view.totals, view.held, view.dealer, view.upcard, view.hand, view.bids)
    print(view.taker, view.trump, len(view.tricks), view.trick, view.turn, view.legal, view.leader)
    print(view.declared, [tuple(each) for each in view.shown], view.belote, view.plays[-5:])


def show_score(row):
    first = (row.outcome, row.capot, row.cards, row.declarations, row.belote, row.scored)
    rest = (row.held, row.totals, row.taker, row.trump, row.last_trick, row.collected)
    assert row == Score(*first, *rest)
    print("score", *row)


def show_refusal(action, *arguments):
    try:
        action(*arguments)
    except IllegalMove as error:
        assert isinstance(error, ValueError) and error.message == str(error)
        print("illegal", error.rule)
    except Malformed as error:
        assert isinstance(error, ValueError)
        print("malformed")
    else:
        print("allowed")


print(DECK, LEVELS[:4])
for trump in ("H", "S", None):
    print([(points(card=card, trump=trump), strength(card, trump)) for card in DECK[:8]])
print([parse_move(text) for text in ("10h", "Q♠", "PASS", "take:d")])
for undertrump in (True, False):
    print(legal_cards(hand=["7H", "AS"], trick=["KD", "JH"], trump="H", undertrump=undertrump))

show_options(Options())
show_options(Options(target=1, declarations=False, tie="dedans", undertrump=False))
show_options(dataclasses.replace(Options.from_dict({"tie": " Made "}), target=500))
assert Options.from_dict(Options().to_dict()) == Options()
show_refusal(Options.from_dict, {"target": 0})
show_refusal(Options.from_dict, {"no such option": 1})
show_refusal(parse_move, "1X")
show_refusal(replay, "{}")
show_refusal(Game().play, "pass")
show_refusal(Game().deal(DECK).deal, DECK)

start = Deal.start(deck=" ".join(DECK), dealer=3, options=Options())
show_deal(start)
print(start.judge("TAKE:d"))
show_deal(taken := start.play(move="take:D"))
for deal, move in [(start, "7S"), (start, "take:S"), (taken, "pass"), (taken, "AC")]:
    show_refusal(deal.play, move)

text = Path(sys.argv[1]).read_text()
record, whole = json.loads(text), replay(text)
assert whole == replay(record) == replay(text.encode()) == replay(to_record(whole))
assert whole == pickle.loads(pickle.dumps(whole)) == copy.deepcopy(whole)
assert hash(whole) == hash(Game(whole.options, whole.first_dealer, whole.deals, whole.scores))
assert to_record(whole) == {name: record[name] for name in record.keys() - {"game", "fairness"}}
print(json.dumps(score_sheet(whole)["totals"]), whole.totals, whole.held, whole.winner)
show_refusal(whole.deal, DECK)

game = Game(options=whole.options, first_dealer=whole.first_dealer)
for played in whole.deals:
    game = game.deal(deck=played.deck)
    for count, move in enumerate(played.moves):
        assert move in game.legal
        if count == len(played.moves) // 2:
            show_deal(game.deals[-1])
            show_view(game.view(seat=game.turn))
        game = game.play(move=move)
    show_score(game.scores[-1])
assert game == whole
show_view(game.view(None))


class First(Bot):
    def choose(self, view, rng):
        return view.legal[0]


view = Game().deal(DECK).play("take:D").view(0)
for bot in (make_bot(name="__main__:First"), *map(make_bot, ("random", "beginner", "basic"))):
    assert isinstance(bot, Bot) and bot.choose(view=view, rng=random.Random(1)) in view.legal
