"""A line is stored once and reaches its readers, and no player is shown an aside during a game."""

from collections import Counter, defaultdict

from support.simulation.rules.rule import Rule

ASIDE = "aside"
"""How spectators begin what they write during a game."""
_SLOWEST_REPLY = 10


def _log_of(frame):
    return f"contest:{frame['contest']}" if frame["contest"] else f"room:{frame['room']}"


class Chat(Rule):
    def __init__(self, oracle):
        super().__init__(oracle)
        self.logs = set()
        """The rooms and contests whose chats somebody has read."""
        self._acknowledged = {}
        """When, by each line's text."""
        self._shown = defaultdict(set)
        """By socket and log."""

    def answered(self, socket, request, reply):
        if request["type"] == "say" and reply["type"] == "ok":
            self._acknowledged[request["text"]] = self.ledger.now()
            self.oracle.counts["lines"] += 1
        elif "lines" in reply:
            self._hear(socket, reply)

    def told(self, socket, frame):
        if frame["type"] in ("chat", "line"):
            self._hear(socket, frame)

    def _hear(self, socket, frame):
        texts, key = (
            {line["text"] for line in frame.get("lines", [frame])},
            (socket, _log_of(frame)),
        )
        self._shown[key] = texts if "lines" in frame else self._shown[key] | texts
        self.logs.add(_log_of(frame))
        # A lost tail can put a finished game back in play.
        if frame["room"] and not self.oracle.dropped_tails:
            table, _ = self.oracle.latest(frame["room"])
            if table.phase == "playing" and table.seat_of(socket.player) is not None:
                asides = [text for text in texts if text.startswith(ASIDE)]
                self.require("aside", not asides, f"{socket.player} was shown {asides}")

    def compare(self, chats):
        """`chats` has the stored lines of each of `logs`, once all is quiet."""
        stored = Counter(line.text for lines in chats.values() for line in lines)
        self.require("line twice", max(stored.values(), default=0) <= 1, stored)
        for text, at in self._acknowledged.items():
            # The reply to a line in a lost tail may still have been on its way.
            if at > self.ledger.went_back_at + _SLOWEST_REPLY:
                self.require("line kept", text in stored, f"{text!r} was acknowledged")
        for (socket, log), shown in self._shown.items():
            if socket.open and log.startswith("contest:"):
                unheard = {line.text for line in chats[log]} - shown
                self.require("line heard", not unheard, f"{socket.player} never saw {unheard}")
