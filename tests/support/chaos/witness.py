"""The real client library, with a record of all that it was sent and all that it was promised."""

import re
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from belote_hub.client import Client
from belote_hub.client.fold import apply_events

_CARD = re.compile(r"\b[789TJQKA][SHDC]\b")
_HASH = re.compile(r"[0-9a-f]{64}")


class Sight(NamedTuple):
    """One viewer's table after one frame."""

    at: float
    seq: int
    seat: int | None
    deal: int | None
    moves: str
    totals: tuple
    rest: str
    """What else every viewer must agree on at this `seq`."""
    cards: str
    """Every card that the frame names, wherever in it."""


class Ack(NamedTuple):
    at: float
    deal: int
    index: int
    move: str


@dataclass
class Testimony:
    sights: list[Sight] = field(default_factory=list)
    offered: set[tuple] = field(default_factory=set)
    """Each move that was sent, as deal, index and move."""
    acks: list[Ack] = field(default_factory=list)
    hashes: set[str] = field(default_factory=set)
    """Everything shaped like the game's secret that came before the game was over."""
    errors: list[str] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    """From sending each move to seeing it on the table, reconnects and all."""
    connections: int = 0


def cards_named(frame):
    """Every card anywhere in a frame, but for its token: one in 5,000 has a part such as `7C-`."""
    return " ".join(_CARD.findall(repr({**frame, "token": None})))


def moves_of(deal):
    cards = [card for trick in deal["tricks"] for card in trick["cards"]]
    return [bid["move"] for bid in deal["bids"]] + cards + [play["card"] for play in deal["trick"]]


class Witness(Client):
    def __init__(self, addresses, **options):
        super().__init__(addresses, **options)
        self.testimony = Testimony()
        self._seen = None
        # Below the library, so that frames and fields which it ignores are examined too.
        codec = self._channel.codec
        decode = codec.decode

        def listen(data):
            self._note(decode(data))
            return decode(data)

        codec.decode = listen

    def cut(self):
        self._channel.drop()

    def _note(self, frame):
        testimony, text = self.testimony, repr(frame)
        if frame["type"] == "snapshot":
            self._seen = frame
        elif frame["type"] == "events":
            apply_events(self._seen, frame)
        elif frame["type"] == "error":
            testimony.errors.append(frame["code"])
        testimony.connections += "token" in frame
        seen, cards = self._seen, cards_named(frame)
        if seen is None or seen["phase"] != "over":
            testimony.hashes.update(_HASH.findall(text))
        if seen and (cards or "seq" in frame):
            deal, turn, fairness = seen["deal"], seen["turn"] or {}, seen["fairness"] or {}
            players = [(seat["player"], seat["stand_in"]) for seat in seen["seats"]]
            rest = (seen["phase"], turn.get("number"), turn.get("deadline"), seen["awaiting"])
            testimony.sights.append(
                Sight(
                    time.monotonic(),
                    seen["seq"],
                    seen["seat"],
                    deal and deal["number"],
                    " ".join(moves_of(deal)) if deal else "",
                    tuple(seen["totals"]),
                    str(hash(repr((rest, players, fairness.get("promises"))))),
                    cards,
                )
            )

    async def move(self, move, turn=None):
        deal, began = self.table.snapshot["deal"], time.monotonic()
        place = deal["number"], len(moves_of(deal)), move
        self.testimony.offered.add(place)
        await super().move(move, turn)
        self.testimony.acks.append(Ack(time.monotonic(), *place))
        self.testimony.waits.append(time.monotonic() - began)
