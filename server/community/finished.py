"""A finished game as it is stored: what happened, and what it does to each rating."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import SEATS, Pair, Seat, team_of
from belote_hub.server.community import calendar
from belote_hub.server.community.ratings import Change
from belote_hub.server.table.result import Result


def people_of(result: Result) -> dict[Seat, str]:
    return {seat: s.player for seat, s in enumerate(result.match.players) if s.player}


def without_names(result: Result) -> Result:
    """Names are looked up when a game is shown, so one that is hidden or deleted is in no game."""
    players = tuple(replace(s, name="") if s.player else s for s in result.match.players)
    return replace(result, match=replace(result.match, players=players))


def abandoned(opening: Result, now: int) -> Result:
    """Everybody is gone. Alone, a player may have taken a hint since the opening was written."""
    gone = tuple(people_of(opening))
    ranked = opening.match.ranked and len(gone) > 1
    return replace(opening, match=replace(opening.match, ended=now, gone=gone, ranked=ranked))


class Finished(Struct, frozen=True):
    result: Result
    changes: tuple[Change | None, ...] = (None,) * 4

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
    def people(self) -> dict[Seat, str]:
        return people_of(self.result)

    @property
    def totals(self) -> Pair:
        return self.result.match.standing()[0]

    @property
    def abandoned(self) -> bool:
        return not self.result.match.played

    @property
    def ranked(self) -> bool:
        in_time = self.day is None or self.ended < calendar.closes(self.day)
        return self.result.match.ranked and in_time

    @property
    def rated(self) -> bool:
        return self.ranked and len(self.people) == len(SEATS)

    @property
    def ranked_day(self) -> int | None:
        """The Daily on whose board this game stands."""
        return self.day if self.ranked else None

    def won(self, seat: Seat) -> bool:
        match = self.result.match
        return match.winner == team_of(seat) and seat not in match.gone

    def seat_of(self, player: str) -> Seat | None:
        return next((seat for seat, other in self.people.items() if other == player), None)

    def shareable(self, now: int) -> bool:
        return self.day is None or now >= calendar.closes(self.day)

    def require_access(self, player: str, now: int) -> None:
        if not self.shareable(now) and self.seat_of(player) is None:
            raise Refusal(Code.DAY_OPEN, "Other people's Daily games are shown when the day closes")

    def record(self, player: str, now: int) -> dict[str, Any]:
        """The only way out for a stored game's cards and secret."""
        self.require_access(player, now)
        # An abandoned game has no first dealer to check, so its secret would seem to disprove it.
        return self.result.record(with_secret=self.shareable(now) and not self.abandoned)

    def summary(self, player: str, names: Mapping[str, str], now: int) -> dict[str, Any]:
        """`names` has the players who still exist. The room's code is left out on purpose."""
        match, seat = self.result.match, self.seat_of(player)
        change = None if seat is None else self.changes[seat]
        seats = [
            {
                "seat": number,
                "name": names.get(sitter.player) if sitter.player else sitter.name,
                "player": sitter.player if sitter.player in names else None,
                "level": sitter.level,
                "gone": number in match.gone,
            }
            for number, sitter in enumerate(match.players)
        ]
        return {
            "game": self.id,
            "kind": self.result.kind,
            "day": self.result.day,
            "ended": self.ended,
            "target": match.options.target,
            "ranked": self.ranked,
            "abandoned": self.abandoned,
            "shareable": self.shareable(now),
            "deals": len(match.played),
            "totals": self.totals,
            "winner": match.winner,
            "seats": seats,
            "seat": seat,
            "won": None if seat is None else self.won(seat),
            "rating_change": change.shown if change else None,
        }
