"""The real client library, with a record of all that it was sent and all that it was promised."""

import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from belote_hub.client import Client
from belote_hub.client.fold import apply_events

_CARD = re.compile(r"\b[789TJQKA][SHDC]\b")
_HASH = re.compile(r"[0-9a-f]{64}")


class Sight(NamedTuple):
    """One viewer's table after one frame."""

    at: float
    """When this connection was first shown it. A frame about who is online leaves it as it is."""
    hub: str
    seq: int
    seat: int | None
    deal: int | None
    moves: str
    totals: tuple
    rest: str
    """What else every viewer must agree on at this `seq`."""
    cards: str
    """Every card that the frame names, wherever in it."""

    @property
    def table(self):
        return self.seq, self.deal, self.moves, self.totals, self.rest


class Ack(NamedTuple):
    at: float
    hub: str
    ok: bool
    """The hub said so. Otherwise its reply was lost, and the library saw the move on the table."""
    deal: int
    after: tuple
    """The moves that were on the table when it was chosen."""
    move: str

    @property
    def index(self):
        return len(self.after)


class Line(NamedTuple):
    """A line of chat that the hub acknowledged."""

    at: float
    hub: str
    text: str
    repeated: bool


@dataclass
class Testimony:
    """What one client met in one room."""

    sights: list[Sight] = field(default_factory=list)
    offered: set[tuple] = field(default_factory=set)
    """Each move that was sent, as deal, index and move."""
    acks: list[Ack] = field(default_factory=list)
    hashes: set[str] = field(default_factory=set)
    """Everything shaped like the game's secret that came before the game was over."""
    errors: list[str] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    """From sending each move to seeing it on the table, reconnects and all."""
    ended_at: float | None = None
    """When it first saw the game over."""


@dataclass
class Talk:
    """What one client wrote and read in the one chat that it follows."""

    said: list[Line] = field(default_factory=list)
    sent: Counter = field(default_factory=Counter)
    shown: dict = field(default_factory=dict)
    """The texts that it now shows, by the lines' ids."""
    heard_at: dict = field(default_factory=dict)
    """When each text first came."""


def cards_named(frame):
    """Every card anywhere in a frame, but for its token: one in 5,000 has a part such as `7C-`."""
    return " ".join(_CARD.findall(repr({**frame, "token": None})))


def moves_of(deal):
    cards = [card for trick in deal["tricks"] for card in trick["cards"]]
    return [bid["move"] for bid in deal["bids"]] + cards + [play["card"] for play in deal["trick"]]


class Witness(Client):
    def __init__(self, addresses, **options):
        super().__init__(addresses, **options)
        self.testimonies = defaultdict(Testimony)
        """By room."""
        self.talk, self.connections = Talk(), 0
        self._seen = self._last_sight = self._unanswered = None
        # Below the library, so that frames and fields which it ignores are examined too.
        codec = self._channel.codec
        encode, decode = codec.encode, codec.decode

        def mark(request):
            if request["type"] == "say":
                self.talk.sent[request["text"]] += 1
            return encode({**request, "id": "move"} if request["type"] == "move" else request)

        def listen(data):
            self._note(decode(data))
            return decode(data)

        codec.encode, codec.decode = mark, listen

    def cut(self):
        self._channel.drop()

    @property
    def hub(self):
        return self._channel.address.url

    @property
    def _testimony(self):
        return self.testimonies[self._seen and self._seen["room"]]

    def _note(self, frame):
        if frame["type"] == "snapshot":
            self._seen = frame
        elif frame["type"] == "events":
            apply_events(self._seen, frame)
        elif frame["type"] == "error":
            self._testimony.errors.append(frame["code"])
        elif frame["type"] == "ok" and frame.get("id") == "move":
            self._acknowledge(ok=True)
        elif frame["type"] == "line" or "lines" in frame:
            self._note_lines(frame)
        elif "token" in frame:
            self.connections, self._last_sight = self.connections + 1, None
        testimony, seen, cards = self._testimony, self._seen, cards_named(frame)
        if seen is None or seen["phase"] != "over":
            testimony.hashes.update(_HASH.findall(repr(frame)))
        elif testimony.ended_at is None:
            testimony.ended_at = time.monotonic()
        if seen and (cards or frame["type"] in ("snapshot", "events")):
            sight, last = self._sight(cards), self._last_sight
            if last and last.table == sight.table:
                sight = sight._replace(at=last.at)
            testimony.sights.append(sight)
            self._last_sight = sight

    def _sight(self, cards):
        seen = self._seen
        deal, turn, fairness = seen["deal"], seen["turn"] or {}, seen["fairness"] or {}
        players = [(seat["player"], seat["stand_in"]) for seat in seen["seats"]]
        rest = (seen["phase"], turn.get("number"), turn.get("deadline"), seen["awaiting"])
        return Sight(
            time.monotonic(),
            self.hub,
            seen["seq"],
            seen["seat"],
            deal and deal["number"],
            " ".join(moves_of(deal)) if deal else "",
            tuple(seen["totals"]),
            str(hash(repr((rest, players, fairness.get("promises"))))),
            cards,
        )

    def _note_lines(self, frame):
        if "lines" in frame:
            self.talk.shown.clear()
        for line in frame.get("lines", [frame]):
            self.talk.shown[line["line"]] = line["text"]
            self.talk.heard_at.setdefault(line["text"], time.monotonic())

    def _acknowledge(self, *, ok):
        move, self._unanswered = self._unanswered, None
        if move is not None:
            self._testimony.acks.append(Ack(time.monotonic(), self.hub, ok, *move))

    async def move(self, move, turn=None):
        deal, began = self.table.snapshot["deal"], time.monotonic()
        before = tuple(moves_of(deal))
        self._testimony.offered.add((deal["number"], len(before), move))
        self._unanswered = deal["number"], before, move
        await super().move(move, turn)
        self._acknowledge(ok=False)
        self._testimony.waits.append(time.monotonic() - began)

    async def say(self, text, contest=None):
        await super().say(text, contest)
        self.talk.said.append(Line(time.monotonic(), self.hub, text, self.talk.sent[text] > 1))
