"""A table's players, its timetable of moves, and how late each move was seen.

A table's moves fall due at fixed times, whatever became of the move before. So a hub that stalls
is charged for every move that it held up, and not only for the one that it had been sent.
"""

import asyncio
import math
import secrets
from collections.abc import Sequence
from random import Random
from time import perf_counter
from typing import NamedTuple

from belote_hub.cli.loadtest.client import LoadClient
from belote_hub.cli.loadtest.codec import LoadEvent, LoadFrame
from belote_hub.cli.loadtest.context import LoadContext
from belote_hub.rules.notation import PASS

_TIMER_STEP = 0.001
_MOST_CARDS = 8
"""More legal moves than this can only be Coinche's bids."""
_LOWEST_BID, _LOW_BIDS, _PASSES = "bid:80:S", 6, 0.8


def random_move(legal: Sequence[str], source: Random) -> str:
    """A random legal move.

    It is never a pass where there are several other bids, since a thrown-in deal makes the hub
    pause. In Coinche the first seat bids low and the others mostly pass, or every deal would be
    a failed capot.
    """
    if len(legal) > _MOST_CARDS:
        if _LOWEST_BID in legal:
            return legal[1 + int(source.random() * _LOW_BIDS)]
        return PASS if source.random() < _PASSES else legal[1]
    choices = [bid for bid in legal if bid != PASS] if len(legal) > 2 and PASS in legal else legal
    return choices[int(source.random() * len(choices))]


class Player(LoadClient):
    def __init__(self, table: "LoadTable", seat: int) -> None:
        super().__init__(table.context)
        self._table, self._seat = table, seat
        self._turn = 0

    def first_request(self) -> dict[str, object]:
        if not self._table.room:
            return self._table.creation
        return {"type": "join", "room": self._table.room, "seat": self._seat}

    def on_entered(self, room: str) -> None:
        self._table.on_entered(room)

    def on_room_frame(self, frame: LoadFrame) -> None:
        if frame.type == "snapshot":
            self._catch_up(frame)
        for event in frame.events:
            kind = event.event
            if kind == "turn":
                self._on_turn(event)
            elif kind == "card" or kind == "bid":
                self._table.seen(self._seat, self._turn)
            elif kind == "score" and self._seat in event.awaiting:
                self.send({"type": "ready", "deal": event.number})
            elif kind == "game_over":
                self.context.counts.games += self._seat == 0
                self.send({"type": "rematch", "game": event.game})

    def _on_turn(self, turn: LoadEvent) -> None:
        self._turn = turn.number
        if turn.legal:
            self._table.on_turn(OpenTurn(self, turn.number, turn.legal))

    def _catch_up(self, snapshot: LoadFrame) -> None:
        self._table.seen_before(self._seat, snapshot.turn.number if snapshot.turn else math.inf)
        if snapshot.turn is not None:
            self._on_turn(snapshot.turn)
        elif snapshot.phase == "over":
            self.send({"type": "rematch", "game": snapshot.game})
        elif snapshot.deal is not None and self._seat in snapshot.awaiting:
            self.send({"type": "ready", "deal": snapshot.deal.number})


class OpenTurn(NamedTuple):
    player: Player
    number: int
    legal: tuple[str, ...]


class LoadTable:
    """One table of a load, played by four clients.

    With `bots` it has one client, whose move is due `think` after its turn comes.
    """

    def __init__(
        self, context: LoadContext, target: int, head_start: int, bots: str | None
    ) -> None:
        self.context, self.room = context, ""
        self.creation: dict[str, object] = {
            "type": "solo" if bots else "create",
            "options": context.options.to_dict() | {"target": target},
            "settings": {"bots": bots} if bots else {},
            "key": secrets.token_hex(8),
        }
        self.players = [Player(self, seat) for seat in range(1 if bots else 4)]
        self.started = False
        self.head_start = head_start
        """Moves yet to be made at once, before the table keeps to any pace."""
        self.last_seen = 0.0
        """When a move last reached every seat."""
        self._solo = bots is not None
        self._due = 0.0
        self._turn: OpenTurn | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._sent: dict[int, tuple[float, set[int]]] = {}
        """By turn number: when the move was due, and the seats that have seen it."""

    def on_entered(self, room: str) -> None:
        if not self.room:
            self.room = room
            for player in self.players[1:]:
                player.connect()
        if not self.started and not self._solo and all(p.present for p in self.players):
            self.players[0].send({"type": "start"})

    def restart_timetable(self) -> None:
        """Begin a new timetable. Tables start at random moments, as people do."""
        self._due = perf_counter() + (self.context.think or 0) * self.context.random.random()
        self._schedule()

    def on_turn(self, turn: OpenTurn) -> None:
        self.started = True
        if turn.number in self._sent:
            self._send(turn)  # It was lost with a connection. It keeps the time it was due.
            return
        if self.head_start:
            self.head_start -= 1
            self._sent[turn.number] = perf_counter(), set()
            self._send(turn)
            return
        self._turn = turn
        if self._solo:
            self._due = perf_counter() + (self.context.think or 0)
        self._schedule()

    def _schedule(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if self._turn is None or self.context.think is None:
            return
        wait = self._due - perf_counter()
        if wait < _TIMER_STEP:
            self._play()
        else:
            self._timer = self.context.loop.call_later(wait, self._play)

    def _play(self) -> None:
        turn, think, now = self._turn, self.context.think, perf_counter()
        assert turn is not None and think is not None
        self._turn = self._timer = None
        # Flat out there is no timetable: a move is due as soon as it can be made.
        self._sent[turn.number] = min(self._due, now) if think else now, set()
        self._due += think
        self._send(turn)

    def _send(self, turn: OpenTurn) -> None:
        player, number, legal = turn
        if not player.present:
            return  # The snapshot on its return will show this turn again.
        move = random_move(legal, self.context.random)
        player.send({"type": "move", "id": number, "turn": number, "move": move})

    def seen(self, seat: int, number: int) -> None:
        if (sent := self._sent.get(number)) is None:
            return
        due, seats = sent
        seats.add(seat)
        if len(seats) == len(self.players):
            del self._sent[number]
            counts, self.last_seen = self.context.counts, perf_counter()
            counts.moves += 1
            if due < counts.until:
                counts.latency.add(self.last_seen - due)

    def seen_before(self, seat: int, number: float) -> None:
        for earlier in [n for n in self._sent if n < number]:
            self.seen(seat, earlier)

    def overdue(self, until: float) -> list[float]:
        """When each move was due, of those due before `until` that some seat has yet to see."""
        dues = [due for due, _ in self._sent.values() if due < until]
        think = self.context.think
        if self._solo or think is None:
            return dues
        if think:
            unsent = range(math.ceil((until - self._due) / think))
            return dues + [self._due + place * think for place in unsent]
        waiting_to_deal = not self._sent and 0 < self.last_seen < until
        return [self.last_seen] if waiting_to_deal else dues
