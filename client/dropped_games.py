"""Notices a hub that has more than one shuffle to choose from.

A hub that has our nonce knows that game's decks, and could drop games until it liked them. So such
a game stays unfinished until the player plays it out, concedes it or leaves it, and one that is
shown in its place is never verified. The hub can make up any game or ending, but not what the
player did, so it is that which finishes a game.
"""

from collections.abc import Callable

from belote_hub.client.fair_deals import DealChecker
from belote_hub.protocol.base import Frame


class DroppedGames:
    def __init__(self) -> None:
        self._unfinished: dict[DealChecker, bool] = {}
        """Each counts against the next game in its own room, or if true in any room."""

    def shown(self, game: DealChecker, snapshot: Frame) -> None:
        """The table shows this game."""
        if snapshot["phase"] == "playing":
            if snapshot["seat"] is not None and game.has_our_nonce:
                self._in_play(game)
        elif game.conceded or (game.moved and game.played):
            self._finish(lambda other: other.room == game.room or self._unfinished[other])
            # Or the hub could show this ending again, to excuse a later game.
            game.moved = game.conceded = False

    def left(self, game: DealChecker, snapshot: Frame) -> None:
        """The player leaves the table that they see, or asks it for a new game."""
        if snapshot["phase"] == "playing" or game.played:
            self._finish(lambda other: other is game)

    def gave_up(self, room: str | None) -> None:
        """The player gives up a table that they do not see."""
        self._finish(lambda other: other.room == room)

    def taken_from(self, room: str) -> None:
        """The hub has taken the player out of this room, so its game can be replaced in any."""
        self._unfinished |= {game: True for game in self._unfinished if game.room == room}

    def _in_play(self, game: DealChecker) -> None:
        undealt = not game.dealt
        for other, anywhere in list(self._unfinished.items()):
            if other is not game and (other.room == game.room or (anywhere and undealt)):
                # Both, since the hub may yet go back to the earlier game.
                game.begun_again = other.begun_again = True
                other.moved = other.conceded = False
                del self._unfinished[other]
        self._unfinished[game] = undealt

    def _finish(self, is_finished: Callable[[DealChecker], bool]) -> None:
        for game in list(filter(is_finished, self._unfinished)):
            del self._unfinished[game]
