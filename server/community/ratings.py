"""Ratings for games among four people, by the Plackett-Luce model of `openskill`."""

from collections.abc import Sequence
from math import isclose

from openskill.models import PlackettLuce

from belote_hub.rules.seats import SEATS, Seat, Team, team_of
from belote_hub.server.formats import Stored
from belote_hub.server.table import ranking
from belote_hub.server.table.state import Match


class RatingChange(Stored, frozen=True, array_like=True):
    """What a game does to a rating. It is relative, so two games count in either order."""

    mu_gain: float
    sigma_factor: float
    shown: int


class Rating(Stored, frozen=True, array_like=True):
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def shown(self) -> int:
        """A cautious estimate, which starts at 1000: a few lucky games do not top the board."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    @property
    def is_untried(self) -> bool:
        """As it is before any game, or once every game has been taken back."""
        return isclose(self.mu, Rating().mu) and isclose(self.sigma, Rating().sigma)

    def after(self, change: RatingChange) -> "Rating":
        return Rating(self.mu + change.mu_gain, self.sigma * change.sigma_factor)

    def before(self, change: RatingChange) -> "Rating":
        return Rating(self.mu - change.mu_gain, self.sigma / change.sigma_factor)


def rate(ratings: Sequence[Rating], match: Match) -> tuple[RatingChange | None, ...]:
    """Each seat's change, given their ratings before the game."""

    def change(seat: Seat) -> RatingChange | None:
        won_by = ranking.winner_for(match, seat)
        if won_by is None or ranking.is_void(match, seat) or ranking.is_handed_the_win(match, seat):
            return None
        old, new = ratings[seat], _after_a_win(ratings, won_by)[seat]
        return RatingChange(new.mu - old.mu, new.sigma / old.sigma, new.shown - old.shown)

    return tuple(map(change, SEATS))


def _after_a_win(ratings: Sequence[Rating], winner: Team) -> list[Rating]:
    model = PlackettLuce()
    teams = [[model.rating(r.mu, r.sigma) for r in ratings[team::2]] for team in (0, 1)]
    rated = model.rate(teams, ranks=[winner, 1 - winner])
    players = (rated[team_of(seat)][seat // 2] for seat in SEATS)
    return [Rating(player.mu, player.sigma) for player in players]
