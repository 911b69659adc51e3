"""Contests: entering one, following it and playing it."""

from collections.abc import Awaitable, Callable

from belote_hub.client.base import reply_fields
from belote_hub.client.errors import HubError
from belote_hub.client.finding import Finding
from belote_hub.client.playing import Playing
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codes import invite_in, parse_contest
from belote_hub.protocol.errors import Code
from belote_hub.rules import View
from belote_hub.rules.cards import Move

_SEAT_GONE = (Code.NOT_SEATED, Code.REMOVED, Code.ROOM_FULL)


class Contests(Finding, Playing):
    """Each method takes a contest's code or link, by default the one that the client follows."""

    async def contest(self, contest: str | None = None, round: int | None = None) -> Frame:
        """How the contest stands, with that round's tables or the latest's."""
        return reply_fields(await self._about(contest, "contest", round=round))

    async def contests(self) -> list[Frame]:
        """The latest contests in which you have a part, newest first."""
        return list((await self.request("contests"))["contests"])

    async def enter_contest(
        self,
        contest: str | None = None,
        *,
        entrant: str | None = None,
        invite: str | None = None,
        alone: bool = False,
    ) -> Frame:
        """Returns your `entrant`. If you began a pair, also its `invite` and a `link` with it.

        Your partner enters with that link, or with both values. `alone` asks the organiser for one.
        """
        invite = invite or invite_in(contest or "")
        fields = {"entrant": entrant, "invite": invite, "alone": alone}
        entry = reply_fields(await self._about(contest, "contest_enter", **fields))
        if "invite" in entry:
            entry["link"] = f"{self.contest_link}&invite={entry['invite']}"
        return entry

    async def withdraw(self, entrant: str | None = None, *, contest: str | None = None) -> None:
        """Withdraw your own entry, or as an organiser anybody's."""
        await self._about(contest, "contest_withdraw", entrant=entrant)

    async def offer_help(self, contest: str | None = None, *, on: bool = True) -> None:
        """Let the organisers make you a substitute, or one of them."""
        await self._about(contest, "contest_help", on=on)

    @property
    def contest_link(self) -> str:
        return self._link_to("contest", self._contest(None))

    async def wait_for_contest(self, condition: Callable[[Frame], object]) -> Frame:
        """Wait until the contest's state is as `condition` wants it.

        While you have a seat at a table, only a new phase, round, notice or place of yours is told.
        """
        state = self._channel.state
        await self.contest()
        await self._channel.until(lambda: not state.contest or condition(state.contest))
        return state.contest or await self.contest()

    async def play_contest(self, choose: Callable[[View], Move | Awaitable[Move]]) -> Frame:
        """Go to your table in each round and `play`. Returns the contest's state at its end."""
        played: set[str | None] = {None}

        def is_awaited(room: str | None) -> bool:
            # A failover can take back a game's start, or its end.
            table = self._channel.state.table
            unfinished = table is not None and table.room == room and table.phase != "over"
            return unfinished or room not in played

        while True:
            state = await self.wait_for_contest(
                lambda now: now["phase"] == "over" or is_awaited(now["you"]["room"])
            )
            if state["phase"] == "over":
                return state
            try:
                table = await self.join(state["you"]["room"])
                played.add((await self.play(choose) if table.phase != "over" else table).room)
            except HubError as error:
                # The pair was withdrawn, or a substitute has the seat. The contest will say so.
                if error.code not in _SEAT_GONE:
                    raise

    def _contest(self, contest: str | None) -> str:
        if (chosen := contest or self._channel.state.following) is None:
            raise ValueError("name a contest: this client follows none")
        self._channel.keys.note_link(chosen)
        return parse_contest(chosen) or chosen

    async def _about(self, contest: str | None, kind: str, /, **fields: object) -> Frame:
        return await self.request(kind, contest=self._contest(contest), **fields)
