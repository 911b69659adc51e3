"""A profile's devices: adding one by transfer or by recovery key, and signing one out."""

from contextlib import nullcontext

from belote_hub.protocol import community as requests
from belote_hub.protocol import replies
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.results import DeviceFacts
from belote_hub.server.community.keyring import Device, device_id
from belote_hub.server.community.tokens import hashed
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.session import Session


async def transfer(
    hub: Context, session: Session, request: requests.Transfer
) -> replies.TransferReply:
    hub.services.limits.transfers.spend(session.link.address)
    code, expires = await hub.services.community.transfers.offer(session.player, session.token)
    return replies.TransferReply(code, expires)


async def peek_transfer(
    hub: Context, session: Session, request: requests.PeekTransfer
) -> replies.PeekTransferReply:
    hub.services.limits.transfers.spend(session.link.address)
    guest = await hub.services.community.transfers.peek(request.code, session.token)
    return replies.PeekTransferReply(guest.player, guest.name)


async def redeem(hub: Context, session: Session, request: requests.Redeem) -> replies.RedeemReply:
    hub.services.limits.transfers.spend(session.link.address)
    transfers = hub.services.community.transfers
    guest, token = await transfers.redeem(request.code, session.token, session.device)
    await hub.profiles.announce(guest.player)
    return replies.RedeemReply(guest.player, guest.name, token)


async def recovery_key(
    hub: Context, session: Session, request: requests.RecoveryKey
) -> replies.RecoveryKeyReply:
    hub.services.limits.profile_changes.spend(session.link.address)
    player, recovery = session.player, hub.services.community.recovery
    key = await recovery.make(player, session.token, request.old, request.key)
    await hub.profiles.announce(player)
    return replies.RecoveryKeyReply(key)


async def recover(hub: Context, session: Session, request: requests.Recover) -> replies.RedeemReply:
    hub.services.limits.transfers.spend(session.link.address)
    guest, token = await hub.services.community.recovery.restore(request.recovery, session.device)
    await hub.profiles.announce(guest.player)
    return replies.RedeemReply(guest.player, guest.name, token)


async def devices(
    hub: Context, session: Session, request: requests.Devices
) -> replies.DevicesReply:
    hub.services.limits.lookups.spend(session.link.address)
    holder, own = await hub.services.community.tokens.holder(session.token), hashed(session.token)
    return replies.DevicesReply(
        [
            DeviceFacts(device.id, device.name, device.added, device.seen, device.token == own)
            for device in holder.keyring.devices
        ]
    )


async def sign_out(hub: Context, session: Session, request: requests.SignOut) -> None:
    if request.others == (request.device is not None):
        raise Refusal(Code.BAD_MESSAGE, "Give either `device` or `others`")
    if request.token and not request.others:
        raise Refusal(Code.BAD_MESSAGE, "`token` goes with `others`")
    hub.services.limits.profile_changes.spend(session.link.address)
    if request.token and request.token != session.token:
        await hub.services.community.tokens.succeed(session.player, session.token, request.token)
        session.sign_in(session.player, session.name, request.token, session.known_rooms)
    player, token, own = session.player, session.token, hashed(session.token)

    def chosen(device: Device) -> bool:
        return device.token != own if request.others else device.id == request.device

    with hub.signing_out(session) if request.device == device_id(own) else nullcontext():
        await hub.services.community.tokens.sign_out(player, token, chosen, close=request.others)
        await hub.profiles.announce(player)
