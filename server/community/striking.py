"""Taking a counted game off the boards, exactly once for each of its players."""

from functools import partial

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import Seat
from belote_hub.server.community.boards import Board, Boards, standings
from belote_hub.server.community.finished import Finished
from belote_hub.server.community.guests import Guest, Guests
from belote_hub.server.community.history import History
from belote_hub.server.store.futures import together


def _struck(game: Finished, seat: Seat, guest: Guest) -> Guest:
    return replace(guest, career=guest.career.without_ranking(game, seat))


async def strike(game: Finished, guests: Guests, history: History, boards: Boards) -> None:
    """It is safe to repeat. The game stays among its players' own."""
    if not game.ranked:
        raise Refusal(Code.NOT_ALLOWED, "That game was not ranked, so it is on no board")
    for seat, player in game.people.items():
        if (before := await guests.find(player)) is None:
            continue
        if not await history.has(player, game.id):
            raise Refusal(Code.TOO_LATE, "That game is still being counted: try again in a moment")
        if (guest := await guests.change(player, partial(_struck, game, seat))) is None:
            continue
        places = standings(guest)
        touched = {*standings(before), *boards.counting(game.ended)}
        if game.ranked_day is not None:
            touched.add(Board("daily", game.ranked_day))
        await together(
            *(boards.put(board, player, key) for board, key in places.items()),
            *(boards.remove(board, player) for board in touched - places.keys()),
        )
