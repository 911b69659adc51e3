"""Dealing, taking and playing, and what each refusal says."""

import re
from pathlib import Path

import pytest

from belote_hub import rules
from belote_hub.rules import DECK, Deal, Game, IllegalMove, Malformed, Options, parse_move
from belote_hub.rules.contract import Contract


def position(hand, trick, undertrump=True):
    """South to play, with hearts as trump."""
    hand, trick = tuple(hand.split()), tuple(trick.split())
    return Deal.start(DECK, 3)._replace(
        hands=(hand, (), (), ()),
        contract=Contract(0, "H", (), None),
        trick=trick,
        legal=rules.legal_cards(hand, trick, "H", undertrump=undertrump),
    )


def after(moves, game=None):
    game = (game or Game()).deal(DECK)  # The turned card is the jack of diamonds.
    for move in moves.split():
        game = game.play(move)
    return game


def won():
    game = after("take:D", Game(Options(target=1)))
    while game.legal:
        game = game.play(game.legal[0])
    return game


COINCHE = Game(Options.preset("coinche"))
REFUSALS = [
    (lambda: position("7S JH", "KS").play("JH"), "follow_suit", "You must follow spades"),
    (lambda: position("7H AS", "KH").play("AS"), "follow_suit", "You must follow hearts"),
    (
        lambda: position("7H AD", "KS").play("AD"),
        "must_trump",
        "You have no spades and an opponent is winning: play a trump (hearts)",
    ),
    (
        lambda: position("7H JH", "9H 8H").play("7H"),
        "overtrump",
        "You must play a higher trump than the best one on the table",
    ),
    (
        lambda: position("7H AD", "KS 7S 9H").play("AD"),
        "undertrump",
        "You have no spades: play a trump (hearts), even though it cannot win",
    ),
    (lambda: position("7H", "").play("AS"), "not_in_hand", "That card is not in your hand"),
    (lambda: after("7S"), "bid_first", "Nobody has taken yet: take or pass"),
    (lambda: after("take:D pass"), "bidding_over", "The bidding is over: play a card"),
    (lambda: after("take:S"), "turned_suit_only", "In the first round you may only take diamonds"),
    (
        lambda: after("pass " * 4 + "take:D"),
        "other_suit_only",
        "In the second round you may take any suit but diamonds",
    ),
    (lambda: after("pass " * 9), "deal_over", "This deal is over"),
    (lambda: after("").deal(DECK), "deal_unfinished", "The deal before this one is not finished"),
    (lambda: won().deal(DECK), "game_over", "The game is over"),
    (lambda: Game().play("pass"), "not_dealt", "No cards have been dealt yet"),
    (
        lambda: after("take:NT take:NT", Game(Options(no_and_all_trump=True))),
        "take_higher",
        "Somebody has taken in no-trump: only all-trump is higher",
    ),
    (
        lambda: after("pass " * 8, Game(Options(thrown_in="dealer_takes"))),
        "dealer_must_take",
        "Everybody has passed, so the dealer must take",
    ),
    (
        lambda: after("take:NT"),
        "suits_only",
        "This table plays without no-trump and all-trump: name a suit",
    ),
    (lambda: after("80H"), "other_game", "This game has no bids or doubles: take or pass"),
    (lambda: after("85H", COINCHE), "bid_value", "A bid is 80 to 240 in tens, or capot"),
    (
        lambda: after("90H 90S", COINCHE),
        "bid_higher",
        "You must bid more than 90, whatever the trump",
    ),
    (
        lambda: after("80H pass double", COINCHE),
        "double_opponents",
        "You can double only when the last bid is an opponent's",
    ),
    (
        lambda: after("80H double 90H", COINCHE),
        "already_doubled",
        "The bid is doubled, so you can only redouble or pass",
    ),
    (
        lambda: after("80H redouble", COINCHE),
        "redouble_own_bid",
        "Only a team whose bid is doubled can redouble",
    ),
]


@pytest.mark.parametrize(("act", "rule", "sentence"), REFUSALS, ids=[r[1] for r in REFUSALS])
def test_a_refusal_names_its_rule_in_a_sentence(act, rule, sentence):
    with pytest.raises(IllegalMove) as refusal:
        act()
    assert (refusal.value.rule, str(refusal.value)) == (rule, sentence)


def test_the_manual_lists_every_rule_name():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    section = page.split("## Rule names")[1].split("\n## ")[0]
    assert set(re.findall(r"^\| `(\w+)`", section, re.M)) == {rule for _, rule, _ in REFUSALS}


def test_must_still_trump_when_a_partner_discarded_a_high_card():
    assert position("7H AC", "7S AD 8S").legal == ("7H",)


def test_forbidden_names_a_rule_for_each_other_card():
    deal = position("7H JH AD", "KS 7S 9H")
    assert (deal.legal, deal.forbidden) == (("JH",), {"7H": "overtrump", "AD": "must_trump"})


def test_cards_are_dealt_three_then_two_from_the_dealers_right():
    deal = Deal.start(DECK, dealer=1)
    assert (deal.turn, deal.upcard) == (2, DECK[20])
    assert deal.hands[2] == DECK[0:3] + DECK[12:14]
    assert deal.hands[1] == DECK[9:12] + DECK[18:20]
    taken = deal.play("pass").play("take:D")
    assert taken.hands[2][5:] == DECK[21:24]
    assert taken.hands[3][5:] == (DECK[20], *DECK[24:26])
    assert taken.turn == 2


def test_eight_passes_throw_the_deal_in_and_the_next_seat_deals():
    game = after("pass " * 8)
    assert [score.outcome for score in game.scores] == ["passed"]
    assert game.deal(DECK).deals[-1].dealer == 0


def test_a_move_leaves_the_game_before_it_as_it_was():
    game = after("")
    game.play("pass")
    assert game == after("")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *[(text, "TH") for text in ("TH", "th", "10H", " 10 h ", "10♥", "T♡", "10♥\ufe0f")],
        *[(text, "take:S") for text in ("take:S", "TAKE:s", "take s", "take: ♠", "Take♠")],
        ("PASS\n", "pass"),
    ],
)
def test_moves_as_people_type_them(typed, move):
    assert parse_move(typed) == move


@pytest.mark.parametrize("typed", ["", "6H", "1H", "TX", "take", "take:X", "THH", "passs"])
def test_text_that_is_no_move_is_malformed_not_illegal(typed):
    with pytest.raises(Malformed, match="is not a move"):
        after("").play(typed)


@pytest.mark.parametrize(
    "wrong",
    [
        *[{"target": value} for value in (0, 5001, True, 500.0, "500", None)],
        *[{"tie": value} for value in ("draw", 1, [])],
        {"declarations": 1},
        {"undertrump": "no"},
    ],
    ids=str,
)
def test_a_bad_option_is_named(wrong):
    with pytest.raises(Malformed, match=f"the option {next(iter(wrong))} must be"):
        Options.from_dict(wrong)
