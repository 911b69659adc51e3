"""Reviews on a hub. They are made in the order asked, a decision at a time, and stored."""

import asyncio
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import msgspec

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.frames import ProgressFrame, ReviewFrame
from belote_hub.rules import replay
from belote_hub.rules.seats import Seat
from belote_hub.server.community import analysis, calendar
from belote_hub.server.community.analysis import Decision, Review
from belote_hub.server.community.finished import Finished
from belote_hub.server.community.line import Line
from belote_hub.server.community.once import Progress, compute_once
from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.store.interface import Store
from belote_hub.server.thinking.thinkers import Thinkers

MAX_WAITING = 64
_REVIEW = ValueFormat("review", Review)


class Subject(NamedTuple):
    """Whose moves in a game are judged."""

    seat: Seat
    latecomer: str | None
    """None for whoever began in the seat."""

    @classmethod
    def for_reader(cls, game: Finished, reader: str, seat: Seat | None) -> "Subject":
        """By default the reader's own seat. In it, their own moves."""
        began = game.seat_of(reader)
        joined = [each.seat for each in game.result.match.latecomers if each.player == reader]
        if seat is None:
            seat = next(iter(joined), 0) if began is None else began
        return cls(seat, reader if seat in joined and seat != began else None)


def _key(game: Finished, subject: Subject) -> str:
    return f"review:{game.id}:{subject.seat}" + (
        f":{subject.latecomer}" if subject.latecomer else ""
    )


def _decisions(game: Finished, subject: Subject) -> list[Decision]:
    record, first = game.result.record(with_secret=False), game.people.get(subject.seat)
    latecomers = [each for each in game.result.match.latecomers if each.seat == subject.seat]

    def is_theirs(decision: Decision) -> bool:
        move = decision.deal, decision.index_in_deal
        held_by = [first, *(each.player for each in latecomers if (each.deal, each.index) <= move)]
        return held_by[-1] == (subject.latecomer or first)

    every = analysis.decisions(record, replay(record), subject.seat)
    return list(islice(filter(is_theirs, every), analysis.MAX_DECISIONS))


def review_frame(game: Finished, review: Review) -> ReviewFrame:
    return msgspec.convert({"game": game.id, **msgspec.to_builtins(review)}, ReviewFrame)


class Reviews:
    def __init__(self, store: Store, thinkers: Thinkers) -> None:
        self._store, self._thinkers = store, thinkers
        # As many at once as may think at once. More would only make the first one late.
        self._line = Line(max(1, thinkers.size - 1))

    async def find(self, game: Finished, subject: Subject) -> Review | None:
        return _REVIEW.read(await self._store.get(_key(game, subject)))

    async def make(
        self, game: Finished, subject: Subject, progress: Callable[[ProgressFrame], None]
    ) -> Review:
        if len(self._line) >= MAX_WAITING:
            raise Refusal(Code.BOTS_BUSY, "Too many reviews are waiting: try again in a minute")
        with self._line.place() as place:
            decisions = await asyncio.to_thread(_decisions, game, subject)
            async for ahead in self._line.until_served(place):
                progress(ProgressFrame(0, len(decisions), ahead))
            return await self._make(game, subject, decisions, progress)

    async def _make(
        self,
        game: Finished,
        subject: Subject,
        decisions: list[Decision],
        progress: Callable[[ProgressFrame], None],
    ) -> Review:
        async def work(note: Progress) -> bytes:
            judged: list[analysis.Mark] = []
            for decision in decisions:
                note(len(judged))
                judged.append(await self._thinkers.background(analysis.judge, decision))
            return _REVIEW.pack(analysis.conclude(subject.seat, judged))

        def tell(done: int) -> None:
            progress(ProgressFrame(done, len(decisions)))

        key = _key(game, subject)
        data = await compute_once(self._store, key, work, ttl=calendar.KEPT, progress=tell)
        return _REVIEW.unpack(data)
