"""Deleting a profile, so that any hub can finish what another began."""

from collections.abc import Awaitable, Callable, Sequence

from belote_hub.server.community.guests import Guests
from belote_hub.server.community.notices import Notices
from belote_hub.server.community.pending import Pending
from belote_hub.server.community.tokens import Tokens
from belote_hub.server.store.futures import together

PREFIX = "erase:"
"""In the pending set a deletion is this and the player's id. A game is its id alone."""
_TAKEOVER = 60
"""Seconds after which any hub may finish a deletion."""


class Eraser:
    def __init__(
        self,
        guests: Guests,
        tokens: Tokens,
        pending: Pending,
        notices: Notices,
        in_batches: Sequence[Callable[[str], Awaitable[bool]]],
        at_once: Sequence[Callable[[str], Awaitable[None]]],
    ) -> None:
        """Each function erases one thing of a player's. One `in_batches` says if it is done."""
        self._guests, self._tokens, self._pending, self._notices = guests, tokens, pending, notices
        self._in_batches, self._at_once = in_batches, at_once

    async def delete(self, player: str, token: str) -> None:
        await self._pending.plan(PREFIX + player, _TAKEOVER)
        await self._guests.delete(player)
        await self.finish(player, token)

    async def finish(self, player: str, token: str = "") -> None:
        """Remove what is left of a guest. If they still exist, the deletion never happened."""
        done = True
        if not await self._guests.names([player]):
            finished, *_ = await together(
                together(*(erase(player) for erase in self._in_batches)),
                *(erase(player) for erase in self._at_once),
                self._tokens.erase(player, token),
                self._notices.post(player),
            )
            done = all(finished)
        item = PREFIX + player
        await (self._pending.remove(item) if done else self._pending.plan(item, 0))
