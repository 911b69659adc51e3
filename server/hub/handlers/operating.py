"""The console's requests. Their routes have checked the credential of all but the first."""

import logging

from belote_hub.protocol import operating as requests
from belote_hub.protocol import replies
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.moderation import find_players
from belote_hub.server.hub.session import Session
from belote_hub.server.operating import views
from belote_hub.server.operating.edicts import read_edicts

log = logging.getLogger(__name__)

_REPORTS = 20
_ACTS = 100


async def enter(
    hub: Context, session: Session, request: requests.AdminEnter
) -> replies.CredentialReply:
    credential = await hub.services.operator.enter(request.secret)
    session.note_operator()
    log.info("An operator has opened the console")
    return replies.CredentialReply(*credential)


async def leave(hub: Context, session: Session, request: requests.AdminLeave) -> None:
    await hub.services.operator.access.leave(request.credential)


async def overview(
    hub: Context, session: Session, request: requests.AdminOverview
) -> replies.OverviewReply:
    office, notice = hub.services.operator.census, hub.services.house.notice
    await office.watch()
    await hub.enforcer.census.file_census()
    return replies.OverviewReply(
        await office.census(), await office.day(), notice.text, notice.maintenance
    )


async def reports(
    hub: Context, session: Session, request: requests.AdminReports
) -> replies.ReportsReply:
    found = await hub.services.community.reports.latest(_REPORTS + 1, request.start)
    following = request.start + _REPORTS if len(found) > _REPORTS else None
    shown = await views.report_facts(hub.services.community, found[:_REPORTS])
    return replies.ReportsReply(shown, following)


async def find(hub: Context, session: Session, request: requests.AdminFind) -> replies.FilesReply:
    services = hub.services
    found = await find_players(services.community, services.lobby, services.operator, request.text)
    return replies.FilesReply(
        await views.player_files(services.community, services.operator.bans, found)
    )


async def rulings(
    hub: Context, session: Session, request: requests.AdminRulings
) -> replies.RulingsReply:
    services, community = hub.services, hub.services.community
    return replies.RulingsReply(
        bans=await views.banned(community, services.operator.bans),
        words=(await read_edicts(services.store)).words,
        log=list(map(views.act_facts, await community.acts.latest(_ACTS))),
    )


async def act(hub: Context, session: Session, request: requests.AdminAct) -> replies.ActReply:
    done = await hub.services.operator.do(request.act, "console")
    log.info("The operator's act: %s %s", done.act, done.subject)
    await hub.enforcer.look()
    await hub.profiles.follow_notices()
    return replies.ActReply(views.act_facts(done))
