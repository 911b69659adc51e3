"""A game from its opening to its result, which is written once and then counted."""

from collections.abc import Sequence

from msgspec.structs import replace

from belote_hub.protocol.codes import parse_id
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import Seat
from belote_hub.server.community import calendar, ratings
from belote_hub.server.community.counting import Scorekeeper
from belote_hub.server.community.finished import Finished, without_names
from belote_hub.server.community.guests import GUEST, Guest, guest_key
from belote_hub.server.community.pending import Pending
from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.formats import Older
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Store, Unavailable
from belote_hub.server.table import ranking
from belote_hub.server.table.result import Result

_OPENING = ValueFormat("opening", Result, [Older(Result)])
_FINISHED = ValueFormat("game", Finished, [Older(Finished)], compressed=True)


def _opening_key(game: str) -> str:
    return f"opening:{game}"


def _result_key(game: str) -> str:
    return f"result:{game}"


def _packed(game: Finished) -> bytes:
    """An ordinary game stays readable to a hub of the first release that shares the store."""
    match = replace(game.result.match, unranked=None)
    marked = any(played.auto or played.claimed is not None for played in match.played)
    ordinary = match.rules == 1 and not (
        match.spared or match.unrated or match.latecomers or match.stopped or marked
    )
    stored = replace(game, result=replace(game.result, match=match))
    return _FINISHED.pack(stored, as_version_1=ordinary)


class Results:
    def __init__(
        self, store: Store, pending: Pending, scorekeeper: Scorekeeper, first_look: float
    ) -> None:
        self._store, self._pending, self._scorekeeper = store, pending, scorekeeper
        self._first_look = first_look

    async def open(self, opening: Result) -> None:
        """Store a game's opening, before its first deal. It is safe to repeat."""
        game, data = opening.match.id, _OPENING.pack(without_names(opening))
        await together(
            self._store.put(_opening_key(game), data, ttl=calendar.KEPT),
            self._pending.plan(game, self._first_look),
        )

    async def close(self, result: Result) -> None:
        """Store and count a result, before its secret is revealed. Any hub may repeat it."""
        key, players = _result_key(result.match.id), list(result.match.people.values())
        data, *stored = await self._store.get_many([key, *map(guest_key, players)])
        game, new = _FINISHED.read(data), False
        if game is None:
            guests = list(map(GUEST.read_unless_damaged, stored))
            game = _rated(Finished(without_names(_checked_for_programs(result, guests))), guests)
            new = await self._store.swap(key, None, _packed(game), ttl=calendar.KEPT)
            if not new and (game := await self.find(result.match.id)) is None:
                raise Unavailable("the store lost a key that it had")
        assert game is not None
        await self._scorekeeper.count(game, dict(zip(players, stored, strict=True)), new=new)
        await self.forget(game.id)

    async def forget(self, game: str) -> None:
        """Nothing more is to be done for this game."""
        await self._store.delete(_opening_key(game))
        await self._pending.remove(game)

    async def progress(self, game: str) -> tuple[Result | None, Finished | None]:
        """A pending game's opening and result."""
        opening, result = await self._store.get_many([_opening_key(game), _result_key(game)])
        return _OPENING.read_unless_damaged(opening), _FINISHED.read(result)

    async def keep_open(self, game: str, gone: tuple[Seat, ...], spared: tuple[Seat, ...]) -> None:
        """Renew an opening that is still there, and note who would lose if the room were lost."""
        data = await self._store.get(key := _opening_key(game))
        if (opening := _OPENING.read_unless_damaged(data)) is not None:
            noted = replace(opening, match=replace(opening.match, gone=gone, spared=spared))
            await self._store.swap(key, data, _OPENING.pack(noted), ttl=calendar.KEPT)

    async def find(self, game: str) -> Finished | None:
        return _FINISHED.read(await self._store.get(_result_key(game)))

    async def require(self, typed: str) -> Finished:
        """The game whose id or link somebody gave."""
        game = parse_id(typed, "review")
        if game is None or (found := await self.find(game)) is None:
            kept = f"games are kept for {calendar.KEPT_DAYS} days"
            raise Refusal(Code.UNKNOWN_GAME, f"There is no such finished game: {kept}")
        return found

    async def find_many(self, games: Sequence[str]) -> list[Finished]:
        """Those of the games that are still kept and not damaged, in order."""
        found = await self._store.get_many(list(map(_result_key, games))) if games else []
        return [game for game in map(_FINISHED.read_unless_damaged, found) if game]


def _checked_for_programs(result: Result, guests: Sequence[Guest | None]) -> Result:
    marked = [guest.program.since for guest in guests if guest and guest.program]
    if not ranking.missed_a_program(result.match, marked):
        return result
    return replace(result, match=ranking.with_program_found(result.match))


def _rated(game: Finished, guests: Sequence[Guest | None]) -> Finished:
    if not game.rated:
        return game
    # Somebody who has deleted their profile counts as a newcomer for the others.
    before = [guest.career.rating_for(game) if guest else ratings.Rating() for guest in guests]
    return Finished(game.result, ratings.rate(before, game.result.match))
