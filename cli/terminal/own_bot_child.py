"""The process in which `belote play` runs a `module:Class` bot, for one seat.

Whatever the bot prints, reads or breaks stays here, away from the screen and the hub.
"""

import os
import random
import sys
import tempfile
from typing import BinaryIO, NamedTuple

from belote_hub.bots import make_bot
from belote_hub.bots.bot import require_rules
from belote_hub.bots.faults import NoMove, describe_position, fault_of
from belote_hub.rules import Malformed, View, parse_move
from belote_hub.rules.cards import Move
from belote_hub.rules.errors import quoted
from belote_hub.server.child import Parent

_KEPT_OUTPUT = 1000


class Choice(NamedTuple):
    move: Move
    printed: str
    """The end of what the bot has printed since its last move."""


def main(parent: Parent) -> None:
    """Answer a name and options with the bot's `rules`, and then each view with a `Choice`."""
    parent.when_gone(lambda: os._exit(0))
    # An installed command does not look in the current folder, where a bot's author works.
    sys.path.append(os.getcwd())
    with tempfile.TemporaryFile("w+b", buffering=0) as output:
        for stream in sys.stdout, sys.stderr:
            os.dup2(output.fileno(), stream.fileno())
        name, options = parent.receive()
        try:
            bot = make_bot(name)
            require_rules(name, bot, options)
        except ValueError as error:
            parent.answer(error)
            return
        parent.answer(getattr(bot, "rules", 1))
        rng = random.Random()
        while True:
            view, label = parent.receive()
            try:
                move = _legal_move(bot.choose(view, rng), view)
                parent.answer(Choice(move, _take_end(output)))
            except (Exception, SystemExit) as error:
                parent.answer(fault_of(name, error, describe_position(view, label)))


def _legal_move(chosen: object, view: View) -> Move:
    try:
        move = parse_move(chosen) if isinstance(chosen, str) else None
    except Malformed:
        move = None
    if move is None or move not in view.legal:
        raise NoMove(f"made the illegal move {quoted(chosen)}")
    return move


def _take_end(output: BinaryIO) -> str:
    sys.stdout.flush()
    sys.stderr.flush()
    output.seek(max(0, output.seek(0, os.SEEK_END) - _KEPT_OUTPUT))
    end = output.read()
    output.seek(0)
    output.truncate()
    return end.decode(errors="replace")
