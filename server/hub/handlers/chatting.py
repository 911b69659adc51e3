"""Reading and writing a room's or a contest's chat, and reporting somebody."""

import secrets
from hashlib import sha256

from belote_hub.protocol import chat as requests
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.names import clean_name
from belote_hub.protocol.replies import ChatReply
from belote_hub.server.community.chats import ChatLine
from belote_hub.server.community.reports import Named, QuotedLine, Report
from belote_hub.server.hub.handlers.acquainting import require_other
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.session import Session
from belote_hub.server.hub.social.venues import ContestVenue, RoomVenue, Venue
from belote_hub.server.store.futures import together


async def _venue(hub: Context, session: Session, contest: str | None) -> Venue:
    if contest is None:
        return RoomVenue(hub.rooms, hub.shown_room(session).code)
    async with hub.attend(session, contest) as hall:
        return ContestVenue(hub.halls, hall.code)


def _id_of(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:16]


async def chat(hub: Context, session: Session, request: requests.Chat) -> ChatReply:
    hub.services.limits.social_looks.spend(session.player)
    venue = await _venue(hub, session, request.contest)
    conversation = await hub.conversations.open(venue)
    lines = conversation.lines_for(session)
    conversation.add(session)
    return ChatReply(venue.room, venue.contest, lines)


async def say(hub: Context, session: Session, request: requests.Say) -> None:
    services, player = hub.services, session.player
    community, limits = services.community, services.limits
    limits.lines.check(player)
    if not (text := clean_name(request.text, requests.MAX_LINE)):
        raise Refusal(Code.BAD_MESSAGE, "A line needs something visible in its `text`")
    services.house.require_decent(text)
    venue = await _venue(hub, session, request.contest)
    await together(
        community.silences.require_none(player), services.guests.require(player), venue.catch_up()
    )
    floor = venue.floor(session, services.timings)
    limits.lines.spend(player)
    # A crowd of onlookers has its own allowance, so that it cannot use up the players'.
    limits.busy_chats.spend(f"{venue.log} {floor.guest}")
    id = _id_of(player, secrets.token_hex(8) if request.key is None else request.key)
    line = ChatLine(id, player, services.now(), text, floor.public, floor.aside)
    await community.chats.add(venue.log, line, floor.game, floor.life)
    await hub.conversations.announce(venue)


async def report(hub: Context, session: Session, request: requests.Report) -> None:
    services = hub.services
    services.limits.reports.spend(session.player)
    services.limits.reports_from_address.spend(session.link.address)
    reported = await require_other(hub, session, request.player)
    place, lines = None, []
    room = hub.rooms.shown_to(session)
    # Nobody chats in a Daily, and its room's code would show its scores.
    if request.contest is not None or (room and room.table.day is None):
        venue = await _venue(hub, session, request.contest)
        place = venue.log
        lines = (await hub.conversations.open(venue)).lines_for(session, muted_too=True)
    reason = clean_name(request.reason, requests.MAX_LINE)
    theirs = [line.line for line in lines if line.player == reported.player]
    filed = Report(
        id=_id_of(session.player, reported.player, place, reason, theirs[-1:]),
        at=services.now(),
        reporter=Named(session.player, session.name),
        reported=Named(reported.player, reported.name),
        reason=reason,
        place=place,
        lines=tuple(QuotedLine(Named(x.player, x.name), x.at, x.text) for x in lines),
    )
    await services.community.reports.add(filed.id, filed)
