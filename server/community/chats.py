"""The lines of each room's and contest's chat. They are kept apart from its log.

A chat is one key. A line holds its writer's id and no name, so a name can be changed or hidden,
and a deleted player's lines are unseen even before they are removed.
"""

from collections.abc import Callable
from functools import partial

from belote_hub.server.community.stored import ValueFormat, change_value
from belote_hub.server.formats import Stored
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import DAY

KEPT_LINES = 100
LONGEST_LIFE = 7 * DAY
_LINE_LIFE = 90 * DAY
"""In a chat that goes on and on. It bounds how long a writer's index must last."""
_BATCH = 50


class ChatLine(Stored, frozen=True, array_like=True, omit_defaults=True):
    id: str
    player: str
    at: int
    text: str
    public: bool = False
    """It was written in a room that was or had been public."""
    aside: str | None = None
    """The game during which a spectator wrote it."""


class Chat(Stored, frozen=True):
    lines: tuple[ChatLine, ...] = ()
    expires: int = 0


_CHAT = ValueFormat("chat", Chat)


def chat_key(log: str) -> str:
    return f"chat:{log}"


def _index(player: str) -> str:
    return f"chats:{player}"


def _with_line(line: ChatLine, game: str | None, life: float, chat: Chat) -> Chat:
    """The spectators of the `game` in play have their own hundred, so they push out no others."""
    if any(old.id == line.id for old in chat.lines):
        return chat
    lines = (*(old for old in chat.lines if line.at - old.at < 1000 * _LINE_LIFE), line)
    aside = [each for each in lines if game and each.aside == game]
    rest = [each for each in lines if not game or each.aside != game]
    dropped = {*aside[:-KEPT_LINES], *rest[:-KEPT_LINES]}
    return Chat(tuple(each for each in lines if each not in dropped), line.at + round(1000 * life))


def _without_writer(player: str, chat: Chat) -> Chat:
    return Chat(tuple(line for line in chat.lines if line.player != player), chat.expires)


class Chats:
    """Each method takes the name of the room's or contest's log."""

    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def lines(self, log: str) -> tuple[ChatLine, ...]:
        chat = _CHAT.read_unless_damaged(await self._store.get(chat_key(log)))
        return chat.lines if chat else ()

    async def add(self, log: str, line: ChatLine, game: str | None, life: float) -> None:
        """`game` is the one in play. The chat is kept for `life` seconds from now."""
        index, life = _index(line.player), min(life, LONGEST_LIFE)
        # The index comes first, so that a deletion finds every line.
        due, kept = line.at + 1000 * life, _LINE_LIFE + LONGEST_LIFE + DAY
        await self._store.set_score(index, log, -due, ttl=kept)
        await self._change(log, partial(_with_line, line, game, life))
        for oldest, score in await self._store.page(index, 0, 2):
            if -score < self._now() and not await self._has_written(oldest, line.player):
                await self._store.remove_member(index, oldest)

    async def _change(self, log: str, change: Callable[[Chat], Chat]) -> None:
        def life(chat: Chat) -> float:
            return max(1, (chat.expires - self._now()) / 1000)

        await change_value(self._store, chat_key(log), _CHAT, Chat(), change, life)

    async def _has_written(self, log: str, player: str) -> bool:
        return any(line.player == player for line in await self.lines(log))

    async def erase(self, player: str) -> bool:
        """Remove a player's lines from one batch of chats. Returns whether none is left."""

        async def erase_from(log: str) -> None:
            await self._change(log, partial(_without_writer, player))
            await self._store.remove_member(_index(player), log)

        logs = await self._store.page(_index(player), 0, _BATCH)
        await together(*(erase_from(log) for log, _ in logs))
        return len(logs) < _BATCH
