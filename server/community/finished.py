"""A finished game as it is stored: what happened, and what it does to each rating."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.results import GameRecord, Joined, Summary, SummarySeat
from belote_hub.protocol.shapes import Person
from belote_hub.rules.seats import Pair, Seat
from belote_hub.server.community import calendar
from belote_hub.server.community.ratings import RatingChange
from belote_hub.server.formats import Stored
from belote_hub.server.table import ranking
from belote_hub.server.table.deal_facts import game_options, stop_facts
from belote_hub.server.table.result import Result
from belote_hub.server.table.state import Latecomer


def without_names(result: Result) -> Result:
    """Names are not stored but looked up when shown, so that they can be hidden or deleted."""
    return replace(result, match=result.match.renamed(lambda player, name: ""))


class Finished(Stored, frozen=True):
    result: Result
    changes: tuple[RatingChange | None, ...] = (None,) * 4
    """What it did to each seat's rating."""

    @property
    def id(self) -> str:
        return self.result.match.id

    @property
    def ended(self) -> int:
        assert self.result.match.ended is not None
        return self.result.match.ended

    @property
    def day(self) -> int | None:
        return None if self.result.day is None else calendar.numbered(self.result.day)

    @property
    def _day_closes(self) -> int | None:
        return None if self.day is None else calendar.closes(self.day)

    @property
    def people(self) -> dict[Seat, str]:
        return self.result.match.people

    @property
    def rules(self) -> int:
        return self.result.match.rules

    @property
    def is_coinche(self) -> bool:
        """Whether it is a game with an auction. Those share a rating of their own."""
        return self.result.match.options.variant == "coinche"

    @property
    def totals(self) -> Pair:
        return self.result.match.standing()[0]

    @property
    def abandoned(self) -> bool:
        return not (self.result.match.played or self.result.match.stopped)

    @property
    def ranked(self) -> bool:
        return ranking.ended_ranked(self.result.match, self._day_closes)

    @property
    def rated(self) -> bool:
        return self.ranked and ranking.is_rated(self.result.match)

    @property
    def ranked_day(self) -> int | None:
        """The Daily on whose board this game stands."""
        return self.day if self.ranked else None

    def won(self, seat: Seat) -> bool:
        return ranking.won(self.result.match, seat)

    def is_void(self, seat: Seat) -> bool:
        return ranking.is_void(self.result.match, seat)

    @property
    def everybody(self) -> set[str]:
        """Those who began the game, and its latecomers."""
        return {*self.people.values(), *(each.player for each in self.result.match.latecomers)}

    def seat_of(self, player: str) -> Seat | None:
        return next((seat for seat, other in self.people.items() if other == player), None)

    def shareable(self, now: int) -> bool:
        return self.day is None or now >= calendar.closes(self.day)

    def require_access(self, player: str, now: int) -> None:
        if not self.shareable(now) and self.seat_of(player) is None:
            raise Refusal(Code.DAY_OPEN, "Other people's Daily games are shown when the day closes")

    def record(self, player: str, now: int) -> GameRecord:
        """The record as this player may see it. No stored deck or secret is sent another way."""
        self.require_access(player, now)
        # An abandoned game has no first dealer to check, so its secret would seem to disprove it.
        with_secret = self.shareable(now) and not self.abandoned
        return msgspec.convert(self.result.record(with_secret=with_secret), GameRecord)

    def summary(self, player: str, people: Mapping[str, Person], now: int) -> Summary:
        """`people` has the players who still exist. The room's code is left out on purpose."""
        match, seat = self.result.match, self.seat_of(player)
        change = None if seat is None else self.changes[seat]
        names = {each.player: each.name for each in people.values()}
        programs = {each.player for each in people.values() if each.program}

        def joined(late: Latecomer) -> Joined:
            player = late.player if late.player in names else None
            program = player in programs or msgspec.UNSET
            return Joined(names.get(late.player), player, late.deal, late.index, program=program)

        seats = [
            SummarySeat(
                seat=number,
                name=names.get(sitter.player) if sitter.player else sitter.name,
                player=sitter.player if sitter.player in names else None,
                level=sitter.level,
                gone=number in match.gone,
                joined=[joined(each) for each in match.latecomers if each.seat == number],
                program=sitter.player in programs or msgspec.UNSET,
            )
            for number, sitter in enumerate(match.players)
        ]
        return Summary(
            game=self.id,
            kind=self.result.kind,
            day=self.result.day,
            ended=self.ended,
            target=match.options.target,
            options=game_options(match.options.for_rules()),
            ranked=self.ranked,
            abandoned=self.abandoned,
            shareable=self.shareable(now),
            deals=len(match.played),
            totals=self.totals,
            winner=match.winner,
            seats=seats,
            seat=seat,
            won=None if seat is None else self.won(seat),
            rating_change=change.shown if change else None,
            void=seat is not None and self.is_void(seat),
            stopped=stop_facts(match) or msgspec.UNSET,
        )
