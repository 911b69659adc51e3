"""The Daily: playing it, and how it went."""

from msgspec.structs import replace

from belote_hub.protocol import community as requests
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.replies import DailyReply, DayReply, SeatReply
from belote_hub.protocol.results import DailyDeal, ExpertGame
from belote_hub.server.community import calendar
from belote_hub.server.community.boards import Board
from belote_hub.server.community.days import Attempt, Day
from belote_hub.server.community.finished import Finished
from belote_hub.server.community.guests import Guest
from belote_hub.server.hub import randomness
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.creating import enter_started
from belote_hub.server.hub.handlers.entering import leaving_last_room, take_seat
from belote_hub.server.hub.handlers.records import prepare_to_read_results
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.store.futures import together


async def _day_meant(services: Services, player: str, typed: str | None) -> int:
    now, community = services.now(), services.community
    if typed is not None:
        return calendar.parse_day(typed, now)
    today = calendar.day_at(now)
    if now < calendar.closes(today - 1):
        attempt = await community.days.attempt(today - 1, player)
        if attempt and not await community.results.find(attempt.game):
            return today - 1
    return today


async def daily(hub: Context, session: Session, request: requests.Daily) -> DailyReply:
    services, community = hub.services, hub.services.community
    await prepare_to_read_results(hub, session)
    guest = await community.guests.require(session.player)
    number = await _day_meant(services, session.player, request.day)
    if services.now() >= calendar.closes(number):
        services.limits.rooms.spend(session.link.address)
        day, game = await community.days.open(number), randomness.new_randomness().game
        table = day.replay_table(session.player, session.name, game, services.now())
        seated = await enter_started(hub, session, table, request.key)
    else:
        attempt = await community.days.attempt(number, session.player)
        seated = await _resume(hub, session, attempt or await _begin(hub, session, guest, number))
    return DailyReply(seated.room, seated.seat, seated.claim, calendar.spelled(number))


async def _begin(hub: Context, session: Session, guest: Guest, number: int) -> Attempt:
    services, days = hub.services, hub.services.community.days
    if number != calendar.day_at(services.now()):
        raise Refusal(Code.DAY_OPEN, "That Daily can be played again once it closes, at 02:00 UTC")
    services.house.require_open()
    day = await days.open(number)
    game = randomness.new_randomness().game
    table = day.attempt_table(session.player, session.name, game, services.now())
    games.require_free_bots(services, table.match)
    if guest.program:
        # Only now, for the Daily's experts never hurry: a busy hub refuses a program's attempt too.
        table = day.program_table(session.player, session.name, game, services.now())
    services.limits.rooms.spend(session.link.address)
    # Make the room before claiming the attempt, so that an attempt with no room has expired. If
    # another request's claim wins, nobody learns this room's code, and it never deals.
    attempt = Attempt(await hub.rooms.create(table), game)
    services.tasks.spawn(services.expert_scores.ensure(day))
    return await days.claim(number, session.player, attempt)


async def _resume(hub: Context, session: Session, attempt: Attempt) -> SeatReply:
    try:
        async with leaving_last_room(hub, session), hub.rooms.visit(attempt.room) as (room, writer):
            if room.table.match and room.table.match.id == attempt.game:
                await games.check_day(hub.services, writer)
                return await take_seat(room, writer, session)
    except Refusal as refusal:
        if refusal.code is not Code.UNKNOWN_ROOM:
            raise
    raise Refusal(Code.ALREADY_PLAYED, "You have had your attempt at this Daily")


async def day(hub: Context, session: Session, request: requests.Day) -> DayReply:
    services, community, player = hub.services, hub.services.community, session.player
    await prepare_to_read_results(hub, session)
    number = await _day_meant(services, player, request.day)
    now, board = services.now(), Board("daily", number)
    today, closed = calendar.day_at(now), now >= calendar.closes(number)
    found, guest, attempt, players = await together(
        # Today's commitment is there to be seen before anybody plays.
        community.days.open(number) if number == today else community.days.find(number),
        community.guests.require(player),
        community.days.attempt(number, player),
        community.boards.size(board),
    )
    game = await community.results.find(attempt.game) if attempt else None
    reply = DayReply(
        day=calendar.spelled(number),
        today=calendar.spelled(today),
        first=calendar.spelled(today - calendar.KEPT_DAYS),
        closes=calendar.closes(number),
        closed=closed,
        target=found.options.target if found else community.days.target,
        commitment=found.commitment if found else None,
        secret=found.secret if found and closed else None,
        bots_changed=found is not None and await community.days.bots_changed(found),
        players=players,
        streak=guest.career.streak(now),
        best_streak=guest.career.best_streak,
        state="new" if attempt is None else "missed" if game or closed else "playing",
        room=attempt.room if attempt else None,
        game=attempt.game if attempt else None,
    )
    if found and game and (game.ranked or (guest.program and not game.abandoned)):
        return await _with_outcome(reply, services, found, game, player)
    return reply


async def _with_outcome(
    reply: DayReply, services: Services, day: Day, game: Finished, player: str
) -> DayReply:
    """Only somebody who has finished may see this: others' scores tell of the cards to come."""
    rank, field, expert = await together(
        services.community.boards.rank(Board("daily", day.number), player),
        services.community.days.field(day.number),
        services.expert_scores.find(day.number),
    )
    if expert is None:
        services.tasks.spawn(services.expert_scores.ensure(day))
    experts = dict(enumerate(map(_margin, expert.scored if expert else ()), 1))
    scores = enumerate((played.score.scored for played in game.result.match.played), 1)
    return replace(
        reply,
        state="finished",
        rank=rank,
        totals=game.totals,
        margin=_margin(game.totals),
        expert=expert and ExpertGame(expert.totals, _margin(expert.totals)),
        deals=[
            DailyDeal(n, ours, _margin(ours), field.get(n), experts.get(n)) for n, ours in scores
        ],
    )


def _margin(points: tuple[int, int]) -> int:
    return points[0] - points[1]
