"""Which games are ranked or rated, and who wins or loses by them, as in docs/community.md.

Only this module decides a game's `ranked`. A game that has lost it never gets it back.
"""

from collections.abc import Collection

from msgspec.structs import replace

from belote_hub.rules.options import PRESETS, Options
from belote_hub.rules.seats import SEATS, Seat, Team, team_of
from belote_hub.server.table.changes import Started, Unranked
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.state import (
    MAX_TIMEOUTS,
    Match,
    Seats,
    Settings,
    Sitter,
    TableState,
    WhyUnranked,
    WhyUnrated,
)

RANKED_TARGETS = (1000, 1500)
RANKED_PRESETS = ("coinche", "contree")
"""These are ranked only unchanged."""
MIN_RANKED_CLOCK = 10
MAX_CLOCK_AMONG_STRANGERS = 60


# At the start.


def why_terms_unrank(
    table: TableState, settings: Settings, players: tuple[Sitter, ...], *, several: bool
) -> WhyUnranked | None:
    """What keeps a game from being ranked, whoever agrees to it."""
    clock, strangers = settings.clock, table.policy.among_strangers
    if table.policy.in_contest:
        return "contest"
    if any(sitter.player in table.programs for sitter in players):
        return "program"
    if not _has_standard_rules(table.options):
        return "rules"
    if any(sitter.level not in (None, "expert") for sitter in players):
        return "bots"
    if several and settings.coach:
        return "coach"
    if several and 0 < clock < MIN_RANKED_CLOCK:
        return "clock"
    if strangers and not MIN_RANKED_CLOCK <= clock <= MAX_CLOCK_AMONG_STRANGERS:
        return "clock"
    return None


def why_unranked(
    table: TableState,
    settings: Settings,
    players: tuple[Sitter, ...],
    presence: Presence,
    starter: str | None,
) -> WhyUnranked | None:
    """Why a game of these players would start unranked. None if it would be ranked."""
    if table.policy.always_ranked:
        return None
    people = {sitter.player for sitter in players if sitter.player}
    if why := why_terms_unrank(table, settings, players, several=len(people) > 1):
        return why
    if len(people) <= 1:
        return None
    # A stranger who closes a tab must not unrank the others' game: see `spared_at_start`.
    if not table.policy.unseats_absent and not people <= presence.online:
        return "offline"
    # `start` can name other bots than those that the players saw.
    shown = all(s.level in (None, table.settings.bots[seat]) for seat, s in enumerate(players))
    unasked = people.intersection(table.unasked) if shown else people
    return "unasked" if unasked - {starter} else None


def _has_standard_rules(options: Options) -> bool:
    if options.variant != "classic":
        return any(options == PRESETS[name] for name in RANKED_PRESETS)
    standard = Options(target=options.target, declarations=options.declarations)
    return options.target in RANKED_TARGETS and options == standard


def spared_at_start(players: tuple[Sitter, ...]) -> tuple[Seat, ...]:
    """Somebody who is not there when a game begins, and so has a stand-in, cannot lose it."""
    return tuple(seat for seat in SEATS if players[seat].stand_in)


def why_unrated(
    table: TableState, players: tuple[Sitter, ...], presence: Presence
) -> WhyUnrated | None:
    """Why a ranked game of four people would change no rating."""
    if not all(sitter.player for sitter in players):
        return None
    if spared_at_start(players):
        return "offline"
    addresses = [presence.addresses.get(sitter.player or "") for sitter in players]
    # Seats next to each other are opponents. Four who share an address have no victim.
    opponents_share = any(
        addresses[seat] and addresses[seat] == addresses[seat - 1] for seat in SEATS
    )
    if table.policy.among_strangers and opponents_share and len(set(addresses)) > 1:
        return "address"
    return None


def needs_experts(match: Match) -> bool:
    """Whether a hub must have time to spare for this game's bots before it begins."""
    return match.ranked and any(sitter.level for sitter in match.players)


def with_busy_bots(started: Started) -> Started:
    """Start unranked. A busy hub does this to a solo game, and to one that starts by itself."""
    return _starting_unranked(started, "busy")


def as_replayed_daily(started: Started) -> Started:
    """Start unranked, since a closed day's cards are public."""
    return _starting_unranked(started, "day")


def as_programs_daily(started: Started) -> Started:
    """Start unranked, since a program stands on no board."""
    return _starting_unranked(started, "program")


def _starting_unranked(started: Started, why: WhyUnranked) -> Started:
    return replace(started, match=replace(started.match, ranked=False, unranked=why))


# During the game.


def in_ranked_game(table: TableState) -> bool:
    return table.match is not None and table.match.ranked and table.match.ended is None


def bots_may_hurry(table: TableState) -> bool:
    return table.policy.bots_may_hurry and not in_ranked_game(table)


def after_hint(table: TableState) -> Unranked | None:
    """Unrank the game, if it is ranked, because somebody took a hint."""
    return _unrank(table, "hint")


def after_day_closed(table: TableState) -> Unranked | None:
    """Unrank an attempt that is still in play when its Daily closes."""
    return _unrank(table, "day")


def after_secret_shown(table: TableState) -> Unranked | None:
    """Unrank a game that the store took back to before its end, since its cards are known."""
    return _unrank(table, "secret")


def _unrank(table: TableState, why: WhyUnranked) -> Unranked | None:
    return Unranked(why) if in_ranked_game(table) else None


def admitting_unranks(table: TableState, seat: Seat) -> bool:
    """Whether a lone player unranks their game by giving a bot's seat to a friend, who could help.

    With several people the game stays ranked, or a losing host could cancel the others' win.
    """
    return in_ranked_game(table) and len(table.game.people) == 1 and table.player_at(seat) is None


def bars_program(table: TableState, player: str, seat: Seat) -> bool:
    """Whether this is a program that would come new into a game which stays ranked."""
    if player not in table.programs or not in_ranked_game(table):
        return False
    return not (table.game.seats_played_by(player) or admitting_unranks(table, seat))


def spared_by_admitting(table: TableState, seat: Seat) -> tuple[Seat, ...]:
    """The host's opponents, who did not choose the newcomer, and so cannot lose by them."""
    if not in_ranked_game(table) or len(table.game.people) == 1:
        return ()
    host = None if table.host is None else table.seat_of(table.host)
    playing = [s for s, player in table.game.people.items() if table.held_seat(player) == s != seat]
    return tuple(s for s in playing if host is None or team_of(s) != team_of(host))


def spared_by_outage(table: TableState, seat: Seat) -> tuple[Seat, ...]:
    """A player whom the hub's outage drove away, and their partner, who is left with a stand-in."""
    match, sitter = table.game, table.sitter(seat)
    if sitter.chosen or sitter.left or seat in match.spared or seat not in match.people:
        return ()
    return tuple(other for other in match.people if team_of(other) == team_of(seat))


def arrives_by_moving(match: Match, seat: Seat, player: str) -> bool:
    """Whether somebody who was spared for missing the start now plays, and so can lose."""
    first = match.players[seat]
    return first.stand_in and first.player == player


def stand_in_counts(table: TableState, seat: Seat, long_absent: Collection[str]) -> bool:
    """Whether a stand-in's move counts towards its player being gone.

    An opponent can call one the moment a socket drops or a player thinks for long, so for the rest
    of that deal its moves count only against somebody who has really been away.
    """
    sitter = table.sitter(seat)
    return sitter.called_in != table.deal_number or sitter.player in long_absent


# At the end.


def gone(match: Match, seats: Seats) -> tuple[Seat, ...]:
    """The seats whose first player is no longer playing at the last card."""
    return tuple(seat for seat, player in match.people.items() if _is_gone(player, seats[seat]))


def gone_when_conceded(table: TableState, losers: Team) -> tuple[Seat, ...]:
    """A winner who could still have come back is not gone, or the losers could pick the moment."""
    match = table.game
    away = gone(match, table.seats)
    return tuple(s for s in away if team_of(s) == losers or table.player_at(s) != match.people[s])


def _is_gone(player: str, sitter: Sitter | None) -> bool:
    if sitter is None or sitter.player != player or sitter.left:
        return True
    return sitter.stand_in and sitter.timeouts >= MAX_TIMEOUTS


def deserters(table: TableState, *, walked_away: bool) -> tuple[Seat, ...]:
    """Who takes a loss if this game is never finished.

    Everybody has `walked_away` from a game that lies idle, if its hub has been healthy throughout.
    """
    match = table.game
    return tuple(match.people) if walked_away else gone(match, table.seats)


def abandoned(opening: Match, now: int) -> Match | None:
    """The end of a game whose room is lost. It is void for all but its deserters; None for all.

    A lone player's game ends unranked: only its opening is left, which cannot show later hints.
    """
    losers = set(opening.gone) - set(opening.spared)
    if not losers:
        return None
    spared = tuple(seat for seat in opening.people if seat not in losers)
    ranked = opening.ranked and len(opening.people) > 1
    return replace(opening, ended=now, spared=spared, ranked=ranked)


def missed_a_program(match: Match, marked: Collection[int]) -> bool:
    """Whether a hub of the first release, which knows no programs, began a ranked game with one.

    `marked` has the times at which the game's programs said so.
    """
    first_release = match.signals is None
    return first_release and match.ranked and any(at <= match.started for at in marked)


def with_program_found(match: Match) -> Match:
    return replace(match, ranked=False, unranked="program")


def ended_ranked(match: Match, day_closes: int | None) -> bool:
    """Whether a finished game counts. A Daily counts only if it ended before its day closed."""
    assert match.ended is not None
    return match.ranked and (day_closes is None or match.ended < day_closes)


def is_rated(match: Match) -> bool:
    """Whether a game changes ratings: it is ranked, and four people began it on equal terms."""
    return match.ranked and match.unrated is None and len(match.people) == len(SEATS)


def winner_for(match: Match, seat: Seat) -> Team | None:
    """The winning team as it counts for this seat: whoever is gone loses, whatever the score."""
    return 1 - team_of(seat) if seat in match.gone else match.winner


def won(match: Match, seat: Seat) -> bool:
    return winner_for(match, seat) == team_of(seat)


def is_handed_the_win(match: Match, seat: Seat) -> bool:
    """Whether a win by concession is too cheap for a board or a rating. The losers still lose.

    Otherwise a second guest could concede game after game, or take a bot's seat to concede.
    """
    if match.stopped is None or not won(match, seat):
        return False
    unopposed = all(team_of(other) == team_of(seat) for other in match.people)
    return unopposed or 2 * max(match.standing()[0]) < match.options.target


def is_void(match: Match, seat: Seat) -> bool:
    """Whether a finished game counts for nothing for this seat."""
    return seat in match.spared and not won(match, seat)
