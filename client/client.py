"""The client: a method for each request, and a loop that plays a whole game."""

import asyncio
import inspect
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, Literal, Self, TypeAlias

from belote_hub.client.address import parse_address
from belote_hub.client.channel import Channel
from belote_hub.client.errors import Disconnected, HubError
from belote_hub.client.fair_deals import Verification
from belote_hub.client.moves import make_move
from belote_hub.client.table import Table
from belote_hub.protocol.allowances import allows
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codecs import JsonCodec, MsgpackCodec
from belote_hub.protocol.codes import parse_code
from belote_hub.protocol.errors import Code
from belote_hub.rules import Malformed, Options, View, parse_move
from belote_hub.rules.cards import Move
from belote_hub.rules.seats import Seat

AnyOptions: TypeAlias = Options | Mapping[str, Any] | None

_EXPORT_PAUSE = 1.0


class Client:
    """One player, or spectator, of a hub. Use it as `async with Client(address) as client`.

    Settings (`visibility`, `clock`, `coach`, `spectators`, `bots`) are keyword arguments.
    Replies are plain dicts, as the protocol describes them.
    """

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
        hello = _frame("hello", name=name, token=token, nonces=fair_deals)
        coder = JsonCodec() if codec == "json" else MsgpackCodec()
        self._channel = Channel(addresses, coder, hello, timeout, patience)
        self._invited_room = next((each.room for each in addresses if each.room), None)

    async def connect(self) -> None:
        await self._channel.open()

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
        return self._link_to(f"room={self.table.room}")

    @property
    def _welcome(self) -> Frame:
        return self._channel.welcome

    def seconds_until(self, moment: int) -> float:
        """Seconds until a time by the hub's clock, such as a turn's `deadline`. Never negative."""
        return max(0.0, moment / 1000 - time.time() - self._channel.clock_offset)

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
        return await self._channel.request(_frame(kind, **fields))

    async def _change(self, kind: str, /, **fields: Any) -> None:
        """Send a request that changes the table, and return once `table` shows the change."""
        await self.request(kind, **fields)
        # A change's events follow its `ok`, so they come before the reply to the next request.
        try:
            await self.request("ping")
        except HubError as error:
            if error.code != Code.RATE_LIMITED:
                raise

    # Finding a table.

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
        request = _frame(kind, options=options, settings=settings, key=key, **more)
        return await self._channel.enter(request)

    async def quick(self, options: AnyOptions = None) -> Table:
        """Sit with others who are waiting for the same options."""
        return await self._channel.enter(_frame("quick", options=options), "matched")

    async def join(self, room: str | None = None, seat: Seat | None = None) -> Table:
        """Sit down, change seats or take your seat back. `room` is a code or an invite link."""
        return await self._channel.enter(_frame("join", room=self._room(room), seat=seat))

    async def watch(self, room: str | None = None) -> Table:
        return await self._channel.enter(_frame("watch", room=self._room(room)))

    async def knock(self, room: str | None, seat: Seat) -> Table:
        """Ask the host for a bot's or an absent player's seat during a game, and take it."""
        room, state = self._room(room), self._channel.state
        request = _frame("knock", room=room, seat=seat)
        try:
            verdict = await self._channel.change_room(request, "verdict")
        except asyncio.CancelledError:
            # A knock lasts as long as its connection, so this withdraws it.
            state.leave()
            self._channel.drop()
            raise
        state.leave()
        if not verdict["accepted"]:
            raise HubError(Code.NOT_ALLOWED.value, "The host said no")
        return await self.join(room)

    async def leave(self, room: str | None = None) -> None:
        """Leave this room, or give up your seat in another."""
        state = self._channel.state
        here = state.place.room if state.place else None
        if room is not None and parse_code(room) != here:
            await self.request("leave", room=room)
            return
        await self._channel.change_room(_frame("leave", room=here))
        state.leave()

    async def list_rooms(self) -> list[Frame]:
        """The public rooms, those with a free seat first."""
        return list((await self.request("list"))["rooms"])

    async def peek(self, room: str | None = None) -> Frame:
        """One room as `list_rooms` describes it, without entering it."""
        return dict((await self.request("peek", room=self._room(room)))["listing"])

    def _room(self, room: str | None) -> str:
        """By default the room that you are in, or else the one in the invite link."""
        place = self._channel.state.place
        if room is None and (room := place.room if place else self._invited_room) is None:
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
        chosen = choose(view)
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
        """The coach's `move`, `values` and `reasons` for this `turn`."""
        if self.table.turn is None:
            raise HubError(Code.NOT_YOUR_TURN.value, "It is nobody's turn")
        return await self._channel.request(_frame("hint", turn=self.table.turn), "hint")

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
        checker, table = self._channel.state.finished, self._channel.state.table
        if checker is None:
            return Verification("unproven", "you did not see the commitment before the game ended")
        if table and allows(table.snapshot, "own_secret"):
            await self._channel.until_or_timeout(lambda: checker.verification is not None)
        if checker.verification is not None:
            return checker.verification
        # A Daily's secret comes when its day closes, and only in the record.
        with suppress(HubError):
            fairness = (await self.record(checker.key[0], checker.game)).get("fairness")
            if fairness and fairness.get("secret"):
                return checker.conclude(fairness)
        return Verification("unproven", "the hub has not revealed its secret")

    async def qr(self, text: str) -> list[str]:
        """Rows of `0` (light) and `1` (dark), without the quiet border."""
        return list((await self.request("qr", text=text))["rows"])

    async def ping(self) -> float:
        """The round trip, in seconds."""
        began = time.perf_counter()
        await self.request("ping")
        return time.perf_counter() - began

    # The Daily, boards, reviews and the profile.

    async def daily(self, day: date | str | None = None) -> Table:
        """Begin or resume today's ranked attempt, or play a past day unranked."""
        request = _frame("daily", day=_day_text(day), key=secrets.token_hex(8))
        return await self._channel.enter(request)

    async def day(self, day: date | str | None = None) -> Frame:
        """How a Daily stands, with your rank, streak and deals once you have finished it."""
        return _fields(await self.request("day", day=_day_text(day)))

    async def board(
        self,
        board: Literal["daily", "week", "wins", "rating"] = "daily",
        day: date | str | None = None,
        *,
        start: int = 0,
        count: int = 10,
    ) -> Frame:
        """A leaderboard's `top`, and the rows `around` your own."""
        reply = await self.request(
            "board", board=board, day=_day_text(day), start=start, count=count
        )
        return _fields(reply)

    async def profile(self) -> Frame:
        """Your figures, your rating over time and your latest games."""
        return _fields(await self.request("profile"))

    async def game(self, game: str | None = None) -> Frame:
        """A finished game's `summary`, `sheet` and `record`: by id, by link, or this table's."""
        return _fields(await self.request("game", game=self._game(game)))

    async def review(
        self,
        game: str | None = None,
        seat: Seat | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> Frame:
        """The costliest decisions of a seat, by default yours. `progress` gets done and total."""

        def tell(frame: Frame) -> None:
            if progress and frame["type"] == "progress":
                progress(frame["done"], frame["total"])

        request = _frame("review", game=self._game(game), seat=seat)
        return _fields(await self._channel.request(request, "review", tell))

    def review_link(self, game: str | None = None) -> str:
        """A link that replays a finished game in a browser."""
        return self._link_to(f"review={self._game(game)}")

    async def export(self) -> AsyncIterator[Frame]:
        """Each of your games that is still kept, newest first, as its `summary` and `record`."""
        after = None
        while True:
            try:
                page = await self.request("export", after=after)
            except HubError as error:
                if error.code != Code.RATE_LIMITED:
                    raise
                await asyncio.sleep(_EXPORT_PAUSE)
                continue
            for game in page["games"]:
                yield game
            if (after := page["next"]) is None:
                return

    async def transfer(self) -> str:
        """A link that gives your profile to one other device, within ten minutes."""
        return self._link_to(f"transfer={(await self.request('transfer'))['code']}")

    async def redeem(self, link: str) -> str:
        """The token for a transfer link or code. Give it to a new `Client` to be that player."""
        return str((await self.request("redeem", code=link))["token"])

    async def delete_profile(self) -> None:
        """Delete your profile for good, and close this client."""
        try:
            await self.request("delete_profile")
        except Disconnected as error:
            # The reply was lost, and the token is refused because the deletion did happen.
            if error.code != Code.BAD_TOKEN:
                raise
        await self.close()

    def _game(self, game: str | None) -> str:
        if game is None and (game := self.table.game) is None:
            raise ValueError("name a game: none has been played at this table")
        return game

    def _link_to(self, fragment: str) -> str:
        site = self._welcome.get("public_url") or self._welcome.get("network_url")
        return f"{(site or self._channel.address.site).rstrip('/')}/#{fragment}"


def _frame(kind: str, **fields: Any) -> Frame:
    """A request without the fields that are None."""
    plain = {name: v.to_dict() if isinstance(v, Options) else v for name, v in fields.items()}
    return {"type": kind, **{name: v for name, v in plain.items() if v is not None}}


def _day_text(day: date | str | None) -> str | None:
    return f"{day:%Y-%m-%d}" if isinstance(day, date) else day


def _fields(frame: Frame) -> Frame:
    return {name: value for name, value in frame.items() if name not in ("type", "id")}
