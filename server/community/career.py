"""What one player's games add up to. Games may be counted in any order."""

from msgspec.structs import replace

from belote_hub.rules.seats import Seat, team_of
from belote_hub.server.community import calendar
from belote_hub.server.community.finished import Finished
from belote_hub.server.community.ratings import Rating
from belote_hub.server.formats import Stored
from belote_hub.server.table.ranking import is_handed_the_win

MAX_RATINGS = 100
_MAX_RUNS = 4
"""Several are kept, so that a day which is counted late can join the runs on either side."""


class WinCount(Stored, frozen=True, array_like=True):
    """A number of wins, and the time of the latest."""

    count: int = 0
    at: int = 0

    def plus_one(self, at: int) -> "WinCount":
        return WinCount(self.count + 1, max(self.at, at))

    def minus_one(self) -> "WinCount":
        return WinCount(max(0, self.count - 1), self.at)

    @property
    def monday(self) -> int:
        return calendar.monday_of(calendar.day_at(self.at))


def _is_ranked_win(game: Finished, seat: Seat) -> bool:
    return game.ranked and game.won(seat) and not is_handed_the_win(game.result.match, seat)


class Career(Stored, frozen=True, omit_defaults=True):
    played: int = 0
    won: int = 0
    taken: int = 0
    made: int = 0
    capots: int = 0
    wins: WinCount = WinCount()
    """All ranked wins."""
    week: WinCount = WinCount()
    """The ranked wins of the latest week that had any."""
    rating: Rating = Rating()
    ratings: tuple[tuple[int, int], ...] = ()
    runs: tuple[tuple[int, int], ...] = ()
    """The first and last day of the latest runs of finished Dailies."""
    best_streak: int = 0
    last: tuple[str, int] | None = None
    """The id and end of the game counted last. Every earlier one is in the player's history."""
    rating_coinche: Rating = Rating()
    ratings_coinche: tuple[tuple[int, int], ...] = ()
    struck: tuple[str, ...] = ()
    """The games that the operator has taken off the boards."""

    def rating_for(self, game: Finished) -> Rating:
        return self.rating_coinche if game.is_coinche else self.rating

    def streak(self, now: int) -> int:
        """The latest run's length, or 0 once the day after that run has closed."""
        if not self.runs or self.runs[-1][1] < calendar.last_closed(now):
            return 0
        return self.runs[-1][1] - self.runs[-1][0] + 1

    def with_game(self, game: Finished, seat: Seat) -> "Career":
        if game.is_void(seat):
            return replace(self, last=(game.id, game.ended))
        scores = [played.score for played in game.result.match.played]
        contracts = [score for score in scores if score.taker == seat]
        career = replace(
            self,
            played=self.played + 1,
            won=self.won + game.won(seat),
            taken=self.taken + len(contracts),
            made=self.made + sum(score.outcome == "made" for score in contracts),
            capots=self.capots + sum(score.capot == team_of(seat) for score in scores),
            last=(game.id, game.ended),
        )
        if _is_ranked_win(game, seat):
            career = career._with_win(game.ended)
        if change := game.changes[seat]:
            career = career._with_rating(game, self.rating_for(game).after(change))
        return career if game.ranked_day is None else career._with_day(game.ranked_day)

    def without_ranking(self, game: Finished, seat: Seat) -> "Career":
        """As if a game that was counted had been unranked. A Daily stays in its streak."""
        if game.id in self.struck:
            return self
        career = replace(self, struck=(*self.struck, game.id))
        if _is_ranked_win(game, seat):
            same_week = WinCount(1, game.ended).monday == self.week.monday
            week = self.week.minus_one() if same_week else self.week
            career = replace(career, wins=self.wins.minus_one(), week=week)
        if change := game.changes[seat]:
            career = career._with_rating(game, self.rating_for(game).before(change))
        return career

    def _with_rating(self, game: Finished, rating: Rating) -> "Career":
        past = self.ratings_coinche if game.is_coinche else self.ratings
        at = max(game.ended, past[-1][0]) if past else game.ended
        past = (*past, (at, rating.shown))[-MAX_RATINGS:]
        if rating.is_untried:
            rating, past = Rating(), ()
        if game.is_coinche:
            return replace(self, rating_coinche=rating, ratings_coinche=past)
        return replace(self, rating=rating, ratings=past)

    def _with_win(self, at: int) -> "Career":
        week, first = self.week, WinCount(1, at)
        if first.monday == week.monday:
            week = week.plus_one(at)
        elif first.monday > week.monday:
            week = first
        return replace(self, wins=self.wins.plus_one(at), week=week)

    def _with_day(self, day: int) -> "Career":
        runs: list[tuple[int, int]] = []
        for first, last in sorted([*self.runs, (day, day)]):
            if runs and first <= runs[-1][1] + 1:
                runs[-1] = runs[-1][0], max(last, runs[-1][1])
            else:
                runs.append((first, last))
        best = max(self.best_streak, *(last - first + 1 for first, last in runs))
        return replace(self, runs=tuple(runs[-_MAX_RUNS:]), best_streak=best)
