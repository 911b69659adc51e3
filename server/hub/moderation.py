"""Finding players for an operator, and all that a command needs to act on the store alone."""

from belote_hub.protocol.codes import parse_player
from belote_hub.server.community.boards import Board
from belote_hub.server.community.community import Community
from belote_hub.server.hub.lobby import Lobby
from belote_hub.server.live.clocks import wall_clock
from belote_hub.server.operating.operator import Operator
from belote_hub.server.operating.words import plainest
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import Timings

SEARCHED_ROWS = 1000
_SEARCHED_DAYS = 7
_MOST_FOUND = 20


async def find_names(
    community: Community, lobby: Lobby, operator: Operator, text: str
) -> dict[str, str]:
    """Names that hold `text`, by player id: online, at public tables, and on the boards."""
    boards = community.boards
    today = boards.current("daily").day or 0
    searched = [boards.current(kind) for kind in ("week", "wins", "rating", "rating_coinche")]
    searched += [Board("daily", today - back) for back in range(_SEARCHED_DAYS)]
    names = {each.player: each.name for each in (await operator.census.census()).players}
    seats = (seat for table in await lobby.listings() for seat in table.seats)
    names |= {seat.player: seat.name for seat in seats if seat.player and seat.name}
    for board in searched:
        page = await boards.page(board, "", 0, SEARCHED_ROWS)
        names |= {row.player: row.name for row in page.top}
    letters = plainest(text)

    def holds(name: str) -> bool:
        return letters in plainest(name) if letters else text.strip() in name

    return {player: name for player, name in names.items() if holds(name)}


async def find_players(
    community: Community, lobby: Lobby, operator: Operator, text: str
) -> list[str]:
    """The first few whom `text` could mean, as an id or as part of a name."""
    if (player := parse_player(text)) is not None:
        return [player]
    return list(await find_names(community, lobby, operator, text))[:_MOST_FOUND]


class Moderator:
    """What a command works with."""

    def __init__(self, store: Store) -> None:
        self.store, self.timings = store, Timings()
        self.community = Community(store, self.timings, wall_clock)
        self.lobby = Lobby(store, self.timings, wall_clock)
        self.operator = Operator(store, wall_clock, self.community)
