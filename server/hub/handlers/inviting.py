"""Invitations between friends: to a room, or to be partners in quick play."""

from belote_hub.protocol import people as requests
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community.circles import Invitation
from belote_hub.server.hub.handlers.acquainting import other_id, require_alike
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.creating import options_for
from belote_hub.server.hub.session import Session
from belote_hub.server.table.stored_rules import StoredOptions


async def send_invitation(
    hub: Context, player: str, friend: str, room: str | None, quick: StoredOptions | None
) -> None:
    services = hub.services
    expires = services.now() + round(1000 * services.timings.invitation_life)
    await services.community.circles.invite(friend, Invitation(player, expires, room, quick))
    await hub.friends.announce([player, friend])


async def drop_invitation(hub: Context, invited: str, *, inviter: str) -> None:
    await hub.services.community.circles.drop_invitation(invited, inviter)
    await hub.friends.announce([invited, inviter])


def _own_room(hub: Context, session: Session) -> str:
    room = hub.shown_room(session)
    if not (room.table.policy.may_sit or room.table.policy.may_watch):
        raise Refusal(Code.NOT_ALLOWED, "Nobody else can come to this table")
    return room.code


async def invite(hub: Context, session: Session, request: requests.Invite) -> None:
    player, friend = session.player, other_id(session, request.player)
    services = hub.services
    if not request.on:
        services.limits.circle_changes.spend(player)
        return await drop_invitation(hub, friend, inviter=player)
    if not await services.community.circles.are_friends(player, friend):
        raise Refusal(Code.NOT_ALLOWED, "Only a friend can be invited")
    services.limits.invitations.spend(player)
    if request.quick is None:
        return await send_invitation(hub, player, friend, _own_room(hub, session), None)
    await require_alike(hub, player, friend)
    options = StoredOptions.of(options_for(session, request.quick))
    return await send_invitation(hub, player, friend, None, options)


async def dismiss(hub: Context, session: Session, request: requests.Dismiss) -> None:
    hub.services.limits.circle_changes.spend(session.player)
    await drop_invitation(hub, session.player, inviter=other_id(session, request.player))
