"""What an operator does. Each act is stored and logged here, and the hubs then carry it out."""

import secrets
from collections.abc import Callable
from typing import Literal, assert_never

from msgspec.structs import replace

from belote_hub.protocol import operating as acts
from belote_hub.protocol.codes import parse_code, parse_contest, parse_player
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.names import clean_name
from belote_hub.server.community import calendar
from belote_hub.server.community.acts import LoggedAct
from belote_hub.server.community.arrivals import LIFE as ADDRESS_KEPT
from belote_hub.server.community.community import Community
from belote_hub.server.community.guests import Guest
from belote_hub.server.community.pending import Pending
from belote_hub.server.community.striking import strike
from belote_hub.server.operating.access import Access, Granted
from belote_hub.server.operating.bans import Bans
from belote_hub.server.operating.census import CensusOffice
from belote_hub.server.operating.edicts import change_edicts
from belote_hub.server.operating.removals import Removals
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import DAY

By = Literal["console", "command"]

CLOSE, CLOSE_CONTEST, REMOVE = "close", "close-contest", "remove"
"""An order is one of these, a space, and a code or a player's id."""


class Operator:
    def __init__(self, store: Store, now: Callable[[], int], community: Community) -> None:
        self._store, self._now, self._community = store, now, community
        self.access, self.bans = Access(store, now), Bans(store, now)
        self.removals, self.census = Removals(store), CensusOffice(store, now)
        self.orders = Pending(store, now, "operator-orders")
        """What needs a room's log, and so waits for a hub."""

    async def offer_link(self) -> Granted:
        link = await self.access.offer_link()
        await self._log(LoggedAct(self._now(), "command", "link"))
        return link

    async def enter(self, secret: str) -> Granted:
        credential = await self.access.enter(secret)
        await self._log(LoggedAct(self._now(), "console", "enter"))
        return credential

    async def revoke(self) -> LoggedAct:
        await self.access.revoke_all()
        return await self._log(LoggedAct(self._now(), "command", "revoke"))

    async def do(self, act: acts.Act, by: By) -> LoggedAct:
        """Raises a `Refusal`, having done nothing, if the act cannot be done."""
        entry = LoggedAct(self._now(), by, str(act.__struct_config__.tag))
        match act:
            case acts.CloseAct():
                entry = replace(entry, subject=await self._close(act.room))
            case acts.StrikeAct():
                entry = await self._strike(act, entry)
            case acts.NoticeAct() | acts.MaintenanceAct() | acts.WordsAct():
                entry = await self._decree(act, entry)
            case _:
                entry = await self._deal_with(await self.require_player(act.player), act, entry)
        return await self._log(entry)

    async def _log(self, entry: LoggedAct) -> LoggedAct:
        await self._community.acts.add(secrets.token_hex(8), entry)
        return entry

    async def require_player(self, typed: str) -> Guest:
        player = parse_player(typed)
        if player is None or (guest := await self._community.guests.find(player)) is None:
            raise Refusal(Code.UNKNOWN_PLAYER, f"No player has the id {typed!r}")
        return guest

    async def _deal_with(
        self,
        guest: Guest,
        act: acts.MuteAct
        | acts.UnmuteAct
        | acts.RemoveAct
        | acts.BanAct
        | acts.UnbanAct
        | acts.NameAct,
        entry: LoggedAct,
    ) -> LoggedAct:
        community, player = self._community, guest.player
        entry = replace(entry, subject=player, name=guest.hidden or guest.name)
        match act:
            case acts.MuteAct():
                return replace(
                    entry, until=(await community.silences.impose(player, act.seconds)).until
                )
            case acts.UnmuteAct():
                await community.silences.lift(player)
            case acts.RemoveAct():
                await self._remove(player)
            case acts.BanAct():
                until = await self._ban(player, act)
                return replace(entry, until=until, detail="address" if act.address else "")
            case acts.UnbanAct():
                await self.bans.lift(player)
            case acts.NameAct():
                guests = community.guests
                await (guests.hide_name(player) if act.hidden else guests.allow_name(player))
                await community.notices.post(player)
                return replace(entry, detail="off" if act.hidden else "on")
            case _:
                assert_never(act)
        return entry

    async def _remove(self, player: str) -> None:
        await self.orders.plan(f"{REMOVE} {player}", 0)
        await self.removals.note(player)
        await self._community.notices.post(player)

    async def _ban(self, player: str, act: acts.BanAct) -> int | None:
        arrival = await self._community.arrivals.of(player) if act.address else None
        if act.address and arrival is None:
            why = f"this player has not come in the last {ADDRESS_KEPT / DAY:.0f} days"
            raise Refusal(Code.NO_ADDRESS, f"No address is known: {why}")
        if arrival is not None and arrival.address is None:
            why = "loopback or a trusted proxy, whose address everybody shares"
            raise Refusal(Code.NO_ADDRESS, f"No ban by address: this player came from {why}")
        ban = await self.bans.impose(player, act.seconds, arrival)
        await self._remove(player)
        return ban.until

    async def _close(self, typed: str) -> str:
        for order, kind, code in (
            (CLOSE, "room", parse_code(typed)),
            (CLOSE_CONTEST, "contest", parse_contest(typed)),
        ):
            if code is not None and (await self._store.heads([f"{kind}:{code}"]))[0].id:
                await self.orders.plan(f"{order} {code}", 0)
                return code
        raise Refusal(Code.UNKNOWN_ROOM, f"No room or contest has the code {typed!r}")

    async def _strike(self, act: acts.StrikeAct, entry: LoggedAct) -> LoggedAct:
        """A Daily is named by its player and day, since its game is not shown while it is open."""
        community = self._community
        if act.game is not None and act.player is act.day is None:
            game = await community.results.require(act.game)
            entry = replace(entry, subject=game.id)
        elif act.game is None and act.player is not None and act.day is not None:
            guest, day = (
                await self.require_player(act.player),
                calendar.parse_day(act.day, self._now()),
            )
            attempt = await community.days.attempt(day, guest.player)
            if attempt is None or (found := await community.results.find(attempt.game)) is None:
                raise Refusal(Code.UNKNOWN_GAME, "That player has not finished that day's Daily")
            game = found
            entry = replace(
                entry, subject=guest.player, name=guest.name, detail=calendar.spelled(day)
            )
        else:
            raise Refusal(Code.BAD_MESSAGE, "Name either a game, or a player and a day")
        await strike(game, community.guests, community.history, community.boards)
        return entry

    async def _decree(
        self, act: acts.NoticeAct | acts.MaintenanceAct | acts.WordsAct, entry: LoggedAct
    ) -> LoggedAct:
        if isinstance(act, acts.MaintenanceAct):
            await change_edicts(self._store, lambda old: replace(old, maintenance=act.on))
            return replace(entry, detail="on" if act.on else "off")
        if isinstance(act, acts.WordsAct):
            await change_edicts(self._store, lambda old: old.with_words(act.add, act.remove))
            changes = (*(f"+{word}" for word in act.add), *(f"-{word}" for word in act.remove))
            return replace(entry, detail=clean_name(", ".join(changes), acts.MAX_NOTICE))
        text = clean_name(act.text, acts.MAX_NOTICE)
        until = self._now() + 1000 * act.seconds if text and act.seconds else None
        await change_edicts(self._store, lambda old: replace(old, notice=text, notice_until=until))
        return replace(entry, detail=text, until=until)
