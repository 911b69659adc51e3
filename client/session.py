"""A player's standing with the hubs, which outlives any one socket."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from belote_hub.client.address import Address
from belote_hub.client.errors import Disconnected, HubError
from belote_hub.client.link import Link, LinkLost
from belote_hub.client.retry import Retry, backoff
from belote_hub.client.state import State
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codecs import Codec
from belote_hub.protocol.errors import Code

_PASSING = (Code.UNAVAILABLE, Code.RATE_LIMITED, Code.INTERNAL)
_REPLACED = "Your seat was taken by a newer connection of yours"


class Session:
    def __init__(
        self,
        addresses: Sequence[Address],
        codec: Codec,
        hello: Frame,
        timeout: float,
        patience: float,
    ) -> None:
        self.state = State()
        self.hello = hello
        self.welcome: Frame = {}
        """The last reply to `hello`."""
        self.offset = 0.0
        """Seconds by which the hub's clock is ahead of ours."""
        self.link: Link | None = None
        """Set only once a connection is back in its room."""
        self.stopped: Disconnected | None = None
        self.timeout, self.patience = timeout, patience
        self.address = addresses[0]
        self.moving = False
        """Between rooms. Going back to the old one could take a seat that was just given up."""
        self.strayed = False
        """A reconnect came while moving, so the connection is not in `state.place`."""
        self._addresses, self._codec = addresses, codec
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        """Tries each address once, so that a wrong one fails at once."""
        if self._tasks or self.stopped:
            raise RuntimeError("a Client connects once: make another")
        causes = []
        for address in self._addresses:
            self.address = address
            try:
                link = await self._connect()
            except (LinkLost, HubError) as error:
                if isinstance(error, Disconnected):
                    raise
                causes.append(f"{self.address.site}: {error}")
            else:
                self.link = link
                self._tasks.add(asyncio.create_task(self._keep(link)))
                return
        raise Disconnected("unreachable", f"Cannot reach the hub at {'; '.join(causes)}")

    async def close(self) -> None:
        self._stop(Disconnected("closed", "The client is closed"))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self.link:
            await self.link.close()

    @property
    def connected(self) -> bool:
        return self.link is not None and not self.link.reader.done()

    async def until(self, condition: Callable[[], object]) -> None:
        """Raises `Disconnected` if the client stops first."""
        while not condition():
            if self.stopped:
                self.fail()
            await self.state.change()

    def fail(self) -> NoReturn:
        assert self.stopped
        raise Disconnected(self.stopped.code, self.stopped.message)

    async def live_link(self) -> Link:
        if not self.welcome:
            raise RuntimeError("connect first: use `async with Client(...)`")
        await self.until(lambda: self.connected and not self.stopped)
        assert self.link
        return self.link

    async def request(self, request: Frame) -> Frame:
        """The `ok`. The protocol makes every request safe to repeat, so this repeats it."""
        retry = Retry(self.patience)
        while True:
            try:
                return await (await self.live_link()).ask(request)
            except (LinkLost, HubError) as error:
                await retry.after(error)

    async def _keep(self, link: Link) -> None:
        try:
            while True:
                await asyncio.wait([link.reader])
                if link.replaced:
                    raise Disconnected(Code.REPLACED.value, _REPLACED)
                self.state.tell({"event": "disconnected"})
                self.link = link = await self._reconnect()
                self.state.tell({"event": "reconnected"})
        except Disconnected as error:
            self._stop(error)
        except Exception as error:
            # Nobody awaits this task, and every caller would wait for it for ever.
            self._stop(Disconnected("unreachable", f"The hub's answer made no sense: {error!r}"))

    async def _reconnect(self) -> Link:
        give_up, waits = time.monotonic() + self.patience, backoff()
        first = self._addresses.index(self.address) + 1
        attempt = 0
        while True:
            if attempt % len(self._addresses) == 0:
                await asyncio.sleep(next(waits))
            self.address = self._addresses[(first + attempt) % len(self._addresses)]
            try:
                return await self._connect()
            except (LinkLost, HubError) as error:
                if isinstance(error, Disconnected):
                    raise
                if time.monotonic() >= give_up:
                    message = f"Lost the hub at {self.address.site}: {error}"
                    raise Disconnected("unreachable", message) from error
            attempt += 1

    async def _connect(self) -> Link:
        link = await Link.open(self.address, self._codec, self.timeout, self._take)
        link.reader.add_done_callback(lambda _: self.state.wake())
        try:
            await self._greet(link)
            await self._resume(link)
        except BaseException as error:
            link.abort()
            if link.replaced:
                raise Disconnected(Code.REPLACED.value, _REPLACED) from None
            if isinstance(error, HubError) and error.code not in _PASSING:
                raise Disconnected(error.code, error.message) from None
            raise
        return link

    async def _greet(self, link: Link) -> None:
        retry = Retry(self.timeout)
        while True:
            try:
                self.welcome = await link.ask(self.hello)
                break
            except HubError as error:
                await retry.after(error)
        self.offset = self.welcome["now"] / 1000 - time.time()
        # The name is left out from now on, or a reconnect would undo a change made elsewhere.
        self.hello = {**self.hello, "token": self.welcome["token"]}
        self.hello.pop("name", None)

    async def _resume(self, link: Link) -> None:
        place, before = self.state.place, self.state.snapshots
        self.strayed = self.moving
        if place is None or self.moving:
            return
        request: Frame = {"type": "watch", "room": place.room}
        if place.claim is not None:
            request.update(type="join", resume=place.claim)
        try:
            await link.ask(request)
        except HubError as error:
            if error.code in (*_PASSING, Code.REPLACED):
                raise
            self.state.put_out(error.code)
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(self.timeout):
                await self.until(lambda: self.state.snapshots > before or link.reader.done())
        if self.state.snapshots == before:
            raise LinkLost("no snapshot came")

    def _take(self, frame: Frame) -> None:
        if request := self.state.take(frame):
            task = asyncio.create_task(self._offer(request))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _offer(self, request: Frame) -> None:
        # A promise or nonce that is refused shows in the verification at the game's end.
        with suppress(HubError):
            await self.request(request)

    def _stop(self, reason: Disconnected) -> None:
        self.stopped = self.stopped or reason
        self.state.wake()
