"""The client's core: connecting, waiting, events, and requests of any type."""

import time
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, Literal, Self

from belote_hub.client.address import parse_address
from belote_hub.client.errors import HubError
from belote_hub.client.exchanges import current_table, slow_request
from belote_hub.client.session import Session
from belote_hub.client.table import Table
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codecs import JsonCodec, MsgpackCodec
from belote_hub.protocol.errors import Code
from belote_hub.rules import Options


def frame_of(kind: str, **fields: Any) -> Frame:
    """A request without the fields that are None."""
    plain = {name: v.to_dict() if isinstance(v, Options) else v for name, v in fields.items()}
    return {"type": kind, **{name: v for name, v in plain.items() if v is not None}}


class Connection:
    def __init__(
        self,
        address: str | Sequence[str],
        *,
        name: str | None = None,
        token: str | None = None,
        codec: Literal["msgpack", "json"] = "msgpack",
        fair_deals: bool = True,
        timeout: float = 10.0,
        patience: float = 300.0,
    ) -> None:
        """`address` is `host:port`, a URL or an invite link, or several hubs that share a store.

        A hub that leaves a request or a ping unanswered for `timeout` seconds is taken for lost.
        The client tries for `patience` seconds to get back, or to get past `unavailable`.
        """
        texts = [address] if isinstance(address, str) else address
        addresses = [parse_address(text) for text in texts]
        if not addresses:
            raise ValueError("a client needs at least one address")
        if codec not in ("msgpack", "json"):
            raise ValueError(f"the codec must be msgpack or json, not {codec!r}")
        hello = frame_of("hello", name=name, token=token, nonces=fair_deals)
        coder = JsonCodec() if codec == "json" else MsgpackCodec()
        self._session = Session(addresses, coder, hello, timeout, patience)
        self._invited = next((each.room for each in addresses if each.room), None)

    async def connect(self) -> None:
        await self._session.open()

    async def close(self) -> None:
        """Closing is not leaving: the seat stays yours."""
        await self._session.close()

    async def __aenter__(self) -> Self:
        await self.connect()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def player(self) -> str:
        """Your public id."""
        return str(self._welcome["player"])

    @property
    def token(self) -> str:
        """Your secret. Give it to a later `Client` to be the same player."""
        return str(self._welcome["token"])

    @property
    def name(self) -> str:
        return str(self._welcome["name"])

    @property
    def rooms(self) -> tuple[str, ...]:
        """Where you held a seat when you connected, newest first."""
        return tuple(self._welcome["rooms"])

    @property
    def connected(self) -> bool:
        return self._session.connected

    @property
    def table(self) -> Table:
        """Raises `HubError` when you are in no room."""
        return current_table(self._session.state)

    @property
    def invite(self) -> str:
        """A link to this room, by the address most likely to work for somebody else."""
        site = self._welcome.get("public_url") or self._welcome.get("network_url")
        return f"{(site or self._session.address.site).rstrip('/')}/#room={self.table.room}"

    @property
    def _welcome(self) -> Frame:
        return self._session.welcome

    def seconds_until(self, moment: int) -> float:
        """To a time by the hub's clock, such as a turn's `deadline`. Never negative."""
        return max(0.0, moment / 1000 - time.time() - self._session.offset)

    async def wait_for(self, condition: Callable[[Table], object]) -> Table:
        """Wait until the table is as `condition` wants it."""
        await self._session.until(lambda: condition(self.table))
        return self.table

    async def events(self) -> AsyncIterator[Frame]:
        """Each event once, in order, until the client is closed. `table` may be ahead of them."""
        session, unread = self._session, self._session.state.unread
        while True:
            await session.until(lambda: unread or session.stopped)
            if unread:
                yield unread.popleft()
            elif session.stopped and session.stopped.code == "closed":
                return
            else:
                session.fail()

    async def request(self, kind: str, /, **fields: Any) -> Frame:
        """Any request of the protocol that has one reply. Returns its `ok`."""
        return await self._session.request(frame_of(kind, **fields))

    async def _slow(
        self,
        kind: str,
        result: str,
        progress: Callable[[Frame], None] | None = None,
        /,
        **fields: Any,
    ) -> Frame:
        """A request whose answer comes later, in a frame of type `result`."""
        return await slow_request(self._session, frame_of(kind, **fields), result, progress)

    async def _change(self, kind: str, /, **fields: Any) -> None:
        """A request that changes the table, which shows the change on return."""
        await self.request(kind, **fields)
        # A change's events follow its `ok`, so they come before the reply to the next request.
        try:
            await self.request("ping")
        except HubError as error:
            if error.code != Code.RATE_LIMITED:
                raise
