"""A table's past, as somebody who stood behind it would remember it.

It is kept for each entry, so a table whose tail was lost has the past of the entries that are left.
It reads who sits where and what was played, and none of the hub's own counts or judgements.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec.structs import asdict

from belote_hub.server.table.changes import Claimed, Dealt, Moved, Stopped, Undone
from belote_hub.server.table.state import TableState


@dataclass(frozen=True)
class Lapse:
    """The turns that a bot has played for somebody since their own last move."""

    since: float
    turns: int = 0
    timeouts: int = 0


@dataclass(frozen=True)
class Past:
    at: float
    """When the entry was decided, on the simulation's clock."""
    ever_public: bool = False
    asked_at: float = 0
    """When the terms last changed, or the last game ended."""
    seated_at: dict = field(default_factory=dict)
    """When each player was last given a seat, or another partner, by somebody else."""
    yes: frozenset = frozenset()
    """Who has since then chosen the terms, or sat down under them."""
    queued_on: dict = field(default_factory=dict)
    """The terms that each person in the queue, before the latest change, found there."""
    lapses: dict = field(default_factory=dict)
    turn_began: float = 0
    clock_ran: float = 0
    """Seconds of this turn in which the table was not paused."""
    clock_set: float = 0
    """When this turn's clock was last started."""


class Step(NamedTuple):
    """One stored change."""

    before: TableState
    after: TableState
    change: object
    was: Past
    past: Past

    @property
    def starts_game(self):
        return self.after.phase == "playing" and self.before.phase != "playing"

    @property
    def ends_game(self):
        return self.after.phase == "over" and self.before.phase == "playing"


def holders(table):
    """Each person who has a seat and has not left it, with that seat."""
    return {s.player: n for n, s in enumerate(table.seats) if s and s.player and not s.left}


def terms_of(table):
    terms = table.options.to_dict(every=True) | asdict(table.settings)
    del terms["spectators"], terms["signals"]
    return terms | {"bots": list(terms["bots"])}


def first_past(table, at):
    public = table.settings.visibility == "public"
    return Past(at, ever_public=public, yes=frozenset(holders(table)))


def next_past(was, before, after, change, at, ledger):
    past = replace(was, at=at, clock_ran=was.clock_ran + (0 if before.paused else at - was.at))
    queue = (each.player for each in before.queue)
    past = replace(past, queued_on={p: was.queued_on.get(p, terms_of(before)) for p in queue})
    if after.since != before.since:
        past = replace(past, clock_set=at)
    if isinstance(change, Moved | Claimed | Dealt | Undone):
        past = replace(past, turn_began=at, clock_ran=0, clock_set=at)
    if isinstance(change, Moved | Claimed | Stopped):
        past = past if isinstance(change, Stopped) else _after_move(past, was, before, change)
        return replace(past, asked_at=at, yes=frozenset()) if after.phase == "over" else past
    if after.settings.visibility == "public":
        past = replace(past, ever_public=True)
    if after.phase == "playing":
        staying = set(after.people.values()) if before.phase == "playing" else ()
        return replace(past, lapses={p: was.lapses[p] for p in was.lapses if p in staying})
    if terms_of(after) != terms_of(before):
        return replace(past, asked_at=at, yes=frozenset({before.host}))
    return _after_seating(past, before, after, ledger)


def _after_move(past, was, before, moved):
    player, lapses = before.player_at(before.turn), dict(past.lapses)
    lapse = lapses.pop(player, Lapse(was.turn_began))
    if isinstance(moved, Moved) and moved.auto:
        timed_out = not before.sitter(before.turn).stand_in
        lapses[player] = Lapse(lapse.since, lapse.turns + 1, lapse.timeouts + timed_out)
    return replace(past, lapses=lapses)


def _after_seating(past, before, after, ledger):
    old, new, room = holders(before), holders(after), after.code
    moved = [player for player in new if new[player] != old.get(player)]
    sat = {player for player in moved if _sits_down(player, after, ledger)}
    sat |= {player for player in moved if player not in old and after.kind == "quick"}
    sat |= {player for player in moved if past.queued_on.get(player) == terms_of(after)}
    unasked = {player for player in moved if player not in old} - sat
    if any(player in old and not ledger.asking(player, room, "join") for player in moved):
        willing = {swap.player for swap in before.swaps}
        willing |= {p for p in new if ledger.asking(p, room, "place", "draw", "answer_swap")}
        unasked |= {p for p in old if p in new and _partner(old, p) != _partner(new, p)} - willing
    seated_at = past.seated_at | dict.fromkeys(unasked, past.at)
    return replace(past, seated_at=seated_at, yes=(past.yes | sat) - unasked)


def _sits_down(player, table, ledger):
    joins = (sent for sent in ledger.asking(player, table.code, "join") if not sent.reconnecting)
    chose = any("terms" not in sent.fields for sent in joins)
    return chose or bool(ledger.requests(player, "create", "quick"))


def _partner(seats, player):
    return next((other for other in seats if seats[other] == (seats[player] + 2) % 4), None)
