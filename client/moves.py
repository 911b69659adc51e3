"""Making a move exactly once, whatever is lost on the way."""

from collections.abc import Callable

from belote_hub.client.channel import Channel
from belote_hub.client.errors import HubError
from belote_hub.client.retry import Retry
from belote_hub.client.table import Table
from belote_hub.client.websocket import SocketLost
from belote_hub.protocol.errors import Code
from belote_hub.rules import View
from belote_hub.rules.cards import Move
from belote_hub.rules.history import move_index, moves_made
from belote_hub.rules.notation import PASS


async def make_move(channel: Channel, move: Move, turn: int | None) -> None:
    """Make a move and wait until the table shows it.

    It is never made twice, nor for another turn.
    """
    state, table = channel.state, channel.state.current_table()
    rewinds, retry, view = state.rewinds, Retry(channel.patience), table.view
    if turn is None and (turn := table.turn) is None:
        raise HubError(Code.NOT_YOUR_TURN.value, "It is nobody's turn")
    deal = table.snapshot["deal"] and table.snapshot["deal"]["number"]
    was_legal = turn == table.turn and move in table.legal

    def turn_is_over() -> bool:
        return table.turn != turn or state.rewinds != rewinds or state.table is not table

    request = {"type": "move", "turn": turn, "move": move}
    state.notebook.asked(request)
    in_doubt = False
    while True:
        try:
            socket = await channel.open_socket()
            if state.rewinds != rewinds or (in_doubt and turn_is_over()):
                break
            await socket.ask(request)
        except (SocketLost, HubError) as error:
            if in_doubt and isinstance(error, HubError) and error.code == Code.STALE_TURN:
                # Our own first try may have ended the turn. Its events would be on their way.
                await channel.until_or_timeout(turn_is_over)
                break
            await retry.after(error)
            in_doubt = True
        else:
            if await _shown(channel, turn_is_over):
                return
            break
    if not (in_doubt and was_legal and view and _was_made(table, deal, view, move)):
        raise HubError(Code.STALE_TURN.value, "The table went on without that move")


async def _shown(channel: Channel, turn_is_over: Callable[[], bool]) -> bool:
    """Whether the table goes on to show a move that the hub acknowledged.

    A store that fails over can lose it. The next snapshot then shows the same turn.
    """
    before = channel.state.snapshots
    await channel.until(lambda: turn_is_over() or channel.state.snapshots > before)
    return turn_is_over()


def _was_made(table: Table, deal: int, before: View, move: Move) -> bool:
    """Whether `move`, and no other, followed the view `before` in that deal."""
    now = table.view
    if now and table.snapshot["deal"]["number"] == deal:
        index = move_index(before)
        return moves_made(now)[index : index + 1] == [move]
    # A later deal has begun. Only a forced card, or a pass in a thrown-in deal, is still certain.
    row = next((row for row in table.snapshot["sheet"] if row["number"] == deal), None)
    if row is None:
        return False
    return move == PASS if row["outcome"] == "passed" else len(before.legal) == 1
