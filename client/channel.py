"""A connection to the hubs that outlives any one socket, and repeats what was not answered."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import NoReturn

from belote_hub.client.address import HubAddress
from belote_hub.client.errors import Disconnected, HubError
from belote_hub.client.hub_clock import HubClock
from belote_hub.client.link_keys import LinkKeys
from belote_hub.client.reconnection import Next, Place, Reconnection, after_refusal
from belote_hub.client.retry import Retry
from belote_hub.client.rules_versions import fit_to_hub, is_about_a_contest, rules_asked_for
from belote_hub.client.state import ClientState
from belote_hub.client.table import Table
from belote_hub.client.websocket import HubSocket, OnFrame, SocketLost
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codecs import Codec
from belote_hub.protocol.errors import Code

_REPLACED = "Your seat was taken by a newer connection of yours"


class Channel:
    def __init__(
        self,
        addresses: Sequence[HubAddress],
        codec: Codec,
        hello: Frame,
        timeout: float,
        patience: float,
    ) -> None:
        self.state = ClientState()
        self.codec, self.timeout, self.patience = codec, timeout, patience
        self.welcome: Frame = {}
        """The last reply to `hello`, with what `profile` frames have changed since."""
        self.clock = HubClock()
        self.keys = LinkKeys()
        self.stopped: Disconnected | None = None
        self._addresses = addresses
        self._reconnection = Reconnection(addresses, hello)
        self._socket: HubSocket | None = None
        """The current socket. It is set only once it has said hello and is back in its room."""
        self._changing_rooms = False
        """Whether a change of room is under way.

        A reconnect must not resume then: it could take back a seat that was just given up.
        """
        self._skipped_resume = False
        self._rules_said = 1
        """The version of the rules that the current socket's `hello` gave."""
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def address(self) -> HubAddress:
        return self._reconnection.address

    @property
    def connected(self) -> bool:
        return self._socket is not None and not self._socket.reader.done()

    async def open(self) -> None:
        """Connect for the first time.

        Each address is tried once, without waits, so that a wrong one fails at once.
        """
        if self._tasks or self.stopped:
            raise RuntimeError("a Client connects once: make another")
        causes = []
        for _ in self._addresses:
            try:
                self._socket = await self._connect()
            except SocketLost as error:
                causes.append(f"{self.address.site}: {error}")
                self._next_address(error.close_code)
            else:
                self._tasks.add(asyncio.create_task(self._stay_connected(self._socket)))
                return
        raise Disconnected("unreachable", f"Cannot reach the hub at {'; '.join(causes)}")

    async def close(self) -> None:
        self._stop(Disconnected("closed", "The client is closed"))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._socket:
            await self._socket.close()

    def drop(self) -> None:
        """Cut the current socket. A reconnect follows."""
        if self._socket:
            self._socket.abort()

    # Waiting.

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until the condition holds. Raises `Disconnected` if the client stops first."""
        while not condition():
            if self.stopped:
                self.raise_stopped()
            await self.state.next_change()

    async def until_or_timeout(self, condition: Callable[[], object]) -> None:
        """As `until`, but returns after `timeout` seconds whatever the condition."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.timeout):
                await self.until(condition)

    def raise_stopped(self) -> NoReturn:
        assert self.stopped
        raise Disconnected(self.stopped.code, self.stopped.message, reason=self.stopped.reason)

    async def open_socket(self) -> HubSocket:
        """The current socket, waiting for a reconnect if there is none."""
        if not self.welcome:
            raise RuntimeError("connect first: use `async with Client(...)`")
        await self.until(lambda: self.connected and not self.stopped)
        assert self._socket
        return self._socket

    # Requests.

    async def request(
        self, request: Frame, result: str | None = None, progress: OnFrame | None = None
    ) -> Frame:
        """Send a request. Returns its `ok`, or for a slow one the later frame of type `result`.

        The protocol makes every request safe to repeat, so this repeats it until it is answered.
        """
        retry = Retry(self.patience)
        self.state.notebook.asked(request)
        if result:
            request = {**request, "id": secrets.token_hex(6)}
        while True:
            try:
                socket = await self.open_socket()
                fitted = fit_to_hub(self.keys.added_to(request), self.welcome)
                if (rules := rules_asked_for(request) or 1) > self._rules_said:
                    await self._raise_rules(socket, rules)
                if result:
                    return await socket.ask_slow(fitted, result, progress)
                reply = await socket.ask(fitted)
                self.keys.note_frame(reply)
                if is_about_a_contest(request):
                    self.state.follow_contest(request, reply)
                return reply
            except (SocketLost, HubError) as error:
                if result == "verdict" and isinstance(error, SocketLost):
                    # A request for a seat ends with its connection, and may wait for any time.
                    retry.renew()
                await retry.after(error)

    async def _raise_rules(self, socket: HubSocket, rules: int) -> None:
        """Tell the hub, now and after every reconnect, that the caller knows these rules."""
        self._reconnection.hello = {**self._reconnection.hello, "rules": rules}
        self.welcome = await socket.ask(self._reconnection.hello)
        self._rules_said = rules

    async def change_room(self, request: Frame, result: str | None = None) -> Frame:
        """Send a request that, if granted, takes the connection out of the room that it is in."""
        self._changing_rooms = True
        try:
            return await self.request(request, result)
        except BaseException:
            if self._skipped_resume and self.state.place:
                # We stay in the old room, but this socket never went back to it. The next one will.
                self.drop()
            raise
        finally:
            self._changing_rooms = self._skipped_resume = False

    async def enter(self, request: Frame, result: str | None = None) -> Table:
        """Send a request that enters a room, and wait for the room's snapshot."""
        state, before = self.state, self.state.snapshots
        state.begin_entering()
        reply = await self.change_room(request, result)

        def arrived() -> bool:
            here = state.table is not None and state.table.room == reply["room"]
            return here and state.snapshots > before

        if not arrived():
            state.expect_snapshot(Place(reply["room"], reply.get("claim")))
            await self.until(lambda: arrived() or state.place is None)
        return state.current_table()

    # Reconnecting.

    async def _stay_connected(self, socket: HubSocket) -> None:
        try:
            while True:
                await asyncio.wait([socket.reader])
                wait = self._next_address(socket.close_code)
                self.state.add_event({"event": "disconnected"})
                self._socket = socket = await self._reconnect(wait)
                self.state.add_event({"event": "reconnected"})
                self._follow_afresh(("people", False), ("chat", True))
        except Disconnected as error:
            self._stop(error)
        except Exception as error:
            # Nobody awaits this task, and every caller would wait for it for ever.
            self._stop(Disconnected("unreachable", f"The hub's answer made no sense: {error!r}"))

    def _next_address(self, close_code: int | None) -> float:
        wait = self._reconnection.lost(close_code, time.monotonic())
        if wait is None:
            raise Disconnected(Code.REPLACED.value, _REPLACED)
        return wait

    async def _reconnect(self, wait: float) -> HubSocket:
        give_up = time.monotonic() + self.patience
        while True:
            await asyncio.sleep(wait)
            try:
                return await self._connect()
            except SocketLost as error:
                message = f"Lost the hub at {self.address.site}: {error}"
                wait = self._next_address(error.close_code)
                if time.monotonic() >= give_up:
                    raise Disconnected("unreachable", message) from error

    async def _connect(self) -> HubSocket:
        """Open a socket, say hello and go back to the room.

        Raises `SocketLost` if another try may work, and `Disconnected` if none can.
        """
        socket = await HubSocket.open(self.address, self.codec, self.timeout, self._receive)
        socket.reader.add_done_callback(lambda _: self.state.wake())
        try:
            await self._say_hello(socket)
            if self.state.following:
                await self._follow_again(socket, self.state.following)
            self._skipped_resume = self._changing_rooms
            if self.state.place and not self._changing_rooms:
                await self._resume(socket, self.state.place)
        except BaseException:
            socket.abort()
            raise
        self._reconnection.succeeded(time.monotonic())
        return socket

    async def _say_hello(self, socket: HubSocket) -> None:
        # A first connection has only one try at each address, so it waits out a short outage here.
        retry, hello, welcome = Retry(self.timeout), self._reconnection.hello, None
        if self.state.following:
            hello = {**hello, "contest": self.state.following}
        hello = self.keys.added_to(hello)
        try:
            while welcome is None:
                try:
                    welcome = await socket.ask(hello)
                except HubError as error:
                    await retry.after(error)
        except HubError as error:
            self._refused(error, resuming=False)
        else:
            self.welcome, self._rules_said = welcome, hello.get("rules", 1)
            self.clock.set(welcome["now"])
            self._reconnection.welcomed(welcome["token"])

    async def _follow_again(self, socket: HubSocket, contest: str) -> None:
        try:
            request = self.keys.added_to({"type": "contest", "contest": contest})
            self.state.see_contest(await socket.ask(request))
        except HubError as error:
            # A hub of the first release has no contests, but the next address may.
            older = error.code == Code.BAD_MESSAGE
            if older or after_refusal(error.code, resuming=True) is Next.RECONNECT:
                raise SocketLost(error.message) from error
            self.state.forget_contest()

    async def _resume(self, socket: HubSocket, place: Place) -> None:
        before = self.state.snapshots
        try:
            await socket.ask(self.keys.added_to(place.resume_request()))
        except HubError as error:
            self._refused(error, resuming=True)
            return
        await self.until_or_timeout(lambda: self.state.snapshots > before or socket.reader.done())
        if self.state.snapshots == before:
            raise SocketLost("no snapshot came", socket.close_code)

    def _refused(self, error: HubError, *, resuming: bool) -> None:
        match after_refusal(error.code, resuming=resuming):
            case Next.RECONNECT:
                raise SocketLost(error.message) from error
            case Next.STOP:
                raise Disconnected(error.code, error.message, reason=error.reason) from None
            case Next.FORGET_ROOM:
                self.state.put_out(error.code)

    def _receive(self, frame: Frame) -> None:
        if frame["type"] == "profile" and self.welcome:
            self.welcome |= {"name": frame["name"], "recovery": frame["recovery"]}
        self.keys.note_frame(frame)
        self.state.receive(frame)
        for request in self.state.notebook.take_requests():
            self._in_background(self._send_for_fair_deals(request))
        table, afresh = self.state.table, frame["type"] == "snapshot"
        if table and self.clock.follow(table.snapshot, afresh=afresh):
            self._in_background(self._ask_the_time())
        if afresh:
            self._follow_afresh(("chat", False))

    def _follow_afresh(self, *keys: tuple[str, bool]) -> None:
        """Make again those of these requests that were made before. Each reply becomes an event."""

        async def ask(request: Frame) -> None:
            with suppress(HubError):
                self.state.pass_on(request["type"], await self.request(request))

        for key in keys:
            if request := self.state.followed.get(key):
                self._in_background(ask(request))

    def _in_background(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _send_for_fair_deals(self, request: Frame) -> None:
        # A promise or nonce that is refused shows in the verification at the game's end.
        # An older hub refuses `show_secret`.
        with suppress(HubError):
            await self.request(request)

    async def _ask_the_time(self) -> None:
        with suppress(HubError):
            self.clock.set((await self.request({"type": "ping"}))["now"])
            self.clock.place()

    def _stop(self, reason: Disconnected) -> None:
        self.stopped = self.stopped or reason
        self.state.wake()
