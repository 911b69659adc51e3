"""What the expert scores from the player's seat in a Daily. It is worked out once a day."""

from msgspec.structs import replace

from belote_hub.rules import View
from belote_hub.rules.cards import Move
from belote_hub.rules.seats import Pair
from belote_hub.rules.sheet import most_contracts
from belote_hub.server.community import calendar
from belote_hub.server.community.days import LIFE, Day, Days
from belote_hub.server.community.once import Progress, compute_once
from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.formats import NewerFormat, Stored
from belote_hub.server.store.interface import Store
from belote_hub.server.table import dealing, playing
from belote_hub.server.table.state import TableState
from belote_hub.server.thinking import jobs
from belote_hub.server.thinking.thinkers import Thinkers, Whose, report_failure

_MAX_DEALS = 60


class ExpertScore(Stored, frozen=True):
    totals: Pair
    """The totals at the end of the expert's own game."""
    scored: tuple[Pair, ...]
    """Each deal's score, also past that end, since a player's game may be longer."""


_EXPERT_SCORE = ValueFormat("expert's score", ExpertScore)


def _key(day: int) -> str:
    return f"expert:{calendar.spelled(day)}"


class ExpertScores:
    def __init__(self, store: Store, days: Days, thinkers: Thinkers) -> None:
        self._store, self._days, self._thinkers = store, days, thinkers
        self._running: set[int] = set()

    async def find(self, day: int) -> ExpertScore | None:
        return _EXPERT_SCORE.read(await self._store.get(_key(day)))

    async def ensure(self, day: Day) -> None:
        """Work out the day's score unless some hub has. It is slow: run it in the background."""
        if day.number in self._running:
            return

        async def work(progress: Progress) -> bytes:
            return _EXPERT_SCORE.pack(await self._play(day))

        self._running.add(day.number)
        try:
            await compute_once(self._store, _key(day.number), work, ttl=LIFE)
        except NewerFormat:
            pass  # A newer hub is working it out.
        finally:
            self._running.discard(day.number)

    async def _play(self, day: Day) -> ExpertScore:
        """Play at a real table, so that the other three reply exactly as they would to a player."""
        table, totals = day.replay_table("expert", "", "", 0), None
        await self._days.note_other_bots(day)
        contracts = most_contracts(day.options.target)
        while (totals is None or contracts > 0) and len(table.game.played) < _MAX_DEALS:
            table = await self._play_deal(table)
            match = table.game
            last = match.played[-1]
            contracts -= last.score.taker is not None
            if match.ended is not None:
                totals = totals or last.score.totals
                # Further deals are played as a new game would be, not as one already decided.
                last = replace(last, score=last.score._replace(totals=(0, 0)))
                match = replace(match, played=(*match.played[:-1], last), ended=None)
                table = replace(table, match=match)
        match = table.game
        scored = tuple(played.score.scored for played in match.played)
        return ExpertScore(totals or match.standing()[0], scored)

    async def _play_deal(self, table: TableState) -> TableState:
        table = dealing.next_deal(table.game).apply(table, 0)
        while (seat := table.turn) is not None:
            view, seed = table.view(seat), playing.bot_seed(table)
            move = view.legal[0]
            if len(view.legal) > 1:
                move = await self._choose(view, seed, Whose("daily", len(table.game.played) + 1))
            table = playing.bot_move(table, move, timed_out=False, paced=False).apply(table, 0)
        return table

    async def _choose(self, view: View, seed: bytes, whose: Whose) -> Move:
        try:
            return await self._thinkers.background(jobs.choose, "expert", view, seed)
        except Exception as error:
            report_failure(error, view, whose)
            return jobs.choose("basic", view, seed)
