"""Deleting a profile, so that any hub can finish what another began."""

from belote_hub.server.community.boards import Boards
from belote_hub.server.community.days import Days
from belote_hub.server.community.guests import Guests
from belote_hub.server.community.history import History
from belote_hub.server.community.notices import Notices
from belote_hub.server.community.pending import Pending
from belote_hub.server.community.stored import together
from belote_hub.server.community.tokens import Tokens

PREFIX = "erase:"
"""In the pending set a deletion is this and the player's id. A game is its id alone."""
_TAKEOVER = 60
"""Seconds after which any hub may finish a deletion."""


class Eraser:
    def __init__(
        self,
        guests: Guests,
        tokens: Tokens,
        boards: Boards,
        history: History,
        days: Days,
        pending: Pending,
        notices: Notices,
    ) -> None:
        self._guests, self._tokens, self._boards, self._history = guests, tokens, boards, history
        self._days, self._pending, self._notices = days, pending, notices

    async def delete(self, player: str, token: str) -> None:
        await self._pending.plan(PREFIX + player, _TAKEOVER)
        await self._guests.delete(player)
        await self.finish(player, token)

    async def finish(self, player: str, token: str = "") -> None:
        """Remove what is left of a guest. If they still exist, the deletion never happened."""
        done = True
        if not await self._guests.names([player]):
            done, *_ = await together(
                self._history.erase(player),
                self._tokens.erase(player, token),
                self._boards.erase(player),
                self._days.erase(player),
                self._notices.post(player),
            )
        item = PREFIX + player
        await (self._pending.remove(item) if done else self._pending.plan(item, 0))
