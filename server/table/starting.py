"""Beginning a game: bots for the empty seats, the commitment, the rematch and each yes."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules import shuffle
from belote_hub.rules.fairness import ANYONE, BOT
from belote_hub.rules.seats import SEAT_NAMES, SEATS, Seat
from belote_hub.server.table import programs, ranking
from belote_hub.server.table.changes import Agreed, Started, Voted
from belote_hub.server.table.host import next_host
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import require_seat
from belote_hub.server.table.state import Fairness, Match, Settings, Sitter, TableState
from belote_hub.server.table.stored_rules import StoredOptions


class Randomness(NamedTuple):
    """The randomness that a game needs. The bots' key is independent of the secret."""

    game: str
    secret: str
    bot_key: str


def players_for(
    table: TableState, settings: Settings, presence: Presence, dropped: Collection[Seat] = ()
) -> tuple[Sitter, ...]:
    """Who would play a game that began now. Strangers do not wait for somebody who is offline."""

    def player(seat: Seat) -> Sitter:
        sitter = table.seats[seat]
        if sitter is not None and sitter.player and table.policy.in_contest:
            # A drawn seat stays its player's, even if they have left it.
            return replace(sitter, stand_in=seat not in presence.present(table))
        bot = Sitter(f"Bot {SEAT_NAMES[seat]}", level=settings.bots[seat])
        if sitter is None or sitter.player is None or sitter.left or seat in dropped:
            return bot
        if programs.is_misplaced(table, sitter.player):
            return bot
        absent = table.policy.unseats_absent and sitter.player not in presence.online
        return Sitter(sitter.name, sitter.player, stand_in=absent)

    return tuple(map(player, SEATS))


def _require_another_game(table: TableState) -> None:
    if table.match is not None and not table.policy.may_play_again:
        raise Refusal(Code.NOT_ALLOWED, "This table plays only one game")


def _fairness(
    table: TableState, players: tuple[Sitter, ...], randomness: Randomness, presence: Presence
) -> Fairness:
    if table.policy.secret == "day":
        # Everybody who plays that day has the same commitment and the same cards.
        label, expected = daily_label(str(table.day)), []
        seats = tuple(ANYONE if sitter.player else BOT for sitter in players)
    else:
        label = randomness.game
        expected = [seat for seat in SEATS if players[seat].player in presence.offering]
        seats = tuple(sitter.player or BOT for sitter in players)
    return Fairness(
        stage="promising" if expected else "dealt",
        label=label,
        commitment=shuffle.commitment(label, table.options, seats, randomness.secret),
        seats=seats,
        secret=randomness.secret,
        expected=tuple(expected),
    )


def daily_label(day: str) -> str:
    return f"daily-{day}"


def start(
    table: TableState,
    settings: Settings,
    randomness: Randomness,
    presence: Presence,
    now: int,
    *,
    starter: str | None = None,
    long_absent: Collection[str] = (),
) -> Started:
    """Bots take the empty seats, and those of strangers who are `long_absent`.

    The `starter` is the host who asked for this game, if it does not begin by itself.
    """
    _require_another_game(table)
    gone = long_absent if table.policy.unseats_absent else ()
    dropped = [seat for seat, player in table.people.items() if player in gone]
    players = players_for(table, settings, presence, dropped)
    people = [sitter.player for sitter in players if sitter.player]
    if not people:
        raise Refusal(Code.NO_PLAYERS, "A game needs at least one person in a seat")
    solo = len(people) == 1 and table.policy.may_play_solo
    unranked = ranking.why_unranked(table, settings, players, presence, starter)
    match = Match(
        id=randomness.game,
        started=now,
        options=StoredOptions.of(table.options),
        players=players,
        fairness=_fairness(table, players, randomness, presence),
        bot_key=randomness.bot_key,
        solo=solo,
        coach=table.policy.may_take_hints and (solo or settings.coach),
        ranked=unranked is None,
        unranked=unranked,
        unrated=None if unranked else ranking.why_unrated(table, players, presence),
        spared=ranking.spared_at_start(players),
        signals=settings.signals,
    )
    host_dropped = any(table.player_at(seat) == table.host for seat in dropped)
    return Started(
        match, settings, next_host(table, players, presence) if host_dropped else table.host
    )


def agree(table: TableState, player: str, terms: int) -> Agreed | None:
    require_seat(table, player)
    if terms != table.terms:
        raise Refusal(Code.TOO_LATE, "The table's terms have changed since")
    return Agreed(player) if player in table.unasked else None


def vote_rematch(
    table: TableState, player: str, game: str, terms: int | None
) -> Voted | Agreed | None:
    """A vote is also a yes to the table's terms, unless it names others."""
    seat = require_seat(table, player)
    _require_another_game(table)
    if table.match is None or (table.phase, table.match.id) == ("playing", game):
        raise Refusal(Code.NOT_ALLOWED, "That game is not over")
    if table.match.id != game:
        return None
    programs.require_seen(table, player, terms)
    # A vote for a game with a program is no yes to a ranked one, should the program leave.
    agrees = terms in (None, table.terms) and not programs.in_next_game(table, table.seats)
    if seat in table.rematch:
        return agree(table, player, table.terms) if agrees else None
    return Voted(tuple(sorted((*table.rematch, seat))), agrees)
