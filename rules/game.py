"""A game: deals, one after another, until a team has won or the last is played."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from belote_hub.rules.cards import Card, Move
from belote_hub.rules.deal import Deal
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.options import Options
from belote_hub.rules.score import Score
from belote_hub.rules.seats import Pair, Seat, Team
from belote_hub.rules.sheet import Sheet
from belote_hub.rules.view import View

WhyStopped: TypeAlias = Literal["conceded", "organiser", "forfeit"]


class Stop(NamedTuple):
    """How a game ended before its time."""

    why: WhyStopped
    winner: Team | None


@dataclass(frozen=True, slots=True)
class Game:
    """A whole game. It is immutable: `deal` and `play` return the next game."""

    options: Options = field(default_factory=Options)
    first_dealer: Seat = 3
    deals: tuple[Deal, ...] = ()
    """Every deal so far. The last one may be unfinished."""
    scores: tuple[Score, ...] = ()
    """One score for each finished deal."""
    stopped: Stop | None = None

    @property
    def totals(self) -> Pair:
        return sheet_of(self).totals

    @property
    def held(self) -> int:
        return sheet_of(self).held

    @property
    def winner(self) -> Team | None:
        return self.stopped.winner if self.stopped else sheet_of(self).winner

    @property
    def over(self) -> bool:
        """Whether the game has ended. A draw has no `winner`."""
        return self.stopped is not None or sheet_of(self).over

    @property
    def turn(self) -> Seat | None:
        """The seat to move; None when the game is over or needs its next deal."""
        return self.deals[-1].turn if self.deals else None

    @property
    def legal(self) -> tuple[Move, ...]:
        return self.deals[-1].legal if self.deals else ()

    def deal(self, deck: str | Iterable[Card]) -> "Game":
        """Begin the next deal from this deck, listed from the top."""
        self._require_not_over()
        if self.turn is not None:
            raise IllegalMove("deal_unfinished", "The deal before this one is not finished")
        dealer = sheet_of(self).next_dealer(self.first_dealer)
        deals = (*self.deals, Deal.start(deck, dealer, self.options))
        return Game(self.options, self.first_dealer, deals, self.scores)

    def play(self, move: str) -> "Game":
        """Make a move for the seat whose turn it is. A deal's last move scores it."""
        deal = self._current().play(move)
        scores = sheet_of(self).after(deal).scores if deal.turn is None else self.scores
        return Game(self.options, self.first_dealer, (*self.deals[:-1], deal), scores)

    def stop(self, why: WhyStopped, winner: Team | None) -> "Game":
        """End the game early. It keeps its finished deals, and held points go to nobody."""
        self._require_not_over()
        return replace(self, deals=self.deals[: len(self.scores)], stopped=Stop(why, winner))

    def view(self, seat: Seat | None) -> View:
        """What a seat, or a spectator for None, knows of the latest deal."""
        return sheet_of(self).before(len(self.deals) - 1).view(self._current(), seat)

    def _require_not_over(self) -> None:
        if self.over:
            raise IllegalMove("game_over", "The game is over")

    def _current(self) -> Deal:
        if not self.deals:
            raise IllegalMove("not_dealt", "No cards have been dealt yet")
        return self.deals[-1]


def sheet_of(game: Game) -> Sheet:
    return Sheet(game.options, game.scores)
