"""Another game needs only other parts. This one is made up, and lives only here.

All eight cards are dealt at once and none is turned. Seats bid a value in all-trump, may raise
or double, and the winners score the bid.
"""

import pytest

from belote_hub.rules import DECK, Deal, Declaration, IllegalMove, Options, Trick, ruleset
from belote_hub.rules import effects as e
from belote_hub.rules.contract import Terms
from belote_hub.rules.deal import cards_dealt
from belote_hub.rules.history import face_up
from belote_hub.rules.scoring import score_thrown_in
from belote_hub.rules.seats import add, only, team_of
from belote_hub.rules.sheet import Sheet
from belote_hub.rules.step import steps_of
from belote_hub.rules.view import view_of
from support.positions import played

BIDS = ("bid:80:AT", "bid:90:AT", "bid:100:AT")
AUCTION = ["bid:80:AT", "bid:90:AT", "double", "pass", "pass", "pass"]
SUITS = (DECK[:8], DECK[8:16], DECK[16:24], DECK[24:])


class AllAtOnce:
    def face_up(self, deck):
        return ()

    def first_hands(self, deck, dealer):
        return tuple(deck[8 * seat : 8 * seat + 8] for seat in range(4))

    def full_hands(self, deck, dealer, taker):
        return self.first_hands(deck, dealer)


class RisingBids:
    def legal_bids(self, options, deck, bids):
        if len(bids) > 3 and set(bids[-3:]) == {"pass"}:
            return ()
        if (terms := self.terms(bids)) is None:
            return ("pass", *BIDS)
        if terms.multiplier > 1:
            return ("pass",)
        return ("pass", "double", *BIDS[BIDS.index(bids[terms.place]) + 1 :])

    def refuse_bid(self, options, deck, bids, move):
        return IllegalMove("bid_higher", "Bid higher, double or pass")

    def terms(self, bids):
        places = [place for place, bid in enumerate(bids) if bid in BIDS]
        if not places:
            return None
        _, value, trump = bids[places[-1]].split(":")
        return Terms(places[-1], trump, int(value), 2 if "double" in bids else 1)


class WholeSuits:
    """Only the last seat's suit scores, and every suit has a belote."""

    def declared_by(self, seat, hand, trump):
        return (Declaration(seat, "cent", hand, 7),)

    def scoring_declarations(self, declarations, trump):
        return declarations[-1:]

    def belote_suits(self, trump):
        return "SHDC"


class LeaderWins:
    def legal_cards(self, hand, trick, trump, *, undertrump):
        return tuple(hand)

    def gather(self, leader, cards, trump):
        return Trick(leader, cards, leader, 10)


class BidOnly:
    def score_contract(self, options, terms, contract, tricks, totals, held):
        takers = team_of(contract.taker)
        made = sum(t.points for t in tricks if team_of(t.winner) == takers) >= terms.value
        declared = sum(declaration.points for declaration in contract.declarations)
        scored = only(takers if made else 1 - takers, terms.value * terms.multiplier + declared)
        return score_thrown_in(add(totals, scored), held)._replace(
            outcome="made" if made else "dedans", scored=scored, taker=contract.taker
        )


@pytest.fixture
def deal(monkeypatch):
    """A deal of the made-up game, in which each seat holds a whole suit and South speaks first."""
    parts = ruleset.Ruleset(AllAtOnce(), RisingBids(), WholeSuits(), LeaderWins(), BidOnly())
    monkeypatch.setattr(ruleset, "_CLASSIC", parts)
    return Deal.start(DECK, 3)


def played_out(deal, bids):
    deal = played(deal, bids)
    while deal.legal:
        deal = deal.play(deal.legal[0])
    return deal


def test_every_card_is_dealt_at_once_and_none_is_turned(deal):
    view = view_of(deal, 1)
    assert (view.hand, view.upcard, face_up(view), view.phase) == (SUITS[1], "", (), "bidding")
    assert cards_dealt(Options(), DECK, 3, None) == ((), SUITS)


def test_the_auction_goes_on_after_a_bid_and_words_its_own_refusals(deal):
    deal = deal.play("bid:90:AT")
    assert view_of(deal, 1).legal == ("pass", "double", "bid:100:AT")
    with pytest.raises(IllegalMove, match="Bid higher"):
        deal.play("take:H")


def test_the_effects_follow_the_parts(deal):
    effects = [effect for step in steps_of(played_out(deal, AUCTION)) for effect in step.effects()]
    bids = [e.BidMade(place % 4, bid) for place, bid in enumerate(AUCTION)]
    assert effects[:8] == [*bids, e.ContractSettled(1, "AT"), e.CardPlayed(0, "7S")]
    assert e.DeclarationsShown((Declaration(3, "cent", SUITS[3], 7),)) in effects
    assert [effect for effect in effects if type(effect) is e.BeloteSaid] == [
        e.BeloteSaid(seat, word) for word in ("belote", "rebelote") for seat in range(4)
    ]


def test_a_view_shows_no_belote_before_it_is_said(deal):
    steps = steps_of(played_out(deal, AUCTION))
    assert next(step.move for step in steps if view_of(step.after, None).belote == 0) == "QS"


@pytest.mark.parametrize(
    ("bids", "outcome", "totals"),
    [
        (AUCTION, "dedans", (90 * 2 + 7, 0)),
        (["bid:80:AT", "pass", "pass", "pass"], "made", (80 + 7, 0)),
        (["pass"] * 4, "passed", (0, 0)),
    ],
)
def test_the_scoring_is_given_the_bids_value_and_the_double(deal, bids, outcome, totals):
    sheet = Sheet(Options()).after(played_out(deal, bids))
    assert (sheet.scores[-1].outcome, sheet.totals) == (outcome, totals)
