"""What every part of the client needs: the connection, the table, and sending a request."""

import warnings
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Any, Literal, Self, TypeAlias

from belote_hub.client.address import parse_address
from belote_hub.client.channel import Channel
from belote_hub.client.errors import HubError
from belote_hub.client.table import Table
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codecs import JsonCodec, MsgpackCodec
from belote_hub.protocol.codes import parse_contest
from belote_hub.protocol.errors import Code
from belote_hub.rules import Options
from belote_hub.rules.options import LATEST_RULES

AnyOptions: TypeAlias = Options | Mapping[str, Any] | None


class BaseClient:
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
        device: str | None = None,
        rules: int = 1,
        passphrase: str | None = None,
        program: bool = False,
    ) -> None:
        """`address` is `host:port`, a URL or an invite link, or several hubs that share a store.

        A hub that leaves a request or a ping unanswered for `timeout` seconds is taken for lost.
        The client tries for `patience` seconds to get back, or to get past `unavailable`.
        `device` names this client in the profile's list of devices.
        `rules=2` says that your program can follow Coinche and house rules. Without it the hub
        keeps such tables from you, until you pass such options yourself.
        `passphrase` is what a members' hub asks of a new guest.
        `program=True` says that a program chooses the moves. It marks the guest for good, so never
        pass it with a person's token: the guest is shown as a program, and its games are unranked.
        """
        texts = [address] if isinstance(address, str) else address
        addresses = [parse_address(text) for text in texts]
        if not addresses:
            raise ValueError("a client needs at least one address")
        if codec not in ("msgpack", "json"):
            raise ValueError(f"the codec must be msgpack or json, not {codec!r}")
        if type(rules) is not int or not 1 <= rules <= LATEST_RULES:
            raise ValueError(f"this library knows rules 1 to {LATEST_RULES}, not {rules!r}")
        if type(program) is not bool:
            raise ValueError(f"`program` must be True or False, not {program!r}")
        hello = request_frame(
            "hello", name=name, token=token, nonces=fair_deals, device=device, updates=True
        )
        if rules > 1:
            hello["rules"] = rules
        if passphrase:
            hello["passphrase"] = passphrase
        if program:
            hello["program"] = True
        self._says_program = program
        links = [text for text in texts if "=" in text]
        if contest := next(filter(None, map(parse_contest, links)), None):
            hello["contest"] = contest
        coder = JsonCodec() if codec == "json" else MsgpackCodec()
        self._channel = Channel(addresses, coder, hello, timeout, patience)
        for link in links:
            self._channel.keys.note_link(link)
        self._invited_room = next((each.room for each in addresses if each.room), None)

    async def connect(self) -> None:
        await self._channel.open()
        if self._says_program and not self.program:
            message = "This hub is too old to know programs, and ranks this guest as a person"
            warnings.warn(message, stacklevel=2)

    async def close(self) -> None:
        """Closing is not leaving: the seat stays yours."""
        await self._channel.close()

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
    def program(self) -> bool:
        """Whether the hub had this guest marked as a program when it last connected."""
        return bool(self._welcome.get("program"))

    @property
    def rooms(self) -> tuple[str, ...]:
        """Where you held a seat when you connected, newest first."""
        return tuple(self._welcome["rooms"])

    @property
    def connected(self) -> bool:
        return self._channel.connected

    @property
    def table(self) -> Table:
        """Raises `HubError` when you are in no room."""
        return self._channel.state.current_table()

    @property
    def invite(self) -> str:
        """A link to this room, by the address most likely to work for somebody else."""
        return self._link_to("room", self.table.room)

    @property
    def _welcome(self) -> Frame:
        return self._channel.welcome

    def seconds_until(self, moment: int) -> float:
        """Seconds until a time by the hub's clock, such as a turn's `deadline`. Never negative."""
        return self._channel.clock.seconds_until(moment)

    async def wait_for(self, condition: Callable[[Table], object]) -> Table:
        """Wait until the table is as `condition` wants it."""
        await self._channel.until(lambda: condition(self.table))
        return self.table

    async def events(self) -> AsyncIterator[Frame]:
        """Each event once, in order, until the client is closed. `table` may be ahead of them."""
        channel, unread = self._channel, self._channel.state.unread
        while True:
            await channel.until(lambda: unread or channel.stopped)
            if unread:
                yield unread.popleft()
            elif channel.stopped and channel.stopped.code == "closed":
                return
            else:
                channel.raise_stopped()

    async def request(self, kind: str, /, **fields: Any) -> Frame:
        """Any request of the protocol that has one reply. Returns its `ok`."""
        return await self._channel.request(request_frame(kind, **fields))

    async def _change(self, kind: str, /, **fields: Any) -> None:
        """Send a request that changes the table, and return once `table` shows the change."""
        await self.request(kind, **fields)
        await self._catch_up()

    async def _catch_up(self) -> None:
        # A change's events follow its `ok`, so they come before the reply to the next request.
        try:
            await self.request("ping")
        except HubError as error:
            if error.code != Code.RATE_LIMITED:
                raise

    def _room(self, room: str | None) -> str:
        """By default the room that you are in, or else the one in the invite link."""
        place = self._channel.state.place
        if room is None and (room := place.room if place else self._invited_room) is None:
            raise ValueError("name a room: the address is not an invite link")
        return room

    def _link_to(self, page: str, code: str) -> str:
        fragment = self._channel.keys.fragment(page, code)
        site = self._welcome.get("public_url") or self._welcome.get("network_url")
        return f"{(site or self._channel.address.site).rstrip('/')}/#{fragment}"


def request_frame(kind: str, **fields: Any) -> Frame:
    """A request without the fields that are None."""
    plain = {n: v.to_dict(every=True) if isinstance(v, Options) else v for n, v in fields.items()}
    return {"type": kind, **{name: v for name, v in plain.items() if v is not None}}


def reply_fields(frame: Frame) -> Frame:
    return {name: value for name, value in frame.items() if name not in ("type", "id")}
