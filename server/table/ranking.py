"""Which games are ranked or rated, and who wins or loses by them, as in docs/community.md.

Only this module decides a game's `ranked`. A game that has lost it never gets it back.
"""

from msgspec.structs import replace

from belote_hub.rules.options import Options
from belote_hub.rules.seats import SEATS, Seat, Team, team_of
from belote_hub.server.table.changes import Started, Unranked
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.state import MAX_TIMEOUTS, Match, Seats, Settings, Sitter, TableState

RANKED_TARGETS = (1000, 1500)
MIN_RANKED_CLOCK = 10


# At the start.


def starts_ranked(
    table: TableState, settings: Settings, players: tuple[Sitter, ...], presence: Presence
) -> bool:
    if table.policy.ranked == "always":
        return True
    if not _has_standard_rules(table.options):
        return False
    if any(sitter.level not in (None, "expert") for sitter in players):
        return False
    people = {sitter.player for sitter in players if sitter.player}
    if len(people) == 1:
        return True
    # With several people, a host must not be able to hand the others a loss.
    if settings.coach or 0 < settings.clock < MIN_RANKED_CLOCK or not people <= presence.online:
        return False
    return table.policy.ranked == "if_fair" or _all_asked_for_it(table, people)


def _has_standard_rules(options: Options) -> bool:
    standard = Options(target=options.target, declarations=options.declarations)
    return options.target in RANKED_TARGETS and options == standard


def _all_asked_for_it(table: TableState, people: set[str]) -> bool:
    """Whether each person chose this game: by sitting down, being host or voting for a rematch."""
    stayed = people.intersection(table.match.people.values() if table.match else ())
    return stayed <= {table.host, *map(table.player_at, table.rematch)}


def needs_experts(match: Match) -> bool:
    """Whether a hub must have time to spare for this game's bots before it begins."""
    return match.ranked and any(sitter.level for sitter in match.players)


def with_busy_bots(started: Started) -> Started:
    """Start unranked. An overloaded hub does this to a game that starts by itself."""
    return _starting_unranked(started)


def as_replayed_daily(started: Started) -> Started:
    """Start unranked, since a closed day's cards are public."""
    return _starting_unranked(started)


def _starting_unranked(started: Started) -> Started:
    return replace(started, match=replace(started.match, ranked=False))


# During the game.


def in_ranked_game(table: TableState) -> bool:
    return table.match is not None and table.match.ranked and table.match.ended is None


def bots_may_hurry(table: TableState) -> bool:
    return table.policy.bots_may_hurry and not in_ranked_game(table)


def after_hint(table: TableState) -> Unranked | None:
    """Unrank the game, if it is ranked, because somebody took a hint."""
    return Unranked() if in_ranked_game(table) else None


def after_day_closed(table: TableState) -> Unranked | None:
    """Unrank an attempt that is still in play when its Daily closes."""
    return Unranked() if in_ranked_game(table) else None


def taking_seat_unranks(table: TableState, seat: Seat) -> bool:
    """Whether taking this seat unranks the game. A bot's does: a friend could tell its cards."""
    return in_ranked_game(table) and table.player_at(seat) is None


# At the end.


def gone(match: Match, seats: Seats) -> tuple[Seat, ...]:
    """The seats whose first player is no longer playing at the last card."""
    return tuple(seat for seat, player in match.people.items() if _is_gone(player, seats[seat]))


def _is_gone(player: str, sitter: Sitter | None) -> bool:
    if sitter is None or sitter.player != player or sitter.left:
        return True
    # One card by a stand-in is not enough: an opponent can call it the moment a socket drops.
    return sitter.stand_in and sitter.timeouts >= MAX_TIMEOUTS


def abandoned(opening: Match, now: int) -> Match:
    """The end of a game whose room expired: everybody is gone.

    A lone player's game ends unranked: only its opening is left, which cannot show later hints.
    """
    everybody = tuple(opening.people)
    return replace(opening, ended=now, gone=everybody, ranked=opening.ranked and len(everybody) > 1)


def ended_ranked(match: Match, day_closes: int | None) -> bool:
    """Whether a finished game counts. A Daily counts only if it ended before its day closed."""
    assert match.ended is not None
    return match.ranked and (day_closes is None or match.ended < day_closes)


def is_rated(match: Match, day_closes: int | None) -> bool:
    """Whether a finished game changes ratings: it counts, and four people began it."""
    return ended_ranked(match, day_closes) and len(match.people) == len(SEATS)


def winner_for(match: Match, seat: Seat) -> Team | None:
    """The winning team as it counts for this seat: whoever is gone loses, whatever the score."""
    return 1 - team_of(seat) if seat in match.gone else match.winner


def won(match: Match, seat: Seat) -> bool:
    return winner_for(match, seat) == team_of(seat)
