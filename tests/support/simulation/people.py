"""Simulated people, who play, dawdle, drop out and press every button."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from belote_hub.rules import shuffle
from support.records import random_move
from support.simulation.oracle import NETWORK
from support.simulation.socket import Lost
from support.simulation.tricks import try_a_trick

_MOST_PEOPLE = 12
_OLD_PROGRAMS = "2"
"""One key in eight is below this."""


@dataclass
class Party:
    """People who mean to share a table."""

    kind: str
    options: dict
    settings: dict
    room: str | None = None


class Person:
    def __init__(self, world, party, rng, *, watching=False, address=None):
        self.world, self.party, self.rng, self.watching = world, party, rng, watching
        self.address = f"{NETWORK}{address or rng.randrange(10, 250)}"
        self.guest = self.vanishes = False
        """A guest goes after one game or one refusal. One who vanishes does not wait for either."""
        self.socket = self.token = self.place = None
        """`place` is the room and claim to resume."""
        self.old_tabs, self.phones = [], []
        self.nonce = rng.randbytes(16).hex() if rng.random() < 0.7 else None
        self._key = rng.randbytes(4).hex()
        self.rules = 1 if self._key < _OLD_PROGRAMS else 2
        self._last_move = None
        self._gone = False
        self._secrets = {}

    async def live(self):
        while not self._gone:
            try:
                await self._connect()
                while self.socket.open:
                    await self._step()
            except Lost:
                pass
            if self.socket and self.socket.close_code == 4001:
                self.world.oracle.replaced(self, None)
                self.place = None
            await asyncio.sleep(self.rng.uniform(0.05, 1))

    def close_idle_tabs(self):
        """An old tab that still has the seat would keep the table waiting for ever."""
        for socket in self.old_tabs:
            new = self.socket and self.socket.state
            if not (new and new["claim"] and socket.state and socket.state["room"] == new["room"]):
                socket.cut()

    def go_home(self):
        for socket in (self.socket, *self.old_tabs, *(phone.socket for phone in self.phones)):
            if socket:
                socket.cut()

    def bring_guest(self, *, address=None, vanishes=False):
        if len(self.world.people) < _MOST_PEOPLE:
            guest = Person(self.world, self.party, self.world.new_rng())
            guest.guest, guest.vanishes, guest.address = True, vanishes, address or guest.address
            self.world.add_person(guest)
            return True
        return False

    async def profile(self):
        """Their profile and tables, as a new connection is told them."""
        socket = await self.world.connect(self)
        known = self.token and "code" not in await socket.ask("hello", token=self.token, rules=2)
        profile = known and await socket.ask("profile") | await socket.ask("tables")
        socket.cut()
        return profile

    async def _connect(self):
        self.socket = None
        self.socket = await self.world.connect(self)
        nonces = self.nonce is not None
        while "code" in (
            reply := await self.socket.insist(
                "hello", token=self.token, nonces=nonces, updates=True, rules=self.rules
            )
        ):
            self.token = self.place = None
        self.token, self.socket.player = reply["token"], reply["player"]
        if self.place and self.place[1]:
            room, claim = self.place
            as_the_page_does = {"returning": True} if self.rng.random() < 0.7 else {}
            reply = await self.enter("join", room=room, resume=claim, **as_the_page_does)
            if reply.get("code") == "replaced":
                self.world.oracle.replaced(self, room)

    async def enter(self, kind, **fields):
        self.place = self.place if "resume" in fields else None
        reply = await self.socket.insist(kind, **fields)
        self.place = (reply["room"], reply.get("claim")) if "room" in reply else None
        await self.socket.ask("ping")
        return reply

    async def leave(self, room):
        self.place = None
        await self.socket.insist("leave", room=room)
        self.socket.state = None

    async def ask_for_a_seat(self, room):
        """Knock or queue, whichever the table has, and wait a while for the verdict."""
        socket, listing = self.socket, (await self.socket.insist("peek", room=room)).get("listing")
        if listing is None:
            return False
        socket.verdict = None
        if "reserve" in listing["allows"]:
            reply = await self.socket.insist("reserve", room=room)
        else:
            empty = [s for s in listing["seats"] if s["bot"] or s["stand_in"] or not s["online"]]
            seat = self.rng.choice(empty or listing["seats"])["seat"]
            if "code" not in (reply := await self.socket.insist("knock", room=room, seat=seat)):
                socket.state = None
        if "code" in reply:
            return False
        if self.vanishes:
            await asyncio.sleep(self.rng.choice([0, 0.3, 2]))
            self._go_for_good()
        await self.world.until(lambda: socket.verdict is not None or not socket.open, 40)
        if socket.verdict:
            await self.enter("join", room=room)
        return True

    def _go_for_good(self):
        self._gone = True
        self.socket.cut()
        raise Lost

    async def _find_a_table(self):
        party = self.party
        if self.guest:
            if party.room and not self._calm:
                await self.ask_for_a_seat(party.room)
            if self.socket.state is None:
                self._go_for_good()
        elif party.kind == "quick" and not self.watching and not (party.room and self._calm):
            await self.enter("quick", options=party.options)
            party.room = self.socket.state["room"] if self.socket.state else party.room
        elif party.room is None and not self.watching:
            fields = {"options": party.options, "settings": party.settings, "key": self._key}
            reply = await self.enter(party.kind, **fields)
            party.room = party.room or reply.get("room")
            if reply.get("room") != party.room:
                await self.enter("join", room=party.room)
        elif party.room:
            code = (await self.enter("watch" if self.watching else "join", room=party.room)).get(
                "code"
            )
            if code == "unknown_room":
                party.room, self._key = None, self.rng.randbytes(4).hex()
            elif code == "room_full" and not self._calm:
                await self.ask_for_a_seat(party.room)
        if self.socket.state is None:
            await asyncio.sleep(self.rng.uniform(1, 6))

    @property
    def _calm(self):
        return self.world.weather.calm

    async def _step(self):
        socket = self.socket
        socket.stirred.clear()
        if socket.state is None:
            await self._find_a_table()
            return
        state = socket.state
        self.place = state["room"], state["claim"]
        if state["fairness"] and state["fairness"]["secret"]:
            self._secrets[state["game"]] = state["fairness"]["secret"]
        if self.guest and state["phase"] == "over":
            await self.leave(state["room"])
            self._go_for_good()
        if not self._calm and self.rng.random() < self.world.weather.whims:
            await self._whim(state)
        elif not self._calm and await try_a_trick(self, state):
            return
        else:
            await self._play_or_wait(state)

    async def _play_or_wait(self, state):
        if not await self._do_what_is_due(state):
            with suppress(TimeoutError):
                async with asyncio.timeout(3):
                    await self.socket.stirred.wait()

    async def _do_what_is_due(self, state):
        seat, turn, fairness, rng = state["seat"], state["turn"], state["fairness"], self.rng
        host, game = state["host"] == self.socket.player, state["game"]
        stage = fairness["stage"] if fairness and seat in fairness["expected"] else None
        asked = [swap["player"] for swap in state["swaps"] if swap["other"] == self.socket.player]
        if state["phase"] == "playing" and state["ranked"] and game in self._secrets:
            await self.socket.ask("show_secret", game=game, secret=self._secrets[game])
        elif seat is not None and seat ^ 2 in state["conceding"]:
            await self.socket.ask("concede", game=game, on=rng.random() < 0.5)
        elif turn and "claim" in turn and rng.random() < 0.7:
            await self.socket.ask("claim", turn=turn["number"])
        elif turn and "legal" in turn:
            dawdles = not self._calm and rng.random() < min(0.03, 3 * self.world.weather.whims)
            request = self._last_move = {
                "turn": turn["number"],
                "move": random_move(rng, turn["legal"]),
            }
            self.world.oracle.chose(self.socket, request)
            await asyncio.sleep(rng.uniform(0, 12 if dawdles else 0.5))
            if rng.random() < 0.1 and self.socket.open:
                self.socket.send({"type": "move", **request})
            await self.socket.ask("move", **request)
        elif seat in state["awaiting"]:
            await self.socket.ask("ready", deal=state["deal"]["number"])
        elif stage == "promising" and self.nonce and not fairness["promises"][seat]:
            await self.socket.ask("promise", game=game, hash=shuffle.promise(self.nonce))
        elif stage == "revealing" and self.nonce and fairness["promises"][seat]:
            await self.socket.ask("nonce", game=game, nonce=self.nonce)
        elif host and state["knocks"]:
            player, accept = state["knocks"][0]["player"], rng.random() < 0.7
            await asyncio.sleep(rng.uniform(0, 3))
            await self.socket.ask("admit", player=player, accept=accept)
        elif host and state["phase"] != "playing" and state["settings"]["clock"] > 60:
            await self.socket.ask("configure", settings={"clock": 10})
        elif host and state["phase"] == "waiting":
            await asyncio.sleep(rng.uniform(0, 4))
            await self.socket.ask("start")
        elif seat is None:
            return False
        elif asked:
            await self.socket.ask("answer_swap", player=asked[0], accept=rng.random() < 0.7)
        elif state["phase"] == "over" and not self._calm and seat not in state["rematch"]:
            terms = {"terms": state["terms"]} if rng.random() < 0.8 else {}
            await asyncio.sleep(rng.uniform(0, 3))
            await self.socket.ask("rematch", game=game, **terms)
        elif state["next_game"] and seat in state["next_game"]["unasked"] and not self._calm:
            terms = state["terms"]
            await asyncio.sleep(rng.uniform(0.2, 2))
            await self.socket.ask("agree", terms=terms)
        elif turn and self._calm and self._waits_in_vain(state):
            await self.socket.ask("stand_in", seat=turn["seat"])
        else:
            return False
        await asyncio.sleep(0.1)
        return True

    @staticmethod
    def _waits_in_vain(state):
        sitter = state["seats"][state["turn"]["seat"]]
        unclocked = state["turn"]["deadline"] is None
        return unclocked and not (sitter["online"] or sitter["stand_in"])

    async def _whim(self, state):
        rng, room = self.rng, state["room"]
        seat = rng.randrange(4)
        requests = [
            ("pause", {"paused": rng.random() < 0.4}),
            ("stand_in", {"seat": seat, "on": rng.random() < 0.7}),
            ("configure", {"settings": {"spectators": rng.random() < 0.7}}),
            ("configure", {"settings": {"visibility": rng.choice(["public", "private"])}}),
            ("remove", {"player": state["seats"][seat]["player"] or "nobody"}),
            ("react", {"phrase": "wow"}),
            ("move", self._last_move or {"turn": 1, "move": "pass"}),
            ("start", {}),
            ("undo", {"undos": state["undos"]}),
            ("concede", {"game": state["game"] or "none"}),
            ("list", {}),
            ("peek", {"room": room}),
            ("record", {"room": room}),
        ]
        whim = rng.choice(["drop"] * 3 + ["ask"] * 6 + ["tab", "leave", "swap", "seat", "away"])
        if whim == "ask":
            kind, fields = rng.choice(requests)
            if kind == "move":
                self.world.oracle.chose(self.socket, fields, blindly=True)
            await self.socket.ask(kind, **fields)
        elif whim == "drop":
            self.socket.cut(noticed_after=rng.choice([0, 25]))
        elif whim == "away":
            self.socket.cut()
            self._gone = rng.random() < 0.2
            await asyncio.sleep(rng.uniform(5, 70))
        elif whim == "tab":
            self.old_tabs.append(self.socket)
            self.place = None
            raise Lost
        elif whim == "leave":
            await self.leave(room)
            await asyncio.sleep(rng.uniform(0, 10))
        elif whim == "swap":
            self.watching = not self.watching
            await self.enter("watch" if self.watching else "join", room=room)
        else:
            await self.enter("join", room=room, seat=seat)
