"""The closed list of requests, with what the hub answers to each."""

from collections.abc import Mapping
from typing import NamedTuple

from belote_hub.protocol import community, contests, frames, replies, requests, seating, shortcuts
from belote_hub.protocol.base import Request
from belote_hub.protocol.frames import FailedFrame, Snapshot


class Answers(NamedTuple):
    reply: type[replies.Ok] = replies.Ok
    """Any request may get an `error` instead."""
    later: tuple[type[frames.HubFrame], ...] = ()
    """The frames that may follow the `ok`, sent only to the client that asked."""


ANSWERS: Mapping[type[Request], Answers] = {
    requests.Hello: Answers(replies.HelloReply),
    requests.Create: Answers(replies.SeatReply, (Snapshot,)),
    requests.Solo: Answers(replies.SeatReply, (Snapshot,)),
    requests.Quick: Answers(later=(frames.MatchedFrame, Snapshot)),
    requests.ListRooms: Answers(replies.ListReply),
    requests.Peek: Answers(replies.PeekReply),
    requests.Join: Answers(replies.SeatReply, (Snapshot,)),
    requests.Watch: Answers(replies.RoomReply, (Snapshot,)),
    requests.Configure: Answers(),
    requests.Start: Answers(),
    requests.Move: Answers(),
    requests.Ready: Answers(),
    requests.Rematch: Answers(),
    requests.Agree: Answers(),
    requests.Record: Answers(replies.RecordReply),
    requests.Leave: Answers(),
    requests.Pause: Answers(),
    requests.StandIn: Answers(),
    requests.Remove: Answers(),
    requests.Knock: Answers(replies.RoomReply, (frames.VerdictFrame,)),
    requests.Admit: Answers(),
    requests.React: Answers(),
    requests.Hint: Answers(later=(frames.HintFrame, FailedFrame)),
    requests.Promise: Answers(),
    requests.Nonce: Answers(),
    requests.ShowSecret: Answers(),
    requests.Qr: Answers(replies.QrReply),
    requests.Ping: Answers(replies.PingReply),
    seating.Unseat: Answers(),
    seating.Bans: Answers(replies.BansReply),
    seating.Unban: Answers(),
    seating.Place: Answers(),
    seating.Draw: Answers(),
    seating.Swap: Answers(),
    seating.AnswerSwap: Answers(),
    seating.Reserve: Answers(replies.RoomReply, (frames.VerdictFrame,)),
    seating.Tables: Answers(replies.TablesReply),
    seating.GiveUp: Answers(),
    shortcuts.Claim: Answers(),
    shortcuts.Undo: Answers(later=(Snapshot,)),
    shortcuts.Concede: Answers(),
    shortcuts.Retry: Answers(replies.SeatReply, (Snapshot,)),
    shortcuts.Learn: Answers(replies.SeatReply, (Snapshot,)),
    community.Daily: Answers(replies.DailyReply, (Snapshot,)),
    community.Day: Answers(replies.DayReply),
    community.Board: Answers(replies.BoardReply),
    community.Profile: Answers(replies.ProfileReply),
    community.Game: Answers(replies.GameReply),
    community.Review: Answers(later=(frames.ProgressFrame, frames.ReviewFrame, FailedFrame)),
    community.Export: Answers(replies.ExportReply),
    community.Transfer: Answers(replies.TransferReply),
    community.Redeem: Answers(replies.RedeemReply),
    community.PeekTransfer: Answers(replies.PeekTransferReply),
    community.Rename: Answers(replies.RenameReply),
    community.Devices: Answers(replies.DevicesReply),
    community.SignOut: Answers(),
    community.RecoveryKey: Answers(replies.RecoveryKeyReply),
    community.Recover: Answers(replies.RedeemReply),
    community.DeleteProfile: Answers(),
    contests.ContestCreate: Answers(replies.ContestCodeReply),
    contests.Contest: Answers(replies.ContestReply),
    contests.Contests: Answers(replies.ContestsReply),
    contests.ContestEnter: Answers(replies.EntrantReply),
    contests.ContestWithdraw: Answers(),
    contests.ContestHelp: Answers(),
    contests.ContestRound: Answers(),
    contests.ContestTable: Answers(),
    contests.ContestSubstitute: Answers(),
    contests.ContestCorrect: Answers(),
    contests.ContestPair: Answers(),
    contests.ContestPart: Answers(),
    contests.ContestEntrant: Answers(),
    contests.ContestConfigure: Answers(),
    contests.ContestNotice: Answers(),
    contests.ContestOrganiser: Answers(),
}
