"""Finished games: the boards, a room's record, one game, its review, and a player's export."""

import asyncio
from collections.abc import Sequence
from functools import partial

from belote_hub.protocol import community as requests
from belote_hub.protocol.codes import parse_id
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.replies import BoardReply, ExportReply, GameReply, RecordReply
from belote_hub.protocol.requests import Record
from belote_hub.protocol.results import BoardRow, ExportedGame, Summary
from belote_hub.server.community import calendar
from belote_hub.server.community.boards import Board, Row
from belote_hub.server.community.finished import Finished
from belote_hub.server.community.reviews import Subject, review_frame
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.rooms.games import settle
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.table.compatibility import require_rules
from belote_hub.server.table.deal_facts import game_sheet, open_deals

PAGE_GAMES = 20
PAGE_DEALS = 600
"""About 150 KB. No game has more than half as many."""


async def prepare_to_read_results(hub: Context, session: Session) -> None:
    """Charge the lookup, and make sure that a game which the asker has just seen end is stored."""
    hub.services.limits.lookups.spend(session.link.address)
    room = hub.rooms.of(session)
    if room is not None and room.table.phase == "over":
        async with room.log.lock() as writer:
            await settle(hub.services, writer)


async def summaries(services: Services, games: Sequence[Finished], player: str) -> list[Summary]:
    people = await services.guests.people({p for game in games for p in game.everybody})
    return [game.summary(player, people, services.now()) for game in games]


async def board(hub: Context, session: Session, request: requests.Board) -> BoardReply:
    community, now = hub.services.community, hub.services.now()
    chosen = community.boards.current(request.board)
    if request.day is not None:
        if request.board != "daily":
            raise Refusal(Code.BAD_MESSAGE, "Only the `daily` board takes a `day`")
        chosen = Board("daily", calendar.parse_day(request.day, now))
    await prepare_to_read_results(hub, session)
    size, top, around = await community.boards.page(
        chosen, session.player, request.start, request.count
    )
    games: dict[str, str] = {}
    if chosen.kind == "daily" and chosen.day is not None and now >= calendar.closes(chosen.day):
        games = await community.days.games(chosen.day, [row.player for row in (*top, *around)])

    def shown(rows: list[Row]) -> list[BoardRow]:
        return [BoardRow(*row, game=games.get(row.player)) for row in rows]

    return BoardReply(
        board=chosen.kind,
        day=None if chosen.day is None else calendar.spelled(chosen.day),
        size=size,
        top=shown(top),
        around=shown(around),
    )


async def record(hub: Context, session: Session, request: Record) -> RecordReply:
    async with hub.visit(session, request.room) as (room, writer):
        await settle(hub.services, writer)
        table = room.table
    last = table.match.id if table.match and table.phase == "over" else table.previous_game
    wanted = parse_id(request.game, "review") if request.game else last
    found = await hub.services.results.find(wanted) if wanted else None
    if found is None or found.result.room != table.code:
        raise Refusal(Code.UNKNOWN_GAME, "This room has no such finished game")
    require_rules(found.rules, session.rules)
    return RecordReply(found.record(session.player, hub.services.now()))


async def game(hub: Context, session: Session, request: requests.Game) -> GameReply:
    services = hub.services
    await prepare_to_read_results(hub, session)
    found = await services.results.require(request.game)
    require_rules(found.rules, session.rules)
    record = found.record(session.player, services.now())
    [summary] = await summaries(services, [found], session.player)
    match = found.result.match
    reply = GameReply(record, game_sheet(match), summary)
    if request.replay:
        services.limits.replays.spend(session.link.address, len(match.played))
        reply.replay = await asyncio.to_thread(open_deals, match)
    return reply


async def export(hub: Context, session: Session, request: requests.Export) -> ExportReply:
    services, player = hub.services, session.player
    services.limits.exports.spend(session.link.address)
    await prepare_to_read_results(hub, session)
    ids = await services.community.history.page(player, PAGE_GAMES, request.after)
    following = ids[-1] if len(ids) == PAGE_GAMES else None
    games: list[Finished] = []
    deals = 0
    for found in await services.results.find_many(ids):
        if found.rules > session.rules:
            continue
        deals += len(found.result.match.played)
        if deals > PAGE_DEALS:
            following = games[-1].id
            break
        games.append(found)
    items = [
        ExportedGame(summary, found.record(player, services.now()))
        for found, summary in zip(games, await summaries(services, games, player), strict=True)
    ]
    return ExportReply(items, following)


async def review(hub: Context, session: Session, request: requests.Review) -> None:
    services = hub.services
    await prepare_to_read_results(hub, session)
    found = await services.results.require(request.game)
    require_rules(found.rules, session.rules)
    found.require_access(session.player, services.now())
    subject = Subject.for_reader(found, session.player, request.seat)
    if ready := await services.reviews.find(found, subject):
        session.send_result(request, review_frame(found, ready))
    else:
        services.limits.reviews.spend(session.link.address)
        services.tasks.spawn(_analyse(services, session, request, found, subject))


async def _analyse(
    services: Services,
    session: Session,
    request: requests.Review,
    found: Finished,
    subject: Subject,
) -> None:
    try:
        made = await services.reviews.make(found, subject, partial(session.send_result, request))
    except Exception as error:
        session.send_failure(request, error)
    else:
        session.send_result(request, review_frame(found, made))
