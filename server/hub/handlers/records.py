"""Finished games: the boards, one game, its review, and a player's export."""

from collections.abc import Sequence

import msgspec

from belote_hub.protocol import community as requests
from belote_hub.protocol.base import Frame
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import Seat
from belote_hub.server.community import calendar
from belote_hub.server.community.analysis import Review
from belote_hub.server.community.boards import Board, Row
from belote_hub.server.community.finished import Finished
from belote_hub.server.hub import duties
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.table.snapshot import sheet_row

PAGE_GAMES = 20
PAGE_DEALS = 600
"""About 150 KB. No game has more than half as many."""


async def look_up(hub: Context, session: Session) -> None:
    """Before reading results. A game that the asker has just seen end is then among them."""
    hub.services.limits.lookups.spend(session.link.address)
    room = session.room
    if room is not None and room.table.phase == "over":
        async with room:
            await duties.settle(room)


async def summaries(services: Services, games: Sequence[Finished], player: str) -> list[Frame]:
    names = await services.guests.names({p for game in games for p in game.people.values()})
    return [game.summary(player, names, services.now()) for game in games]


async def board(hub: Context, session: Session, request: requests.Board) -> Frame:
    community, now = hub.services.community, hub.services.now()
    chosen = community.boards.current(request.board)
    if request.day is not None:
        if request.board != "daily":
            raise Refusal(Code.BAD_MESSAGE, "Only the `daily` board takes a `day`")
        chosen = Board("daily", calendar.parse_day(request.day, now))
    await look_up(hub, session)
    size, top, around = await community.boards.page(
        chosen, session.player, request.start, request.count
    )
    games: dict[str, str] = {}
    if chosen.kind == "daily" and chosen.day is not None and now >= calendar.closes(chosen.day):
        games = await community.days.games(chosen.day, [row.player for row in (*top, *around)])

    def shown(rows: list[Row]) -> list[Frame]:
        return [{**row._asdict(), "game": games.get(row.player)} for row in rows]

    return {
        "board": chosen.kind,
        "day": None if chosen.day is None else calendar.spelled(chosen.day),
        "size": size,
        "top": shown(top),
        "around": shown(around),
    }


async def game(hub: Context, session: Session, request: requests.Game) -> Frame:
    services = hub.services
    await look_up(hub, session)
    found = await services.results.require(request.game)
    record = found.record(session.player, services.now())
    [summary] = await summaries(services, [found], session.player)
    played = enumerate(found.result.match.played, 1)
    sheet = [{**sheet_row(deal), "number": number} for number, deal in played]
    return {"record": record, "sheet": sheet, "summary": summary}


async def export(hub: Context, session: Session, request: requests.Export) -> Frame:
    services, player = hub.services, session.player
    services.limits.exports.spend(session.link.address)
    await look_up(hub, session)
    ids = await services.community.history.page(player, PAGE_GAMES, request.after)
    following = ids[-1] if len(ids) == PAGE_GAMES else None
    games: list[Finished] = []
    deals = 0
    for found in await services.results.find_many(ids):
        deals += len(found.result.match.played)
        if deals > PAGE_DEALS:
            following = games[-1].id
            break
        games.append(found)
    items = [
        {"summary": summary, "record": found.record(player, services.now())}
        for found, summary in zip(games, await summaries(services, games, player), strict=True)
    ]
    return {"games": items, "next": following}


async def review(hub: Context, session: Session, request: requests.Review) -> None:
    services = hub.services
    await look_up(hub, session)
    found = await services.results.require(request.game)
    found.require_access(session.player, services.now())
    seat = request.seat if request.seat is not None else found.seat_of(session.player) or 0
    if ready := await services.reviews.find(found, seat):
        _send_review(session, request, found, ready)
    else:
        services.limits.reviews.spend(session.link.address)
        services.tasks.spawn(_analyse(services, session, request, found, seat))


async def _analyse(
    services: Services, session: Session, request: requests.Review, found: Finished, seat: Seat
) -> None:
    def progress(done: int, total: int) -> None:
        session.send_result(request, {"type": "progress", "done": done, "total": total})

    try:
        made = await services.reviews.make(found, seat, progress)
    except Exception as error:
        session.send_failure(request, error)
    else:
        _send_review(session, request, found, made)


def _send_review(session: Session, request: requests.Review, found: Finished, made: Review) -> None:
    session.send_result(request, {"type": "review", "game": found.id, **msgspec.to_builtins(made)})
