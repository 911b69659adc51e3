"""A program of the first release never meets an option that it cannot read."""

import json

from belote_hub.rules import Options
from support.simulation.rules.rule import Rule

_LATER = Options().to_dict(every=True).keys() - Options().to_dict().keys() - {"capot", "deals"}
"""Those two names have other uses in a frame."""


class OldPrograms(Rule):
    def __init__(self, oracle):
        super().__init__(oracle)
        self._old = set()

    def answered(self, socket, request, reply):
        if request["type"] == "hello" and "player" in reply and request.get("rules") == 1:
            self._old.add(socket)
        self._judge(socket, reply)

    def shown(self, socket):
        self._judge(socket, socket.state["options"])

    def _judge(self, socket, told):
        if socket in self._old:
            text = json.dumps(told)
            met = [name for name in _LATER if f'"{name}":' in text]
            self.require("old program", not met, f"{socket.player} was told {text}")
