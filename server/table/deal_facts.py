"""A game's options, deals and scores, as the protocol shows them to everybody."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from belote_hub.protocol import shapes
from belote_hub.protocol.results import OpenDeal
from belote_hub.rules import history
from belote_hub.rules.cards import ALL_TRUMP, DECK, Trump
from belote_hub.rules.contract import Terms
from belote_hub.rules.deal import Deal, advance
from belote_hub.rules.declarations import Declaration
from belote_hub.rules.effects import BeloteSaid, ContractSettled
from belote_hub.rules.options import Options
from belote_hub.rules.ruleset import terms_of
from belote_hub.rules.score import Score, explain
from belote_hub.rules.view import View, view_of
from belote_hub.server.table.state import Match, Played


@lru_cache(maxsize=64)
def game_options(options: Options) -> shapes.GameOptions:
    return shapes.GameOptions(**options.to_dict())


def bid_fields(terms: Terms | ContractSettled | None) -> dict[str, Any]:
    """A contract's `value` and `multiplier`, which a classic one does not have."""
    return {"value": terms.value, "multiplier": terms.multiplier} if terms and terms.value else {}


def belote_word(said: BeloteSaid, trump: Trump | None) -> shapes.BeloteWord:
    return shapes.BeloteWord(said.seat, said.word, said.suit if trump == ALL_TRUMP else UNSET)


@lru_cache(maxsize=512)  # A crowd is sent the same rows, each in their own snapshot.
def sheet_row(options: Options, played: Played) -> shapes.SheetRow:
    """The stored score, which is explained and never worked out again."""
    score, fields = Score._make(played.score), played.score._asdict()
    if score.taker is None:
        return shapes.SheetRow(number=played.number, **fields, why=None, lines=())
    terms = terms_of(options, played.moves.split()[: -len(DECK)])
    assert terms is not None
    _, why, lines = explain(options, terms, score)
    shown = tuple(shapes.ScoreLine(*line) for line in lines)
    return shapes.SheetRow(
        number=played.number, **fields, **bid_fields(terms), why=why, lines=shown
    )


def sheet_rows(match: Match) -> list[shapes.SheetRow]:
    options = match.options.for_rules()
    return [sheet_row(options, played) for played in match.played]


def stop_facts(match: Match | None) -> shapes.StopFacts | None:
    return shapes.StopFacts(match.stopped, match.winner) if match and match.stopped else None


def shown_cards(shown: Sequence[Declaration]) -> list[shapes.Shown]:
    return [shapes.Shown(d.seat, d.kind, d.cards, d.points) for d in shown]


def deal_facts(number: int, view: View) -> shapes.DealFacts:
    shown = history.declarations_shown(view)
    return shapes.DealFacts(
        number=number,
        dealer=view.dealer,
        upcard=view.upcard or None,
        bids=[shapes.Bid(bid.seat, bid.move) for bid in history.bids_made(view)],
        taker=view.taker,
        trump=view.trump,
        tricks=[shapes.TrickFacts(t.leader, t.winner, t.cards, t.points) for t in view.tricks],
        trick=[shapes.PlayedCard(play.seat, play.card) for play in history.cards_on_table(view)],
        declared=view.declared,
        declarations=shapes.Declarations(shown.team, shown_cards(shown.shown)) if shown else None,
        belote=[belote_word(said, view.trump) for said in history.belotes_said(view)],
        **bid_fields(view.terms if view.trump else None),
    )


def game_sheet(match: Match) -> list[shapes.SheetRow]:
    """A finished game's sheet. Its deals count from 1, where a room's go on across rematches."""
    return [replace(row, number=number) for number, row in enumerate(sheet_rows(match), 1)]


def _first_and_last(match: Match, played: Played) -> tuple[Deal, Deal]:
    """The moves are not judged again, so a corrected rule leaves every stored game readable."""
    first = Deal.start(played.deck.split(), played.dealer, match.options.for_rules())
    return first, reduce(advance, played.moves.split(), first)


def past_deal(match: Match, played: Played) -> shapes.DealFacts:
    """What everybody saw of a finished deal. The hands of one that was thrown in stay hidden."""
    return deal_facts(played.number, view_of(_first_and_last(match, played)[1], None))


def open_deals(match: Match) -> list[OpenDeal]:
    """A finished game's deals, face up."""
    deals = []
    for number, played in enumerate(match.played, 1):
        first, last = _first_and_last(match, played)
        facts = asdict(deal_facts(number, view_of(last, None)))
        deals.append(OpenDeal(**facts, hands=first.hands, auto=played.auto, claimed=played.claimed))
    return deals
