"""The players whom the operator has muted for everybody."""

from collections.abc import Callable

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.formats import Stored
from belote_hub.server.store.interface import Store


class Silence(Stored, frozen=True):
    until: int | None
    """None until the operator lifts it."""


_SILENCE = ValueFormat("silence", Silence)


def _key(player: str) -> str:
    return f"silence:{player}"


class Silences:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def impose(self, player: str, seconds: float | None) -> Silence:
        silence = Silence(None if seconds is None else self._now() + round(1000 * seconds))
        await self._store.put(_key(player), _SILENCE.pack(silence), ttl=seconds)
        return silence

    async def lift(self, player: str) -> None:
        await self._store.delete(_key(player))

    async def of(self, player: str) -> Silence | None:
        return _SILENCE.read_unless_damaged(await self._store.get(_key(player)))

    async def require_none(self, player: str) -> None:
        if await self.of(player) is not None:
            raise Refusal(Code.MUTED, "This hub's operator has muted you")
