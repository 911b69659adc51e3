"""Which function serves which request."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from belote_hub.protocol import community, requests, seating, shortcuts
from belote_hub.protocol.base import Request
from belote_hub.protocol.replies import Ok
from belote_hub.server.hub.handlers import (
    creating,
    cutting_short,
    daily,
    devices,
    entering,
    greeting,
    hosting,
    latecomers,
    own_tables,
    playing,
    practising,
    profile,
    records,
)
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.session import Session

Handler = Callable[[Context, Session, Any], Awaitable[Ok | None]]

ROUTES: Mapping[type[Request], Handler] = {
    requests.Hello: greeting.hello,
    requests.Ping: greeting.ping,
    requests.ListRooms: greeting.list_rooms,
    requests.Peek: greeting.peek,
    requests.Qr: greeting.qr,
    requests.Create: creating.create,
    requests.Solo: creating.solo,
    requests.Quick: creating.quick,
    requests.Join: entering.join,
    requests.Watch: entering.watch,
    requests.Knock: latecomers.knock,
    requests.Leave: entering.leave,
    requests.Configure: hosting.configure,
    requests.Start: hosting.start,
    requests.Remove: hosting.remove,
    requests.Admit: latecomers.admit,
    requests.Move: playing.move,
    requests.Ready: playing.ready,
    requests.Rematch: playing.rematch,
    requests.Agree: playing.agree,
    requests.Pause: playing.pause,
    requests.StandIn: playing.stand_in,
    requests.React: playing.react,
    requests.Hint: playing.hint,
    requests.Promise: playing.promise,
    requests.Nonce: playing.nonce,
    requests.ShowSecret: playing.show_secret,
    requests.Record: records.record,
    seating.Unseat: hosting.unseat,
    seating.Bans: hosting.bans,
    seating.Unban: hosting.unban,
    seating.Place: hosting.place,
    seating.Draw: hosting.draw,
    seating.Swap: playing.swap,
    seating.AnswerSwap: playing.answer_swap,
    seating.Reserve: latecomers.reserve,
    seating.Tables: own_tables.tables,
    seating.GiveUp: own_tables.give_up,
    shortcuts.Claim: cutting_short.claim,
    shortcuts.Undo: cutting_short.undo,
    shortcuts.Concede: cutting_short.concede,
    shortcuts.Retry: practising.retry,
    shortcuts.Learn: practising.learn,
    community.Daily: daily.daily,
    community.Day: daily.day,
    community.Board: records.board,
    community.Game: records.game,
    community.Review: records.review,
    community.Export: records.export,
    community.Profile: profile.profile,
    community.Rename: profile.rename,
    community.Transfer: devices.transfer,
    community.PeekTransfer: devices.peek_transfer,
    community.Redeem: devices.redeem,
    community.RecoveryKey: devices.recovery_key,
    community.Recover: devices.recover,
    community.Devices: devices.devices,
    community.SignOut: devices.sign_out,
    community.DeleteProfile: profile.delete_profile,
}
