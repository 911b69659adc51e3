"""A player's requests, a loop that plays a whole game, and the check of its deals."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress

from belote_hub.client.base import BaseClient, request_frame
from belote_hub.client.errors import HubError
from belote_hub.client.fair_deals import Verification
from belote_hub.client.moves import make_move
from belote_hub.client.table import Table
from belote_hub.protocol.allowances import allows
from belote_hub.protocol.base import Frame
from belote_hub.protocol.errors import Code
from belote_hub.rules import Malformed, View, parse_move
from belote_hub.rules.cards import Move
from belote_hub.rules.notation import PASS
from belote_hub.rules.seats import Seat


class Playing(BaseClient):
    async def play(self, choose: Callable[[View], Move | Awaitable[Move]]) -> Table:
        """Play until the game is over, asking `choose` for each move and saying `ready`.

        A pass that is the only legal move is said for you.
        It waits for a game that has not begun, or for a rematch that you have asked for.
        """
        table = await self.wait_for(
            lambda t: t.phase == "playing" or (t.game and t.seat not in t.snapshot["rematch"])
        )
        state, game, read = self._channel.state, table.game, None

        def over() -> bool:
            return table.phase != "playing" or table.game != game

        def unread_score() -> tuple[int, int] | None:
            due = table.seat in table.awaiting
            return (table.snapshot["deal"]["number"], state.snapshots) if due else None

        while True:
            await self.wait_for(
                lambda _: over() or table.legal or unread_score() not in (None, read)
            )
            if over():
                return table
            if table.legal and (view := table.view):
                await self._play_turn(choose, view)
            elif read := unread_score():
                await self.request("ready", deal=read[0])

    async def _play_turn(
        self, choose: Callable[[View], Move | Awaitable[Move]], view: View
    ) -> None:
        state = self._channel.state
        turn, rewinds = self.table.turn, state.rewinds
        chosen = PASS if view.legal == (PASS,) else choose(view)
        move = await chosen if inspect.isawaitable(chosen) else chosen
        try:
            if (self.table.turn, state.rewinds) == (turn, rewinds):
                await self.move(move, turn)
        except HubError as error:
            if error.code != Code.STALE_TURN:
                raise
            # The clock or a stand-in moved first. A ping's reply comes after that move's events.
            await self.request("ping")

    async def move(self, move: str, turn: int | None = None) -> None:
        """Answer that turn, by default the one being played. It is made once, or raises."""
        with suppress(Malformed):  # The hub decides what is a move.
            move = parse_move(move)
        await make_move(self._channel, move, turn)

    async def ready(self) -> None:
        """Say that you have read the last deal's score."""
        if sheet := self.table.snapshot["sheet"]:
            await self._change("ready", deal=sheet[-1]["number"])

    async def hint(self) -> Frame:
        """The coach's `move`, `values`, `reasons` and `against` for this `turn`."""
        if self.table.turn is None:
            raise HubError(Code.NOT_YOUR_TURN.value, "It is nobody's turn")
        return await self._channel.request(request_frame("hint", turn=self.table.turn), "hint")

    async def claim(self) -> None:
        """Take every trick that is left, when `table.may_claim`. The hub plays the cards out."""
        if (turn := self.table.turn) is None:
            raise HubError(Code.NOT_YOUR_TURN.value, "It is nobody's turn")
        await self._change("claim", turn=turn)

    async def undo(self) -> None:
        """In a solo game, go back to your last choice in this deal. It unranks the game."""
        await self._change("undo", undos=self.table.snapshot.get("undos", 0))

    async def concede(self, on: bool = True) -> None:
        """Give the game up, once your partner does too. With `on` false, end your team's offer."""
        await self._change("concede", game=self.table.game or "", on=on)

    async def agree(self, terms: int | None = None) -> None:
        """Say yes to the table's terms, by default as they are now, so that it can be ranked."""
        if "terms" in self.table.snapshot:  # A hub of the first release asks nobody.
            await self._change("agree", terms=self._terms(terms))

    async def rematch(self, terms: int | None = None) -> None:
        """Ask for the next game, and `agree` to those terms if they are still the table's."""
        await self._change("rematch", game=self.table.game or "", terms=self._terms(terms))

    def _terms(self, terms: int | None) -> int | None:
        return self.table.snapshot.get("terms") if terms is None else terms

    async def look_back(self, number: int) -> Frame:
        """A finished deal of this game, by its number on the sheet, with its bids and tricks."""
        return dict((await self.request("look_back", number=number))["deal"])

    async def react(self, phrase: str) -> None:
        await self.request("react", phrase=phrase)

    async def pause(self, paused: bool = True, *, until_back: Seat | None = None) -> None:
        """Stop or start the turn clock. It starts by itself when `until_back`'s player returns."""
        await self._change("pause", paused=paused, until_back=until_back)

    async def stand_in(self, seat: Seat, on: bool = True) -> None:
        """Have a bot play for somebody who is away, or with `on` false wait for them."""
        await self._change("stand_in", seat=seat, on=on)

    async def record(self, room: str | None = None, game: str | None = None) -> Frame:
        """A finished game, by default this room's last, as `rules.replay` reads it."""
        return dict((await self.request("record", room=self._room(room), game=game))["record"])

    async def verify(self) -> Verification:
        """Whether the last game's deals follow from the commitment, your nonce and your cards."""
        checker, table = self._channel.state.notebook.finished, self._channel.state.table
        if checker is None:
            reason = "you did not see the commitment before the game ended"
            return Verification("unproven", reason, "absent")
        if table and allows(table.snapshot, "own_secret"):
            await self._channel.until_or_timeout(lambda: checker.verification is not None)
        if checker.verification is not None:
            return checker.verification
        # A Daily's secret comes when its day closes, and only in the record.
        with suppress(HubError):
            fairness = (await self.record(checker.room, checker.game)).get("fairness")
            if fairness and fairness.get("secret"):
                return checker.conclude(fairness)
        return Verification("unproven", "the hub has not revealed its secret")
