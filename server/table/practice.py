"""Tables for one deal that counts for nothing: a lesson, or another try at a decision."""

from functools import reduce
from typing import Final

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.deal import Deal, advance
from belote_hub.rules.options import PRESETS
from belote_hub.rules.seats import SEAT_NAMES, SEATS
from belote_hub.server.table.starting import Randomness
from belote_hub.server.table.state import (
    Fairness,
    Lesson,
    Level,
    Match,
    Played,
    Practice,
    Settings,
    Signals,
    Sitter,
    TableState,
)
from belote_hub.server.table.stored_rules import StoredOptions

_LESSON_DECK: Final = (
    "JH 9H KS QC AS TH QH AC QD JC KH 7S JD 7D 8S 9D"
    " 8C 8D 9S KC 8H TD JS 7C QS KD AD TS TC 7H AH 9C"
)
"""South speaks first, with the jack and nine of hearts. Nobody has anything to declare, and the
coach's reasons are plain ones. In Coinche the partner raises and an opponent bids over them."""
_LESSON_DEALER: Final = 3
_NO_PROOF: Final = Fairness("dealt", "", "", (), "")


def lesson_table(name: Lesson, person: Sitter, randomness: Randomness, now: int) -> TableState:
    """The bots are `basic`, who need no search and always play the deal the same way."""
    deal = Deal.start(_LESSON_DECK, _LESSON_DEALER, PRESETS[name])
    return _table(
        Practice(lesson=name), deal, (), ("basic",) * 4, "direct", person, randomness, now
    )


def retry_table(
    original: Match, number: int, index: int, person: Sitter, randomness: Randomness, now: int
) -> TableState:
    """Deal `number` of a finished game, before its move `index`. Experts replace other people."""
    if not 1 <= number <= len(original.played):
        raise Refusal(Code.BAD_MESSAGE, f"That game has {len(original.played)} finished deals")
    played = original.played[number - 1]
    moves = played.moves.split()
    if index >= len(moves):
        raise Refusal(Code.BAD_MESSAGE, f"That deal has {len(moves)} moves, counted from 0")
    first = Deal.start(played.deck, played.dealer, original.options.for_rules())
    earlier = tuple(replace(p, number=n) for n, p in enumerate(original.played[: number - 1], 1))
    levels = tuple(sitter.level or "expert" for sitter in original.players)
    practice = Practice(game=original.id, deal=number, index=index, scored=played.score.scored)
    deal, signals = reduce(advance, moves[:index], first), original.signals or "none"
    return _table(practice, deal, earlier, levels, signals, person, randomness, now)


def _table(
    practice: Practice,
    deal: Deal,
    earlier: tuple[Played, ...],
    levels: tuple[Level, ...],
    signals: Signals,
    person: Sitter,
    randomness: Randomness,
    now: int,
) -> TableState:
    players = tuple(
        person if seat == deal.turn else Sitter(f"Bot {SEAT_NAMES[seat]}", level=levels[seat])
        for seat in SEATS
    )
    match = Match(
        id=randomness.game,
        started=now,
        options=StoredOptions.of(deal.options),
        players=players,
        fairness=_NO_PROOF,
        bot_key=randomness.bot_key,
        solo=True,
        coach=True,
        ranked=False,
        played=earlier,
        unranked="practice",
    )
    assert person.player is not None
    return TableState(
        code="",
        kind="solo",
        policy_name="practice",
        creator=person.player,
        host=person.player,
        options=deal.options,
        settings=Settings(spectators=False, bots=levels, signals=signals),
        seats=players,
        match=match,
        deal=deal,
        deal_number=len(earlier) + 1,
        turn_number=1,
        since=now,
        turn_began=now,
        practice=practice,
    )
