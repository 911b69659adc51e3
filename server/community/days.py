"""What the store keeps of each Daily: its secret, each player's attempt, and the field's scores."""

import secrets
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from belote_hub.bots import levels
from belote_hub.rules import shuffle
from belote_hub.server.community import calendar
from belote_hub.server.community.finished import Finished
from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.formats import Stored
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Store, Unavailable
from belote_hub.server.table import ranking, starting
from belote_hub.server.table.changes import Started
from belote_hub.server.table.presence import NOBODY
from belote_hub.server.table.setup import new_table
from belote_hub.server.table.state import Settings, TableState
from belote_hub.server.table.stored_rules import ClassicOptions
from belote_hub.server.timings import DAY

TARGET = 1000
LIFE = calendar.KEPT + 2 * DAY
_SEATS = ("player", "bot", "bot", "bot")

# "The field" means all of a day's ranked attempts. For each deal, one score holds their count and
# the sum of their margins, as count * _ONE_MORE + sum, so that one atomic step adds to both.
_ONE_MORE = 2**33
_FIELD_DEALS = 30
_FIELD_MEMORY = 4 * DAY


class Day(Stored, frozen=True):
    """One day's Daily: all that decides its cards and its bots' replies."""

    number: int
    secret: str
    bot_key: str
    bots: int
    """The version of the bots that it began with."""
    options: ClassicOptions

    @property
    def commitment(self) -> str:
        label = starting.daily_label(calendar.spelled(self.number))
        return shuffle.commitment(label, self.options.for_rules(), _SEATS, self.secret)

    def attempt_table(self, player: str, name: str, game: str, now: int) -> TableState:
        """The table for a player's one ranked attempt, ready for its first deal."""
        table, started = self._start(player, name, game, now)
        return started.apply(table, now)

    def program_table(self, player: str, name: str, game: str, now: int) -> TableState:
        """The table for a program's one attempt, ready for its first deal."""
        table, started = self._start(player, name, game, now)
        return ranking.as_programs_daily(started).apply(table, now)

    def replay_table(self, player: str, name: str, game: str, now: int) -> TableState:
        """The table for a day that has closed, ready for its first deal."""
        table, started = self._start(player, name, game, now)
        return ranking.as_replayed_daily(started).apply(table, now)

    def _start(self, player: str, name: str, game: str, now: int) -> tuple[TableState, Started]:
        options, settings = self.options.for_rules(), Settings(spectators=False)
        table = new_table("daily", player, name, options, settings)
        table = replace(table, day=calendar.spelled(self.number))
        randomness = starting.Randomness(game, self.secret, self.bot_key)
        return table, starting.start(table, settings, randomness, NOBODY, now)


class Attempt(Stored, frozen=True):
    room: str
    game: str


_DAY = ValueFormat("Daily", Day)
_ATTEMPT = ValueFormat("attempt", Attempt)
_OTHER_BOTS = ValueFormat("note of other bots", int)


def _day_key(day: int) -> str:
    return f"daily:{calendar.spelled(day)}"


def _other_bots_key(day: int) -> str:
    return f"other-bots:{calendar.spelled(day)}"


def _attempt_key(day: int, player: str) -> str:
    return f"attempt:{calendar.spelled(day)}:{player}"


def _field_name(day: int) -> str:
    return f"field:{calendar.spelled(day)}"


class Days:
    def __init__(self, store: Store, now: Callable[[], int], target: int = TARGET) -> None:
        self._store, self._now, self.target = store, now, target

    async def find(self, day: int) -> Day | None:
        return _DAY.read(await self._store.get(_day_key(day)))

    async def open(self, day: int) -> Day:
        """The day, which is made if no hub has yet. Its secret is independent of other days'."""
        if found := await self.find(day):
            return found
        keys = secrets.token_hex(32), secrets.token_hex(16)
        drawn = Day(day, *keys, levels.VERSION, ClassicOptions(target=self.target))
        return _DAY.unpack(await self._first_stored(_day_key(day), _DAY.pack(drawn)))

    def ranked_until(self, table: TableState) -> int | None:
        """When its day closes, if the table has a ranked attempt in play."""
        if table.day is None or not ranking.in_ranked_game(table):
            return None
        return calendar.closes(calendar.numbered(table.day))

    async def note_bots(self, table: TableState) -> None:
        """Call it before this hub's bots play at a Daily's table, for `bots_changed`."""
        assert table.day is not None
        if day := await self.find(calendar.numbered(table.day)):
            await self.note_other_bots(day)

    async def note_other_bots(self, day: Day) -> None:
        """Tell every hub, if this one's bots are about to play an open day that had others."""
        if self._open_with_other_bots(day):
            note = _OTHER_BOTS.pack(levels.VERSION)
            await self._store.put(_other_bots_key(day.number), note, ttl=LIFE)

    async def bots_changed(self, day: Day) -> bool:
        """Whether other bots than its first played the day while it was open, or would here."""
        if self._open_with_other_bots(day):
            return True
        return await self._store.get(_other_bots_key(day.number)) is not None

    def _open_with_other_bots(self, day: Day) -> bool:
        return day.bots != levels.VERSION and self._now() < calendar.closes(day.number)

    async def attempt(self, day: int, player: str) -> Attempt | None:
        return _ATTEMPT.read(await self._store.get(_attempt_key(day, player)))

    async def claim(self, day: int, player: str, attempt: Attempt) -> Attempt:
        """Store the player's one attempt and return it, or the one that they already have."""
        key = _attempt_key(day, player)
        return _ATTEMPT.unpack(await self._first_stored(key, _ATTEMPT.pack(attempt)))

    async def games(self, day: int, players: Sequence[str]) -> dict[str, str]:
        keys = [_attempt_key(day, player) for player in players]
        found = map(_ATTEMPT.read_unless_damaged, await self._store.get_many(keys) if keys else [])
        return {p: attempt.game for p, attempt in zip(players, found, strict=True) if attempt}

    async def erase(self, player: str) -> None:
        today = calendar.day_at(self._now())
        days = range(today - round(LIFE / DAY) - 1, today + 2)
        await together(*(self._store.delete(_attempt_key(day, player)) for day in days))

    async def add_to_field(self, day: int, game: Finished) -> None:
        if self._now() - game.ended > 1000 * (_FIELD_MEMORY - DAY):
            # The store may have forgotten an earlier try. Better to miss a game than add it twice.
            return
        scores = (played.score.scored for played in game.result.match.played[:_FIELD_DEALS])
        additions = (
            self._store.add_score_once(
                _field_name(day),
                str(deal),
                _ONE_MORE + ours - theirs,
                once=f"{game.id}:{deal}",
                remember=_FIELD_MEMORY,
                ttl=LIFE,
            )
            for deal, (ours, theirs) in enumerate(scores, 1)
        )
        await together(*additions)

    async def field(self, day: int) -> dict[int, float]:
        """Each deal's average margin, over the ranked attempts that reached it."""
        averages = {}
        for deal, score in await self._store.page(_field_name(day), 0, _FIELD_DEALS):
            count = round(score / _ONE_MORE)
            averages[int(deal)] = round((score - count * _ONE_MORE) / count, 1)
        return averages

    async def _first_stored(self, key: str, value: bytes) -> bytes:
        """Store the value unless the key has one, and return whichever it then has."""
        if await self._store.swap(key, None, value, ttl=LIFE):
            return value
        if (found := await self._store.get(key)) is None:
            raise Unavailable("the store lost a key that it had")
        return found
