"""People chat while they play, and afterwards the chat is checked against what they met."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from belote_hub.client import HubError
from belote_hub.server.community.chats import KEPT_LINES
from support.chaos.finding import Finding
from support.chaos.witness import Talk
from support.waiting import eventually

_LOST_RING = 30
"""Seconds for a follower to be shown a line. A hub reads a quiet chat again every ten."""
_SAME_MOMENT = 1.0
"""The asides can come just before the events that end the game, in the same write."""


@dataclass
class Transcript:
    log: str
    """The name of the room's or the contest's log."""
    lines: list[dict]
    """The chat at the end."""
    talks: list[Talk]
    playing_until: list[float]
    """For each of those, until when it sat in the game. It is 0 for everybody else."""


class Chatter:
    """Has these clients write in one chat, and never so much that a line is pushed out."""

    def __init__(self, clients, rng, contest=None):
        self._clients, self._rng, self._contest = clients, rng, contest
        self._written = 0

    async def follow(self):
        await asyncio.gather(*(client.chat(self._contest) for client in self._clients))

    async def talk(self, progress):
        """Spreads its lines over the run, until `progress()` reaches 1."""
        while True:
            if self._written <= progress() * (KEPT_LINES - 1):
                self._written += 1
                try:
                    writer = self._rng.choice(self._clients)
                    await writer.say(f"line {self._written}", self._contest)
                except HubError as error:
                    if error.code not in ("unavailable", "rate_limited"):
                        raise
            if progress() >= 1:
                return
            await asyncio.sleep(self._rng.uniform(0.2, 2))

    async def transcript(self, log, playing_until=lambda client: 0):
        """The first client reads the chat again, and the others must already show as much."""
        lines = await self._clients[0].chat(self._contest)
        talks = [client.talk for client in self._clients]
        with suppress(TimeoutError):
            await eventually(lambda: not any(_unshown(lines, talk) for talk in talks), _LOST_RING)
        return Transcript(log, lines, talks, list(map(playing_until, self._clients)))


def _unshown(lines, talk):
    return [line["text"] for line in lines if talk.shown.get(line["line"]) != line["text"]]


def check_chat(transcript, tails=()):
    return [Finding(kind, transcript.log, *rest) for kind, *rest in _findings(transcript, tails)]


def _findings(transcript, tails):
    lines, talks = transcript.lines, transcript.talks
    stored = Counter(line["text"] for line in lines)
    for text, count in stored.items():
        if count > any(text in talk.sent for talk in talks):
            yield "chat twice", f"{text!r} is stored {count} times, which nobody asked for"
    for talk, until in zip(talks, transcript.playing_until, strict=True):
        for line in (line for line in talk.said if line.text not in stored):
            excused = any(tail.explains_line(transcript.log, line) for tail in tails)
            yield "chat lost", f"{line.text!r} was acknowledged", excused
        if unshown := _unshown(lines, talk):
            yield "chat unheard", f"a follower was never shown {unshown}"
        for text in (line["text"] for line in lines if line["aside"]):
            if talk.heard_at.get(text, until) < until - _SAME_MOMENT:
                yield "chat leak", f"a player was shown the aside {text!r} during the game"
