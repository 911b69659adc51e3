"""All that one viewer may know of a table. Cards come only from that viewer's `View`."""

from msgspec import UNSET, UnsetType, convert
from msgspec.structs import asdict

from belote_hub.protocol import shapes
from belote_hub.protocol.allowances import Allowance
from belote_hub.protocol.frames import Snapshot
from belote_hub.rules.seats import SEATS, Seat
from belote_hub.server.table import claiming, ranking
from belote_hub.server.table.deal_facts import deal_facts, game_options, sheet_rows, stop_facts
from belote_hub.server.table.host import is_attended
from belote_hub.server.table.policy import IN_RANKED_GAME, POLICIES, Policy
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import free_seats
from belote_hub.server.table.starting import players_for
from belote_hub.server.table.state import Fairness, Fixture, Match, TableState, WhyUnranked


def _allowances(policy: Policy) -> tuple[Allowance, ...]:
    """The part of a policy that clients need."""
    allowed: dict[Allowance, bool] = {
        "invite": policy.may_sit or policy.may_watch,
        "configure": policy.may_configure,
        "rematch": policy.may_play_again,
        "pause": policy.may_pause,
        "stand_in": policy.may_call_stand_in,
        "knock": policy.may_knock,
        "quick": policy.queued,
        "keep_seat": not policy.unseats_absent,
        "own_secret": policy.secret == "game",
        "reserve": policy.may_reserve,
        "undo": policy.may_undo,
        "concede": policy.may_concede,
        "chat": policy.chat == "always",
        "chat_after_game": policy.chat == "after_game",
    }
    return tuple(what for what in allowed if allowed[what])


_ALLOWS = {policy: _allowances(policy) for policy in (*POLICIES.values(), *IN_RANKED_GAME.values())}


def snapshot(
    table: TableState, presence: Presence, seq: int, seat: Seat | None, claim: int | None
) -> Snapshot:
    match = table.match
    view = None if table.deal is None else table.view(seat)
    totals, held = match.standing() if match else ((0, 0), 0)
    return Snapshot(
        **asdict(room_facts(table, presence)),
        room=table.code,
        seq=seq,
        seat=seat,
        claim=claim,
        kind=table.kind,
        day=table.day,
        seats=seat_facts(table, presence),
        deal=None if view is None else deal_facts(table.deal_number, view),
        hand=() if view is None else view.hand,
        turn=_turn(table, seat),
        sheet=sheet_rows(match) if match else [],
        totals=totals,
        held=held,
        winner=match.winner if match else None,
    )


def room_listing(table: TableState, presence: Presence) -> shapes.Listing:
    """A table as the lobby describes it."""
    ranked, unranked = _ranking_for_newcomer(table, presence)
    return shapes.Listing(
        room=table.code,
        kind=table.kind,
        visibility=table.settings.visibility,
        phase=table.phase,
        options=game_options(table.options),
        seats=seat_facts(table, presence),
        totals=table.match.standing()[0] if table.match else (0, 0),
        free=len(free_seats(table)),
        watchable=table.settings.spectators,
        allows=_ALLOWS[table.policy],
        clock=table.settings.clock,
        coach=table.settings.coach,
        terms=table.terms,
        host=table.host,
        ranked=ranked,
        unranked=unranked or UNSET,
        attended=is_attended(table, presence),
        queued=len(table.queue),
        fixture=_fixture(table.fixture) if table.fixture else UNSET,
    )


def _ranking_for_newcomer(table: TableState, presence: Presence) -> tuple[bool, WhyUnranked | None]:
    if table.match is not None and (table.phase == "playing" or not table.policy.may_play_again):
        return table.match.ranked, table.match.unranked
    players = players_for(table, table.settings, presence)
    why = ranking.why_terms_unrank(table, table.settings, players, several=True)
    return why is None, why


def program_field(table: TableState, player: str | None) -> bool | UnsetType:
    return player in table.programs or UNSET


def seat_facts(table: TableState, presence: Presence) -> list[shapes.SeatFacts]:
    return [_seat(table, presence, seat) for seat in SEATS]


def _seat(table: TableState, presence: Presence, seat: Seat) -> shapes.SeatFacts:
    sitter = table.seats[seat]
    if sitter is None:
        return shapes.SeatFacts(seat, None, False, False, None, None, False)
    bot = sitter.player is None
    online = bot or (sitter.player in presence.online and not sitter.left)
    return shapes.SeatFacts(
        seat=seat,
        name=sitter.name,
        bot=bot,
        online=online,
        player=sitter.player,
        level=sitter.level,
        stand_in=sitter.stand_in,
        left=sitter.left,
        chosen=sitter.chosen,
        program=program_field(table, sitter.player),
    )


def room_facts(table: TableState, presence: Presence) -> shapes.RoomFacts:
    match = table.match
    return shapes.RoomFacts(
        phase=table.phase,
        game=match.id if match else None,
        options=game_options(table.options),
        settings=convert(table.settings, shapes.RoomSettings, from_attributes=True),
        allows=_ALLOWS[table.policy],
        host=table.host,
        spectators=presence.spectators,
        solo=table.solo,
        ranked=match is not None and match.ranked,
        coach=match.coach if match else table.settings.coach,
        paused=table.paused,
        starts_at=table.starts_at,
        patient=[seat for seat, player in table.people.items() if player in table.patient],
        knocks=[
            shapes.Knocker(k.player, k.name, k.seat, program=program_field(table, k.player))
            for k in table.knocks
        ],
        rematch=table.rematch,
        awaiting=table.awaiting,
        fairness=_fairness(match.fairness) if match and table.policy.counts else None,
        terms=table.terms,
        next_game=_outlook(table, presence),
        unranked=match.unranked if match else None,
        rated=match is not None and ranking.is_rated(match),
        unrated=match.unrated if match else None,
        spared=match.spared if match else (),
        played_by=_played_by(table, match) if match else None,
        played_options=_played_options(table),
        waiting_for=table.waiting_for,
        queue=[
            shapes.Person(each.player, each.name, program=program_field(table, each.player))
            for each in table.queue
        ],
        swaps=[shapes.SwapFacts(swap.player, swap.other) for swap in table.swaps],
        conceding=table.conceding,
        stopped=stop_facts(match),
        undos=table.undos,
        practice=shapes.PracticeFacts(**asdict(table.practice)) if table.practice else None,
        fixture=_fixture(table.fixture) if table.fixture else None,
    )


def _fixture(fixture: Fixture) -> shapes.FixtureFacts:
    return shapes.FixtureFacts(fixture.contest, fixture.round, fixture.table, fixture.ending)


def _outlook(table: TableState, presence: Presence) -> shapes.Outlook | None:
    """A game's last move sends no room's facts, so the outlook comes once the game is settled."""
    if table.match is not None and not (table.match.settled and table.policy.may_play_again):
        return None
    players = players_for(table, table.settings, presence)
    why = ranking.why_unranked(table, table.settings, players, presence, table.host)
    asked = set(table.unasked) - {table.host}
    unasked = [seat for seat in SEATS if players[seat].player in asked]
    return shapes.Outlook(why is None, why, unasked)


def _played_by(table: TableState, match: Match) -> list[shapes.PlayedBy]:
    names = {sitter.player: sitter.name for sitter in table.seats if sitter and sitter.player}
    return [
        shapes.PlayedBy(
            seat,
            names.get(s.player or "", s.name),
            s.player,
            not s.player,
            s.level,
            program=program_field(table, s.player),
        )
        for seat, s in enumerate(match.lineup)
    ]


def _played_options(table: TableState) -> shapes.GameOptions | None:
    if table.match is None or table.phase != "over":
        return None
    played = table.match.options.for_rules()
    return None if played == table.options else game_options(played)


def _fairness(fairness: Fairness) -> shapes.FairnessFacts:
    """Nonces are shown once all are in, and the secret once the game is over."""
    dealt = fairness.stage in ("dealt", "revealed")
    return shapes.FairnessFacts(
        stage=fairness.stage,
        label=fairness.label,
        commitment=fairness.commitment,
        seats=fairness.seats,
        expected=fairness.expected,
        promises=fairness.promises,
        nonces=fairness.nonces if dealt else (None,) * 4,
        secret=fairness.secret if fairness.stage == "revealed" else None,
    )


def _turn(table: TableState, viewer: Seat | None) -> shapes.TurnFacts | None:
    deal = table.deal
    if deal is None or deal.turn is None:
        return None
    if viewer != deal.turn:
        return shapes.TurnFacts(table.turn_number, deal.turn, table.deadline)
    claim = claiming.is_offered(table) or UNSET
    return shapes.TurnFacts(
        table.turn_number, deal.turn, table.deadline, deal.legal, deal.forbidden, claim
    )
