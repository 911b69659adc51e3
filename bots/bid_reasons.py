"""The coach's reasons for a take, a bid, a double or a pass."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Final

from belote_hub.bots import convention, taking
from belote_hub.bots.advice import Reason, in_ten
from belote_hub.bots.estimates import Estimate
from belote_hub.rules import View, strength
from belote_hub.rules.cards import NO_TRUMP, SUITS, Card, Move, Trump
from belote_hub.rules.history import bidding_round
from belote_hub.rules.notation import (
    CAPOT_BID,
    DOUBLE,
    PASS,
    REDOUBLE,
    trump_named,
    value_named,
)

_EVEN_ODDS: Final = 5
"""With no more chances in 10 than this, the odds are a reason to pass."""
_GOOD_ODDS: Final = 7
"""With this many, they are a reason to take. In between they are a reason for neither."""
_OFTEN: Final = 4
_BETTER_ODDS: Final = 0.03


def bid_reasons(view: View, move: Move, estimates: Mapping[Move, Estimate]) -> Iterator[Reason]:
    """There is always at least one."""
    chances = {bid: in_ten(estimate.made) for bid, estimate in estimates.items()}
    trump = trump_named(move)
    if move in (DOUBLE, REDOUBLE):
        # The imagined deals flatter both, so no odds are given.
        yield Reason("double_them" if move == DOUBLE else "redouble_them", {})
    elif trump is None and view.options.variant == "coinche":
        yield from _for_silence(view, chances)
        if chances.get(DOUBLE, 0) >= _EVEN_ODDS:
            yield Reason("no_double", {"chances": chances[DOUBLE]})
    elif trump is None:
        yield from _for_not_taking(view, estimates)
    elif value_named(move) == CAPOT_BID:
        yield Reason("capot_odds", {"chances": chances[move]})
    elif value_named(move):
        yield from islice(_for_a_bid(view, value_named(move), trump), 2)
        if chances[move] >= _GOOD_ODDS:
            yield Reason("take_odds", {"chances": chances[move]})
    else:
        yield from _for_a_take(view, move, estimates)


def _runner_up(move: Move, estimates: Mapping[Move, Estimate]) -> Move:
    return max((bid for bid in estimates if bid != move), key=lambda bid: estimates[bid].worth)


def _poor_odds(trump: Trump, chances: int) -> Reason:
    if trump in SUITS:
        return Reason("pass_odds", {"suit": trump, "chances": chances})
    return Reason("pass_trump_odds", {"trump": trump, "chances": chances})


def _tops(cards: Sequence[Card], trump: Trump) -> list[Card]:
    """The jack and nine of trumps, as far as they are among these cards."""
    return [card for card in ("J" + trump, "9" + trump) if card in cards]


def _best_cards(cards: Sequence[Card], trump: Trump) -> list[Card]:
    """The cards outside trump that are the best of their suits."""
    return sorted(card for card in cards if card[1] != trump and strength(card, trump) == 7)


def _for_best_cards(cards: Sequence[Card], trump: Trump) -> Iterator[Reason]:
    best = _best_cards(cards, trump)
    if len(best) >= 2:
        code = "side_aces" if trump in SUITS else "many_aces" if trump == NO_TRUMP else "many_jacks"
        yield Reason(code, {"count": len(best)})


def _for_belote(hand: Sequence[Card], trump: Trump) -> Iterator[Reason]:
    if "K" + trump in hand and "Q" + trump in hand:
        yield Reason("belote", {})


def _for_a_take(view: View, move: Move, estimates: Mapping[Move, Estimate]) -> Iterator[Reason]:
    trump, rival, made = trump_named(move), _runner_up(move, estimates), estimates[move].made
    assert trump is not None
    if PASS not in view.legal:
        yield Reason("must_take", {"trump": trump})
    if (other := trump_named(rival)) and made >= estimates[rival].made + _BETTER_ODDS:
        yield Reason("better_trump", {"trump": trump, "other_trump": other})
    if in_ten(made) >= _GOOD_ODDS:
        yield Reason("take_odds", {"chances": in_ten(made)})
    elif passing := estimates.get(PASS):
        yield _against_passing(view, passing)
    cards = (*view.hand, view.upcard)
    if len(_tops(cards, trump)) == 2:
        yield Reason("jack_and_nine", {"suit": trump})
    elif "J" + trump in cards:
        yield Reason("trump_jack", {"suit": trump})
    if (trumps := sum(card[1] == trump for card in cards)) >= 3:
        yield Reason("long_trumps", {"count": trumps})
    yield from _for_best_cards(view.hand if trump in SUITS else cards, trump)
    yield from _for_belote(view.hand, trump)


def _against_passing(view: View, passing: Estimate) -> Reason:
    if in_ten(passing.theirs) >= _OFTEN and not view.terms:
        return Reason("they_would_take", {"chances": in_ten(passing.theirs)})
    if bidding_round(view) > 1 and passing.theirs + passing.partners < 0.4:
        return Reason("last_chance", {})
    return Reason("take_pays", {})


def _for_not_taking(view: View, estimates: Mapping[Move, Estimate]) -> Iterator[Reason]:
    take = _runner_up(PASS, estimates)
    trump, chances, cards = (
        trump_named(take),
        in_ten(estimates[take].made),
        (*view.hand, view.upcard),
    )
    assert trump is not None
    long = (suit for suit in SUITS if sum(card[1] == suit for card in cards) >= 2)
    best = max(long, key=lambda suit: taking.hand_worth(cards, suit))
    can_wait = bidding_round(view) == 1 and best != view.upcard[1] and not view.terms
    if view.terms and not convention.opponents_lead(view):
        yield Reason("leave_contract", {})
    elif can_wait and taking.hand_worth(cards, best) >= taking.ENOUGH_TO_TAKE:
        yield Reason("wait_for_suit", {"suit": best})
    elif chances > _EVEN_ODDS:
        partners = in_ten(estimates[PASS].partners)
        often = partners >= _OFTEN
        yield (
            Reason("partner_may_take", {"chances": partners}) if often else Reason("too_risky", {})
        )
    if chances <= _EVEN_ODDS:
        yield _poor_odds(trump, chances)
    if trump in SUITS and not _tops(cards, trump):
        yield Reason("no_top_trump", {"suit": trump})


def _for_a_bid(view: View, value: int, trump: Trump) -> Iterator[Reason]:
    option = next(option for option in convention.options(view) if option.trump == trump)
    held, outbids = convention.appraise(view.hand, trump), convention.opponents_lead(view)
    bid: dict[str, str | int | float] = {"trump": trump, "value": value}
    if option.mine and (option.partners or (outbids and value <= option.limit)):
        yield Reason("outbid", bid) if outbids else Reason("bid_on", {"value": value})
    elif value > option.natural or (value < option.natural and not option.partners):
        yield Reason("game_at_stake", bid)
    elif option.partners:
        yield Reason("raise_partner", bid)
        yield from _for_support(view.hand, trump)
    elif value > held.opening:
        yield Reason("outbid", bid)
        yield Reason("hand_worth", {"trump": trump, "worth": held.worth})
    else:
        yield from _for_an_opening(view.hand, value, trump)


def _for_an_opening(hand: Sequence[Card], value: int, trump: Trump) -> Iterator[Reason]:
    """The first reason accounts for the value, by the convention."""
    tops, aces = _tops(hand, trump), len(_best_cards(hand, trump))
    trumps, belote = sum(card[1] == trump for card in hand), list(_for_belote(hand, trump))
    extras = aces + trumps - 3 + len(belote)
    if trump not in SUITS:
        code = "bid_aces" if trump == NO_TRUMP else "bid_jacks"
        yield Reason(code, {"count": aces, "value": value})
    elif len(tops) == 1:
        yield Reason("bid_one_top", {"count": trumps, "card": tops[0], "value": value})
        yield from _for_best_cards(hand, trump)
    elif extras < 2:
        yield Reason("bid_jack_nine", {"suit": trump, "value": value})
    else:
        code = "bid_jack_nine_aces" if extras == aces else "bid_jack_nine_extras"
        yield Reason(code, {"suit": trump, "count": extras, "value": value})
    yield from belote


def _for_support(hand: Sequence[Card], trump: Trump) -> Iterator[Reason]:
    if "J" + trump in hand:
        yield Reason("top_card", {"card": "J" + trump})
    yield from _for_best_cards(hand, trump)
    if "9" + trump in hand:
        yield Reason("second_trump", {"suit": trump})
    if len(best := _best_cards(hand, trump)) == 1:
        yield Reason("top_card", {"card": best[0]})
    yield from _for_belote(hand, trump)


def _for_silence(view: View, chances: Mapping[Move, int]) -> Iterator[Reason]:
    """Why to pass in Coinche. There is always a reason."""
    terms, usual = view.terms, convention.say(view)
    if terms and terms.multiplier > 1:
        yield Reason("stay_doubled", {})
        return
    ours = terms is not None and not convention.opponents_lead(view)
    trump = trump_named(usual)
    if trump and chances[usual] <= _EVEN_ODDS:
        yield Reason("pass_trump_odds", {"trump": trump, "chances": chances[usual]})
    elif trump and not ours:
        yield Reason("rather_defend" if terms else "no_risk", {})
    elif not trump:
        yield from _for_having_no_bid(view, ours)
    if ours:
        yield Reason("leave_contract", {})


def _for_having_no_bid(view: View, ours: bool) -> Iterator[Reason]:
    options = list(convention.options(view))
    strong = [suit for suit in SUITS if convention.appraise(view.hand, suit).worth]
    if any(option.mine for option in options):
        yield Reason("said_all", {})
    elif unraised := [option.trump for option in options if option.partners and not option.limit]:
        yield Reason("no_support", {"trump": unraised[0]})
    elif ours:
        return
    elif any(option.limit for option in options):
        yield Reason("too_high", {})
    elif strong:
        yield Reason("their_suit", {"suit": strong[0]})
    else:
        yield Reason("no_opening", {})
