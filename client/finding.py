"""Finding a table, and leaving it."""

import asyncio
import secrets
from typing import Any

from belote_hub.client.base import AnyOptions, BaseClient, request_frame
from belote_hub.client.errors import HubError
from belote_hub.client.reconnection import Place
from belote_hub.client.table import Table
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codes import parse_code
from belote_hub.protocol.errors import Code
from belote_hub.rules.seats import Seat


class Finding(BaseClient):
    async def create(
        self, options: AnyOptions = None, *, sit: bool = True, **settings: Any
    ) -> Table:
        """Make a room and be its host."""
        return await self._make_room("create", options, settings, sit=sit)

    async def solo(self, options: AnyOptions = None, **settings: Any) -> Table:
        """Start a game with three bots."""
        return await self._make_room("solo", options, settings)

    async def _make_room(
        self, kind: str, options: AnyOptions, settings: Frame, **more: Any
    ) -> Table:
        # The key lets a repeat, after a lost reply, find the room that the first try made.
        key = secrets.token_hex(8)
        request = request_frame(kind, options=options, settings=settings, key=key, **more)
        return await self._channel.enter(request)

    async def retry(self, game: str, deal: int, index: int) -> Table:
        """Play a finished game's deal again from that move, as a review names it, against bots."""
        key = secrets.token_hex(8)
        request = request_frame("retry", game=game, deal=deal, index=index, key=key)
        return await self._channel.enter(request)

    async def learn(self, lesson: str = "belote") -> Table:
        """Play the deal with which the browser teaches `belote` or `coinche`, against bots."""
        request = request_frame("learn", lesson=lesson, key=secrets.token_hex(8))
        return await self._channel.enter(request)

    async def quick(self, options: AnyOptions = None, *, partner: str | None = None) -> Table:
        """Sit with others who are waiting for the same options.

        `partner` takes up that friend's invitation to quick play, and seats them opposite you.
        """
        request = request_frame("quick", options=options, partner=partner)
        return await self._channel.enter(request, "matched")

    async def wait_longer(self, *, on: bool = True) -> None:
        """Offer to wait longer for people at a quick-play table, or take the offer back."""
        await self._change("wait", on=on)

    async def join(
        self, room: str | None = None, seat: Seat | None = None, *, returning: bool = False
    ) -> Table:
        """Sit down, change seats or take your seat back. `room` is a code or an invite link.

        That agrees to the table's terms. `returning` does not, and only takes back a seat.
        """
        request = request_frame("join", room=self._room(room), seat=seat)
        return await self._channel.enter(request | {"returning": True} if returning else request)

    async def watch(self, room: str | None = None) -> Table:
        return await self._channel.enter(request_frame("watch", room=self._room(room)))

    async def knock(self, room: str | None, seat: Seat) -> Table:
        """Ask the host for a bot's or an absent player's seat during a game, and take it."""
        room = self._room(room)
        if not await self._ask_for_seat(request_frame("knock", room=room, seat=seat)):
            raise HubError(Code.NOT_ALLOWED.value, "The host said no")
        return await self.join(room)

    async def reserve(self, room: str | None = None) -> Table:
        """Wait for a seat at a public table, and take it. A spectator goes on watching."""
        room = self._room(room)
        # The terms may change during the wait, and taking the seat must not agree to new ones.
        terms = (await self.peek(room)).get("terms")
        watching = self._channel.state.place == Place(parse_code(room) or room, None)
        request = request_frame("reserve", room=room, terms=terms)
        if not await self._ask_for_seat(request, watching=watching):
            raise HubError(Code.NOT_ALLOWED.value, "That table no longer keeps you a seat")
        return await self._channel.enter(request_frame("join", room=room, terms=terms))

    async def _ask_for_seat(self, request: Frame, *, watching: bool = False) -> bool:
        """Wait for the verdict. The request is sent again after a reconnect."""
        channel, place = self._channel, self._channel.state.place
        if place and place.claim is not None and place.room == parse_code(request["room"]):
            return True  # The hub sends no verdict to somebody who is sitting there.
        try:
            send = channel.request if watching else channel.change_room
            verdict = await send(request, "verdict")
        except asyncio.CancelledError:
            if not watching:
                channel.state.leave()
            # The request lasts as long as its connection, so this withdraws it.
            channel.drop()
            raise
        channel.state.leave()
        return bool(verdict["accepted"])

    async def leave(self, room: str | None = None) -> None:
        """Leave this room, or give up your seat in another."""
        await self._leave("leave", room)

    async def give_up(self, room: str | None = None) -> None:
        """Leave a room for good, and take it off your `tables`."""
        await self._leave("give_up", self._room(room))

    async def _leave(self, kind: str, room: str | None) -> None:
        state = self._channel.state
        here = state.place.room if state.place else None
        if room is not None and parse_code(room) != here:
            await self.request(kind, room=room)
            return
        await self._channel.change_room(request_frame(kind, room=here))
        state.leave()

    async def tables(self) -> list[Frame]:
        """The rooms where you hold a seat or are host, the latest to change first."""
        return list((await self.request("tables"))["tables"])

    async def list_rooms(self) -> list[Frame]:
        """The public rooms, those with a free seat first."""
        return list((await self.request("list"))["rooms"])

    async def peek(self, room: str | None = None) -> Frame:
        """One room as `list_rooms` describes it, without entering it."""
        return dict((await self.request("peek", room=self._room(room)))["listing"])
