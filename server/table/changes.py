"""What a log entry can say, and what it does to the table.

A change records what was decided. Applying it checks no rule or permission, reads no clock and
draws no random number, so no later change of the rules can make an old log unreadable.
"""

from functools import reduce
from typing import ClassVar, TypeAlias

from msgspec.structs import replace

from belote_hub.rules.deal import Deal, advance
from belote_hub.rules.seats import Seat, Team, partner_of
from belote_hub.server.formats import Stored
from belote_hub.server.table.policy import PolicyName, with_visibility
from belote_hub.server.table.state import (
    Fairness,
    Fixture,
    Knock,
    Latecomer,
    Match,
    Played,
    Reservation,
    Seats,
    Settings,
    Swap,
    TableState,
    WhyStopped,
    WhyUnranked,
)
from belote_hub.server.table.stored_rules import ScoreRow, StoredMove, StoredOptions


class _Change(Stored, frozen=True, array_like=True, omit_defaults=True):
    """A change is stored as an array, so a new field goes last and has a default."""


class Opened(_Change, frozen=True, tag="open"):
    """A log's first entry. Its checkpoint is the new table."""

    def apply(self, table: TableState, at: int) -> TableState:
        return table


class Seating(_Change, frozen=True, tag="seats"):
    """The seats, the host, the bans and the open requests, as they all are after the change."""

    seats: Seats
    host: str | None
    knocks: tuple[Knock, ...]
    banned: tuple[str, ...]
    unranks: bool = False
    queue: tuple[Reservation, ...] = ()
    swaps: tuple[Swap, ...] = ()
    unasked: tuple[str, ...] | None = None
    """None leaves them as they were."""
    new_terms: bool = False
    spares: tuple[Seat, ...] = ()
    programs: tuple[str, ...] = ()
    """Empty leaves them as they were."""
    ends_votes: bool = False
    """The votes for a rematch must be given again."""

    def apply(self, table: TableState, at: int) -> TableState:
        if self.unranks:
            table = Unranked("newcomer").apply(table, at)
        if table.phase == "playing":
            table = replace(table, match=self._match_after(table))
        seated = {sitter.player for sitter in self.seats if sitter}
        unasked = table.unasked if self.unasked is None else self.unasked

        def has_same_player(seat: Seat) -> bool:
            sitter = self.seats[seat]
            return sitter is not None and sitter.player == table.player_at(seat)

        return replace(
            table,
            seats=self.seats,
            host=self.host,
            knocks=self.knocks,
            banned=self.banned,
            rematch=() if self.ends_votes else tuple(filter(has_same_player, table.rematch)),
            programs=self.programs or table.programs,
            queue=self.queue,
            swaps=self.swaps,
            unasked=tuple(player for player in unasked if player in seated),
            terms=table.terms + self.new_terms,
            conceding=tuple(seat for seat in table.conceding if self._keeps_team(table, seat)),
        )

    def _keeps_team(self, table: TableState, seat: Seat) -> bool:
        """Whether the people who would have to agree to concede are still the same."""
        pairs = ((table.seats[each], self.seats[each]) for each in (seat, partner_of(seat)))
        return all(
            was and now and (was.player, was.left) == (now.player, now.left) for was, now in pairs
        )

    def _match_after(self, table: TableState) -> Match:
        match, deal = table.game, table.deal
        index = 0 if deal is None or deal.turn is None else len(deal.moves)
        arrivals = (
            Latecomer(seat, sitter.player, sitter.name, len(match.played) + 1, index)
            for seat, sitter in enumerate(self.seats)
            if sitter and sitter.player and sitter.player != table.player_at(seat)
        )
        spared = tuple(sorted({*match.spared, *self.spares}))
        return replace(match, latecomers=(*match.latecomers, *arrivals), spared=spared)


class FixtureChanged(_Change, frozen=True, tag="fixture"):
    """A contest's table has had an arrival or an order, which may change its seats too."""

    fixture: Fixture
    seating: Seating | None = None

    def apply(self, table: TableState, at: int) -> TableState:
        table = table if self.seating is None else self.seating.apply(table, at)
        return replace(table, fixture=self.fixture)


class Renamed(_Change, frozen=True, tag="rename"):
    player: str
    name: str

    def apply(self, table: TableState, at: int) -> TableState:
        def name_of(player: str | None, name: str) -> str:
            return self.name if player == self.player else name

        return replace(
            table,
            seats=tuple(s and replace(s, name=name_of(s.player, s.name)) for s in table.seats),
            knocks=tuple(replace(k, name=name_of(k.player, k.name)) for k in table.knocks),
            queue=tuple(replace(r, name=name_of(r.player, r.name)) for r in table.queue),
            match=table.match and table.match.renamed(name_of),
        )


class Configured(_Change, frozen=True, tag="configure"):
    options: StoredOptions
    settings: Settings
    policy_name: PolicyName | None
    """None in an entry of format 1, where it follows from the table's visibility so far."""

    def apply(self, table: TableState, at: int) -> TableState:
        options, settings = self.options.for_rules(), self.settings
        policy_name = self.policy_name or with_visibility(table.policy_name, settings.visibility)
        # Who may watch, and the signals, are no part of the terms.
        same = replace(table.settings, spectators=settings.spectators, signals=settings.signals)
        if (options, settings) != (table.options, same):
            others = tuple(player for player in table.people.values() if player != table.host)
            table = replace(table, terms=table.terms + 1, unasked=others)
        return replace(table, options=options, settings=settings, policy_name=policy_name)


class Waiting(_Change, frozen=True, tag="wait"):
    """A quick-play table's wait for people begins again."""

    patient: tuple[str, ...]
    unhurried: bool
    milliseconds: int

    def apply(self, table: TableState, at: int) -> TableState:
        waiting = replace(table, patient=self.patient, unhurried=self.unhurried)
        return replace(waiting, since=at, starts_at=at + self.milliseconds)


class Started(_Change, frozen=True, tag="start"):
    match: Match
    settings: Settings
    host: str | None

    def apply(self, table: TableState, at: int) -> TableState:
        return replace(
            table,
            match=self.match,
            previous_game=table.match.id if table.match else None,
            seats=self.match.players,
            settings=self.settings,
            host=self.host,
            deal=None,
            starts_at=None,
            patient=(),
            unhurried=False,
            since=at,
            paused=False,
            waiting_for=None,
            rematch=(),
            knocks=(),
            swaps=(),
            unasked=(),
        )


class FairnessChanged(_Change, frozen=True, tag="seal"):
    """A promise or a nonce arrived, or the wait for them ended."""

    fairness: Fairness

    def apply(self, table: TableState, at: int) -> TableState:
        return replace(table, match=replace(table.game, fairness=self.fairness))


class Dealt(_Change, frozen=True, tag="deal"):
    dealer: Seat
    deck: str

    def apply(self, table: TableState, at: int) -> TableState:
        table = _at_new_turn(table, Deal.start(self.deck.split(), self.dealer, table.options), at)
        return replace(table, deal_number=table.deal_number + 1, auto=())


def _at_new_turn(table: TableState, deal: Deal, at: int) -> TableState:
    return replace(
        table,
        deal=deal,
        turn_number=table.turn_number + 1,
        turn_began=at,
        since=at,
        spent=0,
        refreshed=False,
        resumed=False,
        awaiting=(),
    )


class Ending(Stored, frozen=True, array_like=True):
    """What a deal's last move decided."""

    score: ScoreRow
    awaiting: tuple[Seat, ...]
    game_over: bool
    winner: Team | None
    gone: tuple[Seat, ...] = ()


class Moved(_Change, frozen=True, tag="m", dict=True, gc=True):
    move: StoredMove
    auto: bool = False
    """Whether a bot made this move for a person."""
    seats: Seats | None = None
    """Set if the move changed a seat: a timeout was counted, or its owner came back."""
    ending: Ending | None = None
    arrives: bool = False
    """This is the first move of somebody who missed the start. They are spared no longer."""
    _judged: ClassVar[tuple[Deal, Deal] | tuple[None, None]] = None, None

    def remembering(self, before: Deal, after: Deal) -> "Moved":
        """Keep the deal that judging made, so that `apply` need not make it. It is not stored."""
        self.__dict__["_judged"] = before, after
        return self

    def apply(self, table: TableState, at: int) -> TableState:
        assert table.deal is not None
        before, deal = self._judged
        ending = self.ending
        if deal is None or before is not table.deal:
            deal = advance(table.deal, self.move)
        if self.arrives:
            table = replace(table, match=_with_arrival(table))
        table = replace(
            table,
            deal=deal,
            seats=self.seats or table.seats,
            turn_number=table.turn_number + (ending is None),
            turn_began=at,
            since=at,
            spent=0,
            refreshed=False,
            resumed=False,
        )
        if self.auto:
            table = replace(table, auto=(*table.auto, len(deal.moves) - 1))
        return table if ending is None else _end_deal(table, deal, ending, at)


def _with_arrival(table: TableState) -> Match:
    match, turn = table.game, table.turn
    players = (replace(s, stand_in=False) if n == turn else s for n, s in enumerate(match.players))
    spared = (seat for seat in match.spared if seat != turn)
    return replace(match, players=tuple(players), spared=tuple(spared))


def _end_deal(
    table: TableState, deal: Deal, ending: Ending, at: int, claimed: int | None = None
) -> TableState:
    deck, moves = " ".join(deal.deck), " ".join(deal.moves)
    played = Played(table.deal_number, deal.dealer, deck, moves, ending.score, table.auto, claimed)
    match = replace(table.game, played=(*table.game.played, played))
    if ending.game_over:
        match = replace(match, ended=at, winner=ending.winner, gone=ending.gone)
        table = replace(table, unasked=tuple(table.people.values()))
    return replace(table, match=match, awaiting=ending.awaiting, conceding=())


class Claimed(_Change, frozen=True, tag="claim"):
    """The seat on lead claimed, and the deal was played out with these cards."""

    cards: tuple[StoredMove, ...]
    ending: Ending
    seats: Seats | None = None
    arrives: bool = False
    """This and `seats` are as in `Moved`."""

    def apply(self, table: TableState, at: int) -> TableState:
        assert table.deal is not None
        first, deal = len(table.deal.moves), reduce(advance, self.cards, table.deal)
        match = _with_arrival(table) if self.arrives else table.match
        seats = self.seats or table.seats
        table = replace(table, match=match, deal=deal, seats=seats, turn_began=at, since=at)
        return _end_deal(table, deal, self.ending, at, first)


class Undone(_Change, frozen=True, tag="undo"):
    """The deal goes back to when it had so many moves, and loses its score if it had one."""

    kept: int
    unranks: bool = False

    def apply(self, table: TableState, at: int) -> TableState:
        deal, match = table.deal, table.game
        assert deal is not None
        if deal.turn is None:
            table = replace(table, match=replace(match, played=match.played[:-1]))
        if self.unranks:
            table = Unranked("undo").apply(table, at)
        first = Deal.start(deal.deck, deal.dealer, deal.options)
        table = _at_new_turn(table, reduce(advance, deal.moves[: self.kept], first), at)
        auto = tuple(index for index in table.auto if index < self.kept)
        return replace(table, auto=auto, undos=table.undos + 1)


class Conceding(_Change, frozen=True, tag="concede"):
    seats: tuple[Seat, ...]

    def apply(self, table: TableState, at: int) -> TableState:
        return replace(table, conceding=self.seats)


class Stopped(_Change, frozen=True, tag="stop"):
    """The game ends now. It keeps its finished deals."""

    why: WhyStopped
    winner: Team | None
    gone: tuple[Seat, ...] = ()

    def apply(self, table: TableState, at: int) -> TableState:
        match = replace(table.game, ended=at, winner=self.winner, gone=self.gone, stopped=self.why)
        return replace(
            table,
            match=match,
            deal=table.deal if table.turn is None else None,
            since=at,
            awaiting=(),
            conceding=(),
            unasked=tuple(table.people.values()),
        )


class Closed(_Change, frozen=True, tag="close"):
    """The operator empties the table. A game in play is gone, and leaves no result."""

    def apply(self, table: TableState, at: int) -> TableState:
        empty = Seating((None,) * 4, None, (), table.banned).apply(replace(table, match=None), at)
        return replace(empty, closed=True, deal=None, starts_at=None, awaiting=(), paused=False)


class Readied(_Change, frozen=True, tag="ready"):
    awaiting: tuple[Seat, ...]

    def apply(self, table: TableState, at: int) -> TableState:
        return replace(table, awaiting=self.awaiting)


class Clocked(_Change, frozen=True, tag="clock"):
    """The turn's clock was stopped, or began again."""

    paused: bool
    refreshed: bool
    resumed: bool = False
    spent: int = 0
    waiting_for: Seat | None = None
    seats: Seats | None = None
    """Set if waiting for somebody ended their stand-in."""

    def apply(self, table: TableState, at: int) -> TableState:
        return replace(
            table,
            paused=self.paused,
            refreshed=self.refreshed,
            resumed=self.resumed,
            spent=self.spent,
            waiting_for=self.waiting_for,
            seats=self.seats or table.seats,
            since=at,
        )


class Unranked(_Change, frozen=True, tag="unrank"):
    """The game goes on unranked, for one of the reasons in ranking.py."""

    why: WhyUnranked | None = None

    def apply(self, table: TableState, at: int) -> TableState:
        return replace(table, match=replace(table.game, ranked=False, unranked=self.why))


class Settled(_Change, frozen=True, tag="settle"):
    """The finished game's result is written, so its secret may be told."""

    fairness: Fairness

    def apply(self, table: TableState, at: int) -> TableState:
        return replace(table, match=replace(table.game, settled=True, fairness=self.fairness))


class Voted(_Change, frozen=True, tag="rematch"):
    rematch: tuple[Seat, ...]
    agrees: bool = True
    """False if the new vote was for terms that have changed since."""

    def apply(self, table: TableState, at: int) -> TableState:
        voters = {table.player_at(seat) for seat in self.rematch if seat not in table.rematch}
        unasked = (player for player in table.unasked if not self.agrees or player not in voters)
        return replace(table, rematch=self.rematch, unasked=tuple(unasked))


class Agreed(_Change, frozen=True, tag="agree"):
    player: str

    def apply(self, table: TableState, at: int) -> TableState:
        return replace(table, unasked=tuple(p for p in table.unasked if p != self.player))


Change: TypeAlias = (
    Opened
    | Seating
    | FixtureChanged
    | Configured
    | Waiting
    | Started
    | FairnessChanged
    | Dealt
    | Moved
    | Claimed
    | Undone
    | Conceding
    | Stopped
    | Closed
    | Readied
    | Clocked
    | Unranked
    | Settled
    | Voted
    | Agreed
    | Renamed
)
