"""A line that is served in order, a few at a time, and in which each can tell how far they are."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager


class Line:
    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._places: list[asyncio.Event] = []
        """Each is set when the line moves."""

    def __len__(self) -> int:
        return len(self._places)

    @contextmanager
    def place(self) -> Iterator[asyncio.Event]:
        self._places.append(place := asyncio.Event())
        try:
            yield place
        finally:
            self._places.remove(place)
            for other in self._places:
                other.set()

    async def until_served(self, place: asyncio.Event) -> AsyncIterator[int]:
        """Yields how many are ahead, whenever that may have changed, until this one's turn."""
        while (ahead := self._places.index(place)) >= self._at_once:
            place.clear()
            yield ahead
            await place.wait()
