"""A method for each request, and a loop that plays a whole game."""

import asyncio
import inspect
import secrets
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from belote_hub.client.community import Community
from belote_hub.client.connection import frame_of
from belote_hub.client.errors import HubError
from belote_hub.client.exchanges import enter, make_move, move_out
from belote_hub.client.table import Table
from belote_hub.client.witness import Verification
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codes import parse_code
from belote_hub.protocol.errors import Code
from belote_hub.rules import Malformed, Options, View, parse_move
from belote_hub.rules.cards import Move
from belote_hub.rules.seats import Seat

AnyOptions: TypeAlias = Options | Mapping[str, Any] | None


class Client(Community):
    """One player, or spectator, of a hub. Use it as `async with Client(address) as client`.

    Settings (`visibility`, `clock`, `coach`, `spectators`, `bots`) are keyword arguments.
    """

    # Finding a table.

    async def create(
        self, options: AnyOptions = None, *, sit: bool = True, **settings: Any
    ) -> Table:
        """Make a room and be its host."""
        return await self._make("create", options, settings, sit=sit)

    async def solo(self, options: AnyOptions = None, **settings: Any) -> Table:
        """Start a game with three bots."""
        return await self._make("solo", options, settings)

    async def _make(self, kind: str, options: AnyOptions, settings: Frame, **more: Any) -> Table:
        # The key lets a repeat, after a lost reply, find the room that the first try made.
        key = secrets.token_hex(8)
        request = frame_of(kind, options=options, settings=settings, key=key, **more)
        return await enter(self._session, request)

    async def quick(self, options: AnyOptions = None) -> Table:
        """Sit with others who are waiting for the same options."""
        return await enter(self._session, frame_of("quick", options=options), "matched")

    async def join(self, room: str | None = None, seat: Seat | None = None) -> Table:
        """Sit down, change seats or take your seat back. `room` is a code or an invite link."""
        return await enter(self._session, frame_of("join", room=self._room(room), seat=seat))

    async def watch(self, room: str | None = None) -> Table:
        return await enter(self._session, frame_of("watch", room=self._room(room)))

    async def knock(self, room: str | None, seat: Seat) -> Table:
        """Ask the host for a bot's or an absent player's seat during a game, and take it."""
        room, state = self._room(room), self._session.state
        request = frame_of("knock", room=room, seat=seat)
        try:
            verdict = await move_out(self._session, request, "verdict")
        except asyncio.CancelledError:
            # A knock lasts as long as its connection, so this withdraws it.
            state.table = state.place = None
            if self._session.link:
                self._session.link.abort()
            raise
        state.table = state.place = None
        if not verdict["accepted"]:
            raise HubError(Code.NOT_ALLOWED.value, "The host said no")
        return await self.join(room)

    async def leave(self, room: str | None = None) -> None:
        """Leave this room, or give up your seat in another."""
        state = self._session.state
        here = state.place.room if state.place else None
        if room is not None and parse_code(room) != here:
            await self.request("leave", room=room)
            return
        await move_out(self._session, frame_of("leave", room=here))
        state.table = state.place = state.left = None
        state.wake()

    async def list_rooms(self) -> list[Frame]:
        """The public rooms, those with a free seat first."""
        return list((await self.request("list"))["rooms"])

    async def peek(self, room: str | None = None) -> Frame:
        """One room as `list_rooms` describes it, without entering it."""
        return dict((await self.request("peek", room=self._room(room)))["listing"])

    def _room(self, room: str | None) -> str:
        """By default the room that you are in, or else the one in the invite link."""
        place = self._session.state.place
        if room is None and (room := place.room if place else self._invited) is None:
            raise ValueError("name a room: the address is not an invite link")
        return room

    # Playing.

    async def play(self, choose: Callable[[View], Move | Awaitable[Move]]) -> Table:
        """Play until the game is over, asking `choose` for each move and saying `ready`.

        It waits for a game that has not begun, or for a rematch that you have asked for.
        """
        table = await self.wait_for(
            lambda t: t.phase == "playing" or (t.game and t.seat not in t.snapshot["rematch"])
        )
        state, game, read = self._session.state, table.game, None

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
                await self._answer(choose, view)
            elif read := unread_score():
                await self.request("ready", deal=read[0])

    async def _answer(self, choose: Callable[[View], Move | Awaitable[Move]], view: View) -> None:
        state = self._session.state
        turn, rewinds = self.table.turn, state.rewinds
        chosen = choose(view)
        move = await chosen if inspect.isawaitable(chosen) else chosen
        try:
            if (self.table.turn, state.rewinds) == (turn, rewinds):
                await self.move(move, turn)
        except HubError as error:
            if error.code != Code.STALE_TURN:
                raise
            # The clock or a stand-in was quicker. Its events come before this reply.
            await self.request("ping")

    async def move(self, move: str, turn: int | None = None) -> None:
        """Answer that turn, by default the one being played. A lost reply is settled."""
        with suppress(Malformed):  # The hub has the last word on what is a move.
            move = parse_move(move)
        await make_move(self._session, move, turn)

    async def ready(self) -> None:
        """Say that you have read the last deal's score."""
        if sheet := self.table.snapshot["sheet"]:
            await self._change("ready", deal=sheet[-1]["number"])

    async def hint(self) -> Frame:
        """The coach's `move`, `values` and `reasons` for this `turn`."""
        if self.table.turn is None:
            raise HubError(Code.NOT_YOUR_TURN.value, "It is nobody's turn")
        return await self._slow("hint", "hint", turn=self.table.turn)

    async def rematch(self) -> None:
        await self._change("rematch", game=self.table.game or "")

    async def react(self, phrase: str) -> None:
        await self.request("react", phrase=phrase)

    async def pause(self, paused: bool = True) -> None:
        await self._change("pause", paused=paused)

    async def stand_in(self, seat: Seat, on: bool = True) -> None:
        """Have a bot play for somebody who is away, or with `on` false wait for them."""
        await self._change("stand_in", seat=seat, on=on)

    # Hosting.

    async def configure(self, options: AnyOptions = None, **settings: Any) -> None:
        """Change what is named. An `Options` names every option; a dict may name some."""
        await self._change("configure", options=options, settings=settings)

    async def start(self, bots: str | Sequence[str] | None = None) -> None:
        """Begin, with bots of that level, or of four levels by seat, in the empty seats."""
        await self._change("start", bots=bots)

    async def remove(self, player: str) -> None:
        await self._change("remove", player=player)

    async def admit(self, player: str, accept: bool = True) -> None:
        await self._change("admit", player=player, accept=accept)

    # Afterwards, and the rest.

    async def record(self, room: str | None = None, game: str | None = None) -> Frame:
        """A finished game, by default this room's last, as `rules.replay` reads it."""
        return dict((await self.request("record", room=self._room(room), game=game))["record"])

    async def verify(self) -> Verification:
        """Whether the last game's deals follow from the commitment, your nonce and your cards."""
        witness = self._session.state.finished
        if witness is None:
            return Verification("unproven", "you did not see the commitment before the game ended")
        if not witness.key[1].startswith("daily-"):
            with suppress(TimeoutError):
                async with asyncio.timeout(self._session.timeout):
                    await self._session.until(lambda: witness.verification is not None)
        if witness.verification is not None:
            return witness.verification
        # A Daily's secret comes when its day closes, and only in the record.
        with suppress(HubError):
            fairness = (await self.record(witness.key[0], witness.game)).get("fairness")
            if fairness and fairness.get("secret"):
                return witness.conclude(fairness)
        return Verification("unproven", "the hub has not revealed its secret")

    async def qr(self, text: str) -> list[str]:
        """Rows of `0` (light) and `1` (dark), without the quiet border."""
        return list((await self.request("qr", text=text))["rows"])

    async def ping(self) -> float:
        """The round trip, in seconds."""
        began = time.perf_counter()
        await self.request("ping")
        return time.perf_counter() - began
