"""Beginning a game: bots for the empty seats, the commitment, and the rematch."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules import shuffle
from belote_hub.rules.fairness import ANYONE, BOT
from belote_hub.rules.options import Options
from belote_hub.rules.seats import SEAT_NAMES, SEATS, Seat
from belote_hub.server.table.changes import Started, Voted
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import next_host, require_seat
from belote_hub.server.table.state import Fairness, Match, Settings, Sitter, TableState

RANKED_TARGETS = (1000, 1500)
MIN_RANKED_CLOCK = 10


class Draw(NamedTuple):
    """The randomness that a game needs. The bots' key is independent of the secret."""

    game: str
    secret: str
    bot_key: str


def _players(
    table: TableState, settings: Settings, dropped: Collection[Seat]
) -> tuple[Sitter, ...]:
    def player(seat: Seat) -> Sitter:
        sitter = table.seats[seat]
        if sitter is None or sitter.player is None or sitter.left or seat in dropped:
            return Sitter(f"Bot {SEAT_NAMES[seat]}", level=settings.bots[seat])
        return Sitter(sitter.name, sitter.player)

    return tuple(map(player, SEATS))


def _is_standard(options: Options, players: tuple[Sitter, ...]) -> bool:
    standard = Options(target=options.target, declarations=options.declarations)
    experts = all(sitter.level in (None, "expert") for sitter in players)
    return options.target in RANKED_TARGETS and options == standard and experts


def _is_fair_on_all(
    table: TableState, settings: Settings, people: list[str], presence: Presence
) -> bool:
    """A host must not be able to hand others a loss in a game that they never chose to play."""
    last = {sitter.player for sitter in table.match.players} if table.match else set()
    asked = {table.host, *map(table.player_at, table.rematch)}
    dragged_in = not table.private and any(p in last and p not in asked for p in people)
    rushed = 0 < settings.clock < MIN_RANKED_CLOCK
    return presence.online.issuperset(people) and not (dragged_in or rushed or settings.coach)


def start(
    table: TableState,
    settings: Settings,
    draw: Draw,
    presence: Presence,
    now: int,
    dropped: Collection[Seat] = (),
) -> Started:
    """`dropped` are the seats of strangers who have gone; bots take them."""
    daily = table.kind == "daily"
    if daily and table.match is not None:
        raise Refusal(Code.NOT_ALLOWED, "The Daily is one game")
    players = _players(table, settings, dropped)
    people = [sitter.player for sitter in players if sitter.player]
    if not people:
        raise Refusal(Code.NO_PLAYERS, "A game needs at least one person in a seat")
    solo = len(people) == 1 and table.private

    label = f"daily-{table.day}" if daily else draw.game
    seats = tuple(BOT if not s.player else ANYONE if daily else s.player for s in players)
    expected = () if daily else tuple(s for s in SEATS if players[s].player in presence.offering)
    fairness = Fairness(
        stage="promising" if expected else "dealt",
        label=label,
        commitment=shuffle.commitment(label, table.options, seats, draw.secret),
        seats=seats,
        secret=draw.secret,
        expected=expected,
    )
    match = Match(
        id=draw.game,
        started=now,
        options=table.options,
        players=players,
        fairness=fairness,
        bot_key=draw.bot_key,
        solo=solo,
        coach=not daily and (solo or settings.coach),
        # Alone, the coach unranks a game only when it is asked.
        ranked=_is_standard(table.options, players)
        and (len(people) == 1 or _is_fair_on_all(table, settings, people, presence)),
    )
    host_dropped = any(table.player_at(seat) == table.host for seat in dropped)
    return Started(
        match, settings, next_host(table, players, presence) if host_dropped else table.host
    )


def vote_rematch(table: TableState, player: str, game: str) -> Voted | None:
    seat = require_seat(table, player)
    if table.kind == "daily":
        raise Refusal(Code.NOT_ALLOWED, "The Daily is one game")
    if table.match is None or (table.phase, table.match.id) == ("playing", game):
        raise Refusal(Code.NOT_ALLOWED, "That game is not over")
    if table.match.id != game or seat in table.rematch:
        return None
    return Voted(tuple(sorted((*table.rematch, seat))))


def needs_experts(match: Match) -> bool:
    """A ranked game's bots never play weaker, so a hub must have the time for them."""
    return match.ranked and any(sitter.level for sitter in match.players)


def without_ranking(change: Started) -> Started:
    return replace(change, match=replace(change.match, ranked=False))
