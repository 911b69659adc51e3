"""The requests that take more than one reply: slow ones, entering a room, and a move."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from belote_hub.client.errors import HubError
from belote_hub.client.link import Link, LinkLost, refusal
from belote_hub.client.retry import Retry
from belote_hub.client.session import Session
from belote_hub.client.state import Place, State
from belote_hub.client.table import Table
from belote_hub.protocol.base import Frame
from belote_hub.protocol.errors import Code
from belote_hub.rules import View
from belote_hub.rules.cards import Move


def current_table(state: State) -> Table:
    if state.table is None:
        why = (
            f"You are no longer in the room ({state.left})" if state.left else "You are in no room"
        )
        raise HubError(Code.NOT_SEATED.value, why)
    return state.table


async def slow_request(
    session: Session, request: Frame, result: str, progress: Callable[[Frame], None] | None = None
) -> Frame:
    """The later frame of type `result`. Other frames that echo the id go to `progress`."""
    request, retry = {**request, "id": secrets.token_hex(6)}, Retry(session.patience)
    while True:
        try:
            return await _ask_slowly(await session.live_link(), request, result, progress)
        except (LinkLost, HubError) as error:
            await retry.after(error)


async def _ask_slowly(
    link: Link, request: Frame, result: str, progress: Callable[[Frame], None] | None
) -> Frame:
    answer: asyncio.Future[Frame] = asyncio.get_running_loop().create_future()

    def listen(frame: Frame) -> None:
        ours = frame.get("id") == request["id"]
        # A `verdict` has no id.
        final = (ours and frame["type"] == "failed") or (
            frame["type"] == result and (ours or "id" not in frame)
        )
        if final and not answer.done():
            answer.set_result(frame)
        elif ours and progress:
            asyncio.get_running_loop().call_soon(progress, frame)

    link.listeners.append(listen)
    try:
        await link.ask(request)
        either: list[asyncio.Future[Any]] = [answer, link.reader]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    finally:
        link.listeners.remove(listen)
    if not answer.done():
        raise LinkLost("the connection closed")
    if answer.result()["type"] == "failed":
        raise refusal(answer.result())
    return answer.result()


async def move_out(session: Session, request: Frame, result: str | None = None) -> Frame:
    """Send a request that, if granted, takes the connection out of the room that it is in."""
    session.moving = True
    try:
        if result:
            return await slow_request(session, request, result)
        return await session.request(request)
    except BaseException:
        if session.strayed and session.state.place and session.link:
            # Refused, and on a connection that never went back to the old room: the next one will.
            session.link.abort()
        raise
    finally:
        session.moving = session.strayed = False


async def enter(session: Session, request: Frame, result: str | None = None) -> Table:
    """Send a request that a snapshot follows, and wait for that snapshot."""
    state, before = session.state, session.state.snapshots
    state.left = None
    reply = await move_out(session, request, result)

    def arrived() -> bool:
        here = state.table is not None and state.table.room == reply["room"]
        return here and state.snapshots > before

    if not arrived():
        state.place = Place(reply["room"], reply.get("claim"))
        await session.until(lambda: arrived() or state.place is None)
    return current_table(state)


async def make_move(session: Session, move: Move, turn: int | None) -> None:
    """Returns once the table shows the move. It is never made twice, nor for another turn."""
    state, table = session.state, current_table(session.state)
    rewinds, retry, view = state.rewinds, Retry(session.patience), table.view
    if turn is None and (turn := table.turn) is None:
        raise HubError(Code.NOT_YOUR_TURN.value, "It is nobody's turn")
    deal = table.snapshot["deal"] and table.snapshot["deal"]["number"]
    answerable = turn == table.turn and move in table.legal

    def passed() -> bool:
        return table.turn != turn or state.rewinds != rewinds or state.table is not table

    in_doubt = False
    while True:
        try:
            link = await session.live_link()
            if state.rewinds != rewinds or (in_doubt and passed()):
                break
            await link.ask({"type": "move", "turn": turn, "move": move})
        except (LinkLost, HubError) as error:
            if in_doubt and isinstance(error, HubError) and error.code == Code.STALE_TURN:
                # Perhaps by our own first try, whose events are on their way.
                with suppress(TimeoutError):
                    async with asyncio.timeout(session.timeout):
                        await session.until(passed)
                break
            await retry.after(error)
            in_doubt = True
        else:
            if await _shown(session, passed):
                return
            break
    if not (in_doubt and answerable and view and _was_made(table, deal, view, move)):
        raise HubError(Code.STALE_TURN.value, "The table went on without that move")


async def _shown(session: Session, passed: Callable[[], bool]) -> bool:
    """A store that fails over can lose even an acknowledged move. The next snapshot tells."""
    before = session.state.snapshots
    await session.until(lambda: passed() or session.state.snapshots > before)
    return passed()


def _was_made(table: Table, deal: int, before: View, move: Move) -> bool:
    now = table.view
    if now and table.snapshot["deal"]["number"] == deal:
        place = len(before.bids) + len(before.plays)
        moves = [*now.bids, *(card for _, card in now.plays)]
        return moves[place : place + 1] == [move]
    # The deal is out of sight. Only its last card, or a pass that threw it in, is still certain.
    row = next((row for row in table.snapshot["sheet"] if row["number"] == deal), None)
    if row is None:
        return False
    return move == "pass" if row["outcome"] == "passed" else len(before.legal) == 1
