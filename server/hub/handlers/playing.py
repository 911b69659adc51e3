"""What a seated player does."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVarTuple

from belote_hub.protocol import requests
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.events import ReactionEvent
from belote_hub.protocol.frames import HintFrame
from belote_hub.protocol.replies import LookBackReply
from belote_hub.protocol.results import ReasonFacts
from belote_hub.protocol.seating import AnswerSwap, Swap
from belote_hub.rules.view import View
from belote_hub.server.hub.handlers.as_shown import commit_as_shown
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.rooms.bot_moves import explaining
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.session import Session
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.table import absence, dealing, partners, playing, seating, starting
from belote_hub.server.table.changes import Change
from belote_hub.server.table.deal_facts import past_deal
from belote_hub.server.table.state import TableState
from belote_hub.server.thinking.thinkers import Busy

_Arguments = TypeVarTuple("_Arguments")

_COACH_SEED = b"coach"
"""The same for everybody, so that advice depends on the view alone and never varies."""
_SLOW_COACH = 3.0


def move(hub: Context, session: Session, request: requests.Move) -> Awaitable[None]:
    room, turn, paced = hub.seated_room(session), request.turn, hub.services.config.pace > 0
    return commit_as_shown(room, session, turn, playing.move, turn, request.move, paced)


async def _commit(
    hub: Context,
    session: Session,
    decide: Callable[[TableState, str, *_Arguments], Change | None],
    *arguments: *_Arguments,
) -> None:
    """Store what `decide(table, player, *arguments)` says."""
    async with hub.seated_room(session).log.lock() as writer:
        await writer.commit(lambda table: decide(table, session.player, *arguments))


async def ready(hub: Context, session: Session, request: requests.Ready) -> None:
    await _commit(hub, session, playing.ready, request.deal)


async def rematch(hub: Context, session: Session, request: requests.Rematch) -> None:
    hub.services.house.require_open()
    await _commit(hub, session, starting.vote_rematch, request.game, request.terms)


async def agree(hub: Context, session: Session, request: requests.Agree) -> None:
    await _commit(hub, session, starting.agree, request.terms)


async def swap(hub: Context, session: Session, request: Swap) -> None:
    def decide(table: TableState, player: str) -> Change | None:
        return partners.ask_to_swap(table, player, request.player, room.presence)

    room = hub.seated_room(session)
    await _commit(hub, session, decide)


async def answer_swap(hub: Context, session: Session, request: AnswerSwap) -> None:
    await _commit(hub, session, partners.answer_swap, request.player, request.accept)


async def pause(hub: Context, session: Session, request: requests.Pause) -> None:
    room = hub.seated_room(session)

    def decide(table: TableState, player: str) -> Change | None:
        ran = room.clock_has_run()
        return absence.pause(table, player, request.paused, request.until_back, ran)

    await _commit(hub, session, decide)


async def promise(hub: Context, session: Session, request: requests.Promise) -> None:
    await _commit(hub, session, dealing.promise, request.game, request.hash)


async def nonce(hub: Context, session: Session, request: requests.Nonce) -> None:
    await _commit(hub, session, dealing.reveal, request.game, request.nonce)


async def show_secret(hub: Context, session: Session, request: requests.ShowSecret) -> None:
    """A spectator may hold the secret too."""
    if (here := hub.rooms.of(session)) is None:
        raise Refusal(Code.NOT_SEATED, "You are not in a room")
    async with hub.rooms.visit(here.code) as (_, writer):
        await writer.commit(lambda table: dealing.show_secret(table, request.game, request.secret))


async def stand_in(hub: Context, session: Session, request: requests.StandIn) -> None:
    room, seat, on = hub.seated_room(session), request.seat, request.on

    def decide(table: TableState, player: str) -> Change | None:
        waited = monotonic() - room.log.times.monotonic(table.turn_began)
        long_turn = waited >= 1000 * hub.services.timings.idle
        return absence.call_stand_in(table, player, seat, on, room.presence, long_turn=long_turn)

    await _commit(hub, session, decide)


async def react(hub: Context, session: Session, request: requests.React) -> None:
    room = hub.seated_room(session)
    seat = seating.require_seat(room.table, session.player)
    hub.services.limits.reactions.spend(session.player)
    await hub.services.community.silences.require_none(session.player)
    await room.announce(ReactionEvent(seat, request.phrase))


async def look_back(hub: Context, session: Session, request: requests.LookBack) -> LookBackReply:
    """A spectator may ask too."""
    room = hub.shown_room(session)
    match = room.table.match
    played = [each for each in (match.played if match else ()) if each.number == request.number]
    if match is None or not played:
        raise Refusal(Code.NOT_ALLOWED, "This game has no finished deal of that number")
    hub.services.limits.replays.spend(session.link.address)
    return LookBackReply(past_deal(match, played[0]))


async def hint(hub: Context, session: Session, request: requests.Hint) -> None:
    room, services = hub.seated_room(session), hub.services
    services.limits.hints.check(session.player)
    await commit_as_shown(room, session, request.turn, playing.hint, request.turn)
    view = room.table.view(seating.require_seat(room.table, session.player))
    services.limits.hints.spend(session.player)
    services.tasks.spawn(_advise(room, session, request, view))


async def _advise(room: Room, session: Session, request: requests.Hint, view: View) -> None:
    assert view.seat is not None
    try:
        with explaining(
            view.seat, room.services.thinkers, partial(room.whisper, session), _SLOW_COACH
        ):
            advice = await room.services.thinkers.advise(view, _COACH_SEED)
    except Busy:
        busy = Refusal(Code.BOTS_BUSY, "The coach is busy: try again in a moment")
        session.send_failure(request, busy)
    except Exception as error:
        session.send_failure(request, error)
    else:
        reasons = [ReasonFacts(*reason) for reason in advice.reasons]
        against = {card: [ReasonFacts(*r) for r in why] for card, why in advice.against.items()}
        frame = HintFrame(request.turn, advice.move, advice.values, reasons, against)
        session.send_result(request, frame)
