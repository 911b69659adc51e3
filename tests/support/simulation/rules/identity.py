"""The hub owns a profile, and every device follows it."""

from collections import defaultdict

from support.simulation.history import holders
from support.simulation.rules.rule import Rule

_CAUSES = {"deleted": "delete_profile", "signed_out": "sign_out"}


class Identity(Rule):
    def __init__(self, oracle):
        super().__init__(oracle)
        self._owners = {}
        """By token."""
        self._ended = set()
        """The tokens that the hub has agreed to end."""
        self._tokens, self._names = {}, {}
        """By socket: its token, and the name that it was last told."""
        self._chosen = defaultdict(list)
        """By player: each name that the hub accepted."""

    def answered(self, socket, request, reply):
        kind, player = request["type"], socket.player
        if reply.get("code") == "bad_token" and kind == "hello":
            self._judge_refusal(request["token"], reply["reason"])
        if "code" in reply:
            return
        if "token" in reply:
            self._owners.setdefault(reply["token"], reply["player"])
        if kind == "hello":
            self._tokens[socket], self._names[socket] = reply["token"], reply["name"]
        elif kind == "rename":
            self._chosen[player].append(request["name"])
        elif kind in _CAUSES.values():
            kept = self._tokens[socket] if kind == "sign_out" else None
            self._ended |= {t for t in self._owners if self._owners[t] == player} - {kept}

    def _judge_refusal(self, token, reason):
        asked = self.ledger.requests(self._owners[token], _CAUSES.get(reason), since=0)
        true = asked or (reason == "unknown" and self.oracle.dropped_tails)
        self.require("token kept", true, f"{self._owners[token]}'s token is refused as {reason}")

    def told(self, socket, frame):
        if frame["type"] == "profile":
            self._names[socket] = frame["name"]

    def at_rest(self):
        for socket, token in self._tokens.items():
            if token in self._ended and not self.oracle.dropped_tails:
                self.require("token ended", not socket.open, f"{socket.player} is still signed in")

    def audit(self, profile, tables):
        player, name = profile["player"], profile["name"]
        renames = self.ledger.requests(player, "rename", since=0)
        # A rename with no clear answer may be half done, and a lost tail may take one back.
        if not renames or len(renames) > len(self._chosen[player]) or self.oracle.dropped_tails:
            return
        self.require("name kept", name == self._chosen[player][-1], f"{player} is {name}")
        told = {n for socket, n in self._names.items() if socket.player == player and socket.open}
        self.require("devices follow", told <= {name}, f"{player} is {name}, and was told {told}")
        for table in tables:
            if (seat := holders(table).get(player)) is not None:
                shown = table.sitter(seat).name
                self.require("seats follow", shown == name, f"{name} is {shown} in {table.code}")
