"""The two kinds of place that have a chat: a room and a contest."""

from typing import NamedTuple, TypeAlias

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.contest.roles import require_unbarred
from belote_hub.server.hub.contests import contest_log
from belote_hub.server.hub.contests.halls import Halls
from belote_hub.server.hub.rooms import table_log
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.session import Session
from belote_hub.server.table import chatting
from belote_hub.server.table.chatting import Earshot
from belote_hub.server.timings import Timings


class Floor(NamedTuple):
    """The terms on which somebody may write now."""

    life: float
    """Seconds for which the chat is then kept."""
    guest: bool
    """They have no seat, or no part in the contest."""
    public: bool = False
    game: str | None = None
    """The game in play."""
    aside: str | None = None


class RoomVenue:
    contest = None

    def __init__(self, rooms: Rooms, code: str) -> None:
        self._rooms, self.room, self.log = rooms, code, table_log.log_name(code)

    async def catch_up(self) -> None:
        async with self._rooms.visit(self.room):
            pass

    def earshot(self, session: Session) -> Earshot | None:
        """None for a connection that is not, or no longer, shown the room."""
        room = self._rooms.shown_to(session)
        if room is None or room.code != self.room:
            return None
        return chatting.earshot(room.table, session.player)

    def floor(self, session: Session, timings: Timings) -> Floor:
        room = self._rooms.shown_to(session)
        if room is None or room.code != self.room:
            raise table_log.not_in_a_room()
        table, player, playing = room.table, session.player, room.table.phase == "playing"
        chatting.require_open(table)
        return Floor(
            life=table.policy.life(timings, playing=playing),
            guest=table.seat_of(player) is None,
            public=table.policy.among_strangers,
            game=table.game.id if playing else None,
            aside=chatting.aside_during(table, player),
        )


class ContestVenue:
    room = None

    def __init__(self, halls: Halls, code: str) -> None:
        self._halls, self.contest, self.log = halls, code, contest_log.log_name(code)

    async def catch_up(self) -> None:
        """Every follower sees every line, so no change to the contest bears on that."""

    def earshot(self, session: Session) -> Earshot | None:
        hall = self._halls.of(session)
        return Earshot() if hall is not None and hall.code == self.contest else None

    def floor(self, session: Session, timings: Timings) -> Floor:
        hall = self._halls.of(session)
        if hall is None or hall.code != self.contest:
            raise contest_log.unknown_contest()
        require_unbarred(hall.contest, session.player)
        guest = session.player not in hall.contest.names
        if guest and hall.contest.details.closed:
            raise Refusal(Code.NOT_ALLOWED, "Entries are closed: only those who have a part write")
        return Floor(timings.contest_life, guest)


Venue: TypeAlias = RoomVenue | ContestVenue
