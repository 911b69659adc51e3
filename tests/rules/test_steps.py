"""What a move causes, and what the sheet decides."""

from belote_hub.rules import DECK, Declaration, Game, Options, Trick
from belote_hub.rules import effects as e
from belote_hub.rules.deal import advance, cards_dealt
from belote_hub.rules.game import sheet_of
from belote_hub.rules.history import (
    belotes_said,
    bidding_round,
    bids_made,
    cards_of,
    cards_on_table,
    declarations_shown,
    leads,
    move_index,
    moves_made,
    times_passed,
)
from belote_hub.rules.sheet import Sheet
from belote_hub.rules.step import Step, steps_of
from belote_hub.rules.view import view_of
from support.positions import every_turn, played, position

HANDS = (
    "KH QH 7S 8S 9S AD 7C TC / 7H 9H TS QS 7D 9D 8C QC"
    " / 8H TH JS KS 8D JD 9C KC / JH AH AS TD QD KD JC AC"
)
TIERCE = Declaration(0, "tierce", ("7S", "8S", "9S"), 20)


def step_of(deal, move):
    return Step(deal, move, advance(deal, move))


def caused(cards, **options):
    """The effects of the last of these cards. South took hearts, and led."""
    *before, card = cards.split()
    return step_of(position(HANDS, taker=0, cards=" ".join(before), **options), card).effects()


def test_a_take_settles_the_contract_and_deals_the_rest():
    passed = step_of(Game().deal(DECK).deals[0], "pass")
    assert (passed.effects(), passed.after.phase) == ([e.BidMade(0, "pass")], "bidding")
    taken = step_of(passed.after, "take:D")
    assert taken.effects() == [e.BidMade(1, "take:D"), e.ContractSettled(1, "D")]
    assert taken.after.phase == "playing"
    assert cards_dealt(Options(), DECK, 3, None) == (("JD",), passed.after.hands)
    assert cards_dealt(Options(), DECK, 3, 1) == (("JD",), taken.after.hands)


def test_the_eighth_pass_throws_the_deal_in():
    step = step_of(played(Game().deal(DECK).deals[0], ["pass"] * 7), "pass")
    assert step.effects() == [e.BidMade(3, "pass")]
    assert step.after.phase == "thrown_in"


def test_the_second_round_begins_after_four_passes():
    views = (played(Game().deal(DECK), ["pass"] * passes).view(None) for passes in (0, 3, 4, 7))
    assert list(map(bidding_round, views)) == [1, 1, 2, 2]


def test_a_seats_passes_are_counted_and_its_take_is_not():
    view = played(Game().deal(DECK), ["pass"] * 5 + ["take:S"]).view(None)
    assert [times_passed(view, seat) for seat in range(4)] == [2, 1, 1, 1]


def test_a_first_card_announces_kinds_and_a_king_or_queen_of_trump_says_belote():
    assert caused("QH", declarations=True) == [
        e.CardPlayed(0, "QH"),
        e.KindsAnnounced(0, ("tierce",)),
        e.BeloteSaid(0, "belote", "H"),
    ]
    assert caused("QH 9H 8H JH AH KH", declarations=True) == [
        e.CardPlayed(0, "KH"),
        e.BeloteSaid(0, "rebelote", "H"),
    ]


def test_the_first_trick_alone_shows_the_declarations():
    won = e.TrickWon(Trick(0, ("QH", "9H", "8H", "JH"), 3, 37))
    assert caused("QH 9H 8H JH", declarations=True)[1:] == [won, e.DeclarationsShown((TIERCE,))]
    assert caused("QH 9H 8H JH", declarations=False)[1:] == [won]
    second = caused("QH 9H 8H JH AH KH 7H TH", declarations=True)
    assert list(map(type, second)) == [e.CardPlayed, e.TrickWon]


def test_a_stored_move_is_made_even_if_a_rule_forbids_it():
    deal = step_of(Game().deal(DECK).deals[0], "take:S").after
    assert deal.contract.trump == "S"
    deal = position(HANDS, taker=0, cards="7S")
    assert "7D" not in deal.legal
    assert step_of(deal, "7D").after.trick == ("7S", "7D")


def test_a_view_tells_a_latecomer_what_the_effects_told_the_others():
    kinds_met = set()
    for seed in range(40):
        deal, heard, last = every_turn(seed)[-1], [], []

        def of_kind(kind, heard=heard):
            return [effect for effect in heard if type(effect) is kind]

        for index, step in enumerate(steps_of(deal)):
            opening = not heard or any(
                type(effect) in (e.ContractSettled, e.TrickWon) for effect in last
            )
            assert (move_index(step.before), leads(step.before)) == (index, opening)
            heard += (last := step.effects())
            view = view_of(step.after, None)
            assert (view.phase, moves_made(view)) == (step.after.phase, [*deal.moves[: index + 1]])
            assert bids_made(view) == of_kind(e.BidMade)
            gathered = [played for trick in view.tricks for played in cards_of(trick)]
            assert gathered + cards_on_table(view) == of_kind(e.CardPlayed)
            assert belotes_said(view) == of_kind(e.BeloteSaid)
            assert [declarations_shown(view)] == (of_kind(e.DeclarationsShown) or [None])
        assert (step.after, step.after.phase) == (deal, "finished")
        kinds_met.update(map(type, heard))
    assert kinds_met == set(e.Effect.__args__)


def test_the_sheet_moves_the_dealer_on_and_ends_the_game():
    game = played(Game(Options(target=1), first_dealer=3).deal(DECK), ["pass"] * 8)
    sheet = sheet_of(game)
    assert (sheet.over, sheet.next_dealer(3)) == (False, 0)
    game = game.deal(DECK)
    while game.legal:
        game = game.play(game.legal[-1])
    after = sheet.after(game.deals[-1])
    assert after.over and after.totals[after.winner] > after.totals[1 - after.winner]
    assert (after.before(1), after.before(0)) == (sheet, Sheet(game.options))
