"""A table at which a test says every bid: three connections, and a browser in seat 3."""

import asyncio

from belote_hub.rules import Options, shuffle
from belote_hub.rules.notation import trump_named, value_named
from support.wire import Wire, seat_table

MINE = 3


def rig_hands(monkeypatch, hands):
    """Makes a hub in this process deal these hands of Coinche, by seat. Seat 3 deals."""
    held = [hand.split() for hand in hands]
    packets = (slice(3), slice(3, 5), slice(5, 8))
    deck = tuple(card for packet in packets for hand in held for card in hand[packet])
    monkeypatch.setattr(shuffle, "first_dealer", lambda seed: MINE)
    monkeypatch.setattr(shuffle, "shuffled_deck", lambda seed, index: deck)


class Foursome:
    def __init__(self, others, visitor, room):
        self.others, self.visitor, self.room = others, visitor, room

    @classmethod
    async def open(cls, hub, visitor, game, **changes):
        names = ("Ana", "Bo", "Marie-Claire")
        others = [await Wire.open(hub.url, name=name, rules=2) for name in names]
        options = Options.preset(game, **changes).to_dict()
        room = await seat_table(others, start=False, options=options, coach=True)
        await visitor.page.goto(f"{hub.http_url}#room={room}")
        await visitor.sit()
        await visitor(".room-code").wait_for()
        await others[0].ok("start")
        await visitor(".hand .card").first.wait_for()
        return cls(others, visitor, room)

    async def close(self):
        for other in self.others:
            await other.close()

    @property
    def state(self):
        return self.others[0].state

    async def turn(self):
        return await self.others[0].until(lambda: self.state["turn"])

    async def say(self, *moves):
        """Makes each move for the seat whose turn it is; the browser's with its buttons."""
        for move in moves:
            turn = await self.turn()
            if turn["seat"] != MINE:
                await self.others[turn["seat"]].move(lambda _, move=move: move)
            elif move.startswith("bid:"):
                await self.visitor.bid(value_named(move), trump_named(move))
            else:
                await self.visitor(f"[data-move='{move}']").click()
            await self.moved_on(turn)

    async def moved_on(self, turn):
        await self.others[0].until(lambda: self.state["turn"] is not turn)

    async def pass_until(self, seat):
        while (await self.turn())["seat"] != seat:
            await self.say("pass")

    async def play(self, until):
        """Everybody plays any card, until the deal is scored and the browser shows `until`."""
        scored = len(self.state["sheet"])
        others = (o.play(stop=lambda state: len(state["sheet"]) > scored) for o in self.others)
        await asyncio.gather(self.visitor.play(until=".result .paper"), *others)
        await self.visitor(until).wait_for()
