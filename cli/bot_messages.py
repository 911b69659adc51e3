"""The lines that the arena and a command bot exchange. docs/writing-bots.md describes them."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, TypeVar

from msgspec import MsgspecError, Struct, json

from belote_hub.bots.faults import NoMove
from belote_hub.protocol.shapes import DealFacts
from belote_hub.rules import Options, View
from belote_hub.rules.cards import Card, Move
from belote_hub.rules.seats import Seat
from belote_hub.server.table.deal_facts import deal_facts

PROTOCOL = 1
"""Raised only by a change that a bot cannot ignore. A new field is none."""
_QUOTED = 120


class _Hello(Struct, tag_field="type", tag="hello"):
    protocol: int
    rules: int
    options: dict[str, Any]


class _Turn(Struct, tag_field="type", tag="turn"):
    id: int
    seat: Seat
    hand: Sequence[Card]
    legal: Sequence[Move]
    deal: DealFacts
    seed: int


class _Ready(Struct):
    protocol: int
    rules: int = 1


class _Answer(Struct):
    id: int
    move: str


_Reply = TypeVar("_Reply", _Ready, _Answer)


def hello_line(options: Options) -> bytes:
    return json.encode(_Hello(PROTOCOL, options.rules, options.to_dict(every=True)))


def turn_line(turn_id: int, view: View) -> bytes:
    assert view.seat is not None
    # Every deal is a game's first. Its number in the match would help to work out its deck.
    deal = deal_facts(1, view)
    # The seed follows from what the bot is shown anyway, so it can tell it nothing more.
    seed = int.from_bytes(sha256(json.encode((view.seat, view.hand, deal))).digest()[:4]) >> 1
    return json.encode(_Turn(turn_id, view.seat, view.hand, view.legal, deal, seed))


def rules_in(line: bytes) -> int:
    """The version of the rules that a bot knows, from its answer to the hello."""
    ready = _read(line, _Ready, f'{{"protocol": {PROTOCOL}, "rules": 2}}')
    if ready.protocol != PROTOCOL:
        raise NoMove(f"speaks protocol {ready.protocol}, and this arena speaks {PROTOCOL}")
    return ready.rules


def move_in(line: bytes, turn_id: int) -> str:
    answer = _read(line, _Answer, f'{{"id": {turn_id}, "move": "…"}}')
    if answer.id != turn_id:
        raise NoMove(f"answered id {answer.id} when asked id {turn_id}: write one line for a turn")
    return answer.move


def _read(line: bytes, reply: type[_Reply], wanted: str) -> _Reply:
    try:
        return json.decode(line.removeprefix(BOM_UTF8), type=reply)
    except (MsgspecError, UnicodeError, RecursionError) as error:
        text = line.decode(errors="replace").strip()
        text = text if len(text) <= _QUOTED else text[:_QUOTED] + "…"
        raise NoMove(
            "printed a line that is not the protocol (a log goes to standard error)\n"
            f"  printed  {text}\n  wanted   {wanted}\n  problem  {error}"
        ) from None
