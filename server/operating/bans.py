"""Bans: of a player, and of the guests made at their address since they were."""

from collections.abc import Callable, Collection

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community.arrivals import Arrival
from belote_hub.server.community.stored import ValueFormat, change_value
from belote_hub.server.formats import Stored
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import DAY

USUAL_ADDRESS_BAN = 7 * DAY
LONGEST_ADDRESS_BAN = 30 * DAY
"""An address passes to other people."""
_INDEX = "bans"
_LISTED = 200


class Ban(Stored, frozen=True, omit_defaults=True):
    until: int | None = None
    """None until it is lifted."""
    address: str | None = None
    address_until: int | None = None


class _AddressBan(Stored, frozen=True, array_like=True):
    player: str
    made_since: int
    until: int


class _AddressBans(Stored, frozen=True):
    bans: tuple[_AddressBan, ...] = ()


_BAN = ValueFormat("ban", Ban)
_ADDRESS_BANS = ValueFormat("address's bans", _AddressBans)


def _key(player: str) -> str:
    return f"ban:{player}"


def _address_key(address: str) -> str:
    return f"address-ban:{address}"


class Bans:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def impose(self, player: str, seconds: float | None, arrival: Arrival | None) -> Ban:
        """With their `arrival`, the ban is of its address too. It replaces any earlier one."""
        now = self._now()
        ban = Ban(None if seconds is None else now + round(1000 * seconds))
        await self._lift_address(player)
        if arrival is not None and arrival.address is not None:
            until = now + round(1000 * min(seconds or USUAL_ADDRESS_BAN, LONGEST_ADDRESS_BAN))
            ban = Ban(ban.until, arrival.address, until)
            await self._change_address(
                arrival.address, player, _AddressBan(player, arrival.since, until)
            )
        await self._store.put(_key(player), _BAN.pack(ban), ttl=seconds)
        await self._store.set_score(_INDEX, player, now)
        return ban

    async def lift(self, player: str) -> None:
        await self._lift_address(player)
        await self._store.delete(_key(player))
        await self._store.remove_member(_INDEX, player)

    async def of_many(self, players: Collection[str]) -> dict[str, Ban]:
        found = await self._store.get_many(list(map(_key, players))) if players else []
        bans = map(_BAN.read_unless_damaged, found)
        return {player: ban for player, ban in zip(players, bans, strict=True) if ban}

    async def latest(self) -> dict[str, Ban]:
        players = [player for player, _ in await self._store.page(_INDEX, 0, _LISTED)]
        bans = await self.of_many(players)
        await together(*(self._store.remove_member(_INDEX, p) for p in players if p not in bans))
        return bans

    async def require_none(self, player: str | None, address: str | None, made: int | None) -> None:
        """`player` is None for a guest yet to be made. `made` is None if it is not known when."""
        keys = [_key(player or ""), _address_key(address or "")]
        own, shared = await self._store.get_many(keys)
        if player and _BAN.read_unless_damaged(own):
            raise Refusal(Code.BANNED, "This hub's operator has banned you")
        held = _ADDRESS_BANS.read_unless_damaged(shared) or _AddressBans()
        now = self._now()
        if made is not None and any(b.made_since <= made and now < b.until for b in held.bans):
            message = "For now, this hub's operator lets no new guest in from your network"
            raise Refusal(Code.BANNED, message)

    async def _lift_address(self, player: str) -> None:
        if (ban := (await self.of_many([player])).get(player)) and ban.address:
            await self._change_address(ban.address, player)

    async def _change_address(self, address: str, player: str, *added: _AddressBan) -> None:
        now = self._now()

        def change(old: _AddressBans) -> _AddressBans:
            others = (ban for ban in old.bans if ban.player != player and ban.until > now)
            return _AddressBans((*others, *added))

        def life(new: _AddressBans) -> float:
            return max([1, *((ban.until - now) / 1000 for ban in new.bans)])

        key = _address_key(address)
        await change_value(self._store, key, _ADDRESS_BANS, _AddressBans(), change, life)
