"""A tour of a real hub that makes every request, and brings on every frame and event."""

import copy
import inspect
import json
import os
from itertools import pairwise
from pathlib import Path

import pytest

from belote_hub.rules import shuffle
from belote_hub.server.community import analysis
from belote_hub.server.thinking.thinkers import Busy, Thinkers
from belote_hub.server.timings import Timings
from support.community import open_short_daily, use_quick_experts
from support.contests import Concours
from support.deals import TOP_TRUMPS, rig_hands
from support.quick_coach import use_quick_coach
from support.waiting import eventually

# Bots never pause, so the table is soon waiting for a person again.
TIMINGS = Timings(bot_pause=0, trick_pause=0, thrown_in_pause=0)
BY_LUCK = {"belote", "declared", "declarations"}
NONCE = "ab" * 16


class Tour:
    def __init__(self, connect, clock, monkeypatch):
        self.exchanges = []
        """Each request, with its reply."""
        self.wires = []
        self._connect, self._clock, self._monkeypatch = connect, clock, monkeypatch
        self._mixtures = set()

    async def arrive(self, **options):
        wire = await self._connect(hello=False, codec=options.pop("codec", "json"))
        ask = wire.ask

        async def ask_and_note(kind, **fields):
            fields["id"] = len(self.exchanges)
            reply = await ask(kind, **fields)
            self.exchanges.append(({"type": kind, **fields}, reply))
            return reply

        wire.ask = ask_and_note
        wire.player = (await wire.ok("hello", **options))["player"]
        self.wires.append(wire)
        return wire

    async def run(self):
        self.player = await self.arrive(name="Ana", nonces=True, codec="msgpack")
        self.spectator = await self.arrive(name="Sam")
        await self.gather_a_table()
        await self.begin_with_a_slow_bot()
        await self.interrupt_the_game()
        await self.play_until_all_is_seen()
        await self.cut_a_game_short()
        await self.visit_the_community(await self.arrive(name="Dan"))
        await self.hold_a_contest()
        await self.make_friends()
        await self.operate()

    async def let_time_pass(self, condition):
        async def after_a_second():
            await self._clock.advance(1)
            found = condition()
            return await found if inspect.isawaitable(found) else found

        await eventually(after_a_second)

    async def compare_with_snapshots(self):
        """Both viewers ask for a snapshot, which must be what their events have added up to."""
        player, spectator = self.player, self.spectator
        await spectator.until(lambda: spectator.state["seq"] == player.state["seq"])
        for wire, request in (player, "join"), (spectator, "watch"):
            await wire.ok("ping")
            folded = copy.deepcopy(wire.state)
            await wire.ok(request, room=wire.room)
            assert wire.state == folded

    async def gather_a_table(self):
        ana, settings = self.player, {"clock": 600, "coach": True}
        room = (await ana.ok("create", options={"target": 200}, settings=settings))["room"]
        await self.spectator.ok("watch", room=room)
        self.friend, intruder = await self.arrive(name="Bé"), await self.arrive()
        await self.friend.ok("join", room=room, seat=2)
        await intruder.ok("join", room=room)
        await ana.ok("remove", player=intruder.player)
        await intruder.frame("left")
        await ana.ok("bans")
        await ana.ok("unban", player=intruder.player)
        await intruder.ok("join", room=room)
        await ana.ok("draw", terms=ana.state["terms"])
        await ana.ok("unseat", player=intruder.player)
        await ana.ok("place", player=self.friend.player, seat=2)
        for _ in range(2):
            await self.friend.ok("swap", player=ana.player)
            await ana.ok("answer_swap", player=self.friend.player)
        await ana.ok("configure", settings={"bots": "basic"})
        await self.friend.until(lambda: self.friend.state["settings"]["bots"][0] == "basic")
        await self.friend.ok("agree", terms=self.friend.state["terms"])
        await ana.ok("tables")
        await ana.ok("peek", room=room)
        await self.let_time_pass(lambda: ana.state["spectators"])
        await self.compare_with_snapshots()

    async def begin_with_a_slow_bot(self):
        ana, choose = self.player, Thinkers.choose

        async def choose_slowly(*arguments, **options):
            await eventually(lambda: ana.events("thinking"))
            return await choose(*arguments, **options)

        self._monkeypatch.setattr(Thinkers, "choose", choose_slowly)
        await ana.ok("start")
        await self.give_a_nonce()
        await self.friend.ok("stand_in", seat=2)
        await ana.until(lambda: ana.state["turn"])
        while ana.my_turn:
            await ana.move()
        await self.let_time_pass(lambda: ana.events("thinking"))
        await ana.until(lambda: ana.my_turn)

    async def give_a_nonce(self):
        ana = self.player
        await ana.until(lambda: ana.state["phase"] == "playing")
        await ana.ok("promise", game=ana.state["game"], hash=shuffle.promise(NONCE))
        await ana.ok("nonce", game=ana.state["game"], nonce=NONCE)

    async def interrupt_the_game(self):
        ana, turn = self.player, self.player.my_turn["number"]
        assert await ana.error("move", turn=turn, move="nothing") == "illegal_move"
        await ana.ok("react", phrase="hello")
        await ana.ok("choose_face", face=3)
        await ana.ok("hint", turn=turn)
        await ana.frame("hint")

        async def be_busy(*_):
            raise Busy

        self._monkeypatch.setattr(Thinkers, "advise", be_busy)
        await ana.ok("hint", turn=turn)
        await ana.frame("failed")
        await ana.ok("pause", paused=True)
        knocker = await self.arrive(name="Kim")
        await knocker.ok("knock", room=ana.room, seat=1)
        await ana.until(lambda: ana.state["knocks"])
        await self.compare_with_snapshots()
        await ana.ok("admit", player=knocker.player, accept=False)
        await knocker.frame("verdict")
        await ana.ok("pause", paused=False)
        await ana.until(lambda: not ana.state["paused"])

    async def play_until_all_is_seen(self):
        ana = self.player
        await self.play_a_game()
        await ana.ok("ready", deal=1)  # The game may have ended with its first deal.
        await ana.ok("record", room=ana.room)
        await ana.ok("look_back", number=1)
        await ana.ok("show_secret", game=ana.state["game"], secret=ana.state["fairness"]["secret"])
        await self.friend.ok("give_up", room=ana.room)
        await self.friend.ok("leave")
        while True:
            await ana.ok("rematch", game=ana.state["game"])
            await self.give_a_nonce()
            if {event["event"] for event in ana.events()} >= BY_LUCK:
                break
            await self.play_a_game()
        await ana.until(lambda: ana.my_turn)
        await self.compare_with_snapshots()

    async def play_a_game(self):
        """It stops for snapshots after each mixture of events that has not come before."""
        ana, mixtures, told = self.player, self._mixtures, len(self.player.events())

        def finished():
            return ana.state["fairness"]["stage"] == "revealed"

        while not finished():
            await ana.until(lambda: ana.my_turn or ana.state["awaiting"] or finished())
            mixture = frozenset(event["event"] for event in ana.events()[told:])
            told = len(ana.events())
            if mixture not in mixtures:
                mixtures.add(mixture)
                await self.compare_with_snapshots()
            if ana.my_turn:
                await ana.move()
            elif ana.state["awaiting"]:
                await ana.ok("ready", deal=ana.state["deal"]["number"])
                await ana.until(lambda: not ana.state["awaiting"])

    async def cut_a_game_short(self):
        """The friend has gone, so this is a solo game."""
        ana = self.player
        with self._monkeypatch.context() as patch:
            rig_hands(patch, TOP_TRUMPS)
            await ana.ok("concede", game=ana.state["game"])
            await ana.until(lambda: ana.state["fairness"]["stage"] == "revealed")
            await self.compare_with_snapshots()
            await ana.ok("configure", options={"target": 1000})
            await ana.ok("rematch", game=ana.state["game"])
            await self.give_a_nonce()
            await ana.move()
        await ana.move(lambda legal: "JH")
        await ana.ok("claim", turn=(await ana.until(lambda: ana.my_turn))["number"])
        await ana.until(lambda: ana.state["awaiting"])
        await self.compare_with_snapshots()
        self.until_undo = [len(wire.frames) for wire in (ana, self.spectator)]
        await ana.ok("undo", undos=0)

    async def visit_the_community(self, dan):
        await dan.ok("daily")
        await dan.frame("snapshot")
        await dan.play()
        game = dan.state["game"]

        async def expert_has_played():
            return (await dan.ok("day"))["expert"]

        await self.let_time_pass(expert_has_played)
        await dan.ok("board", board="daily")
        await dan.ok("game", game=game, replay=True)
        await dan.ok("review", game=game)
        await dan.frame("review")
        await dan.ok("retry", game=game, deal=1, index=0)
        await dan.ok("learn", lesson="belote")
        await dan.ok("profile")
        await dan.ok("export")
        await dan.ok("qr", text="https://belote.example")
        await dan.ok("solo")
        await dan.ok("quick")

        async def room_is_listed():
            return (await dan.ok("list"))["rooms"]

        await self.let_time_pass(room_is_listed)
        other_device = await self.arrive()
        await other_device.ok("reserve", room=dan.room)
        code = (await dan.ok("transfer"))["code"]
        await other_device.ok("peek_transfer", code=code)
        await other_device.ok("redeem", code=code)
        await other_device.ok("recover", recovery=(await dan.ok("recovery_key"))["recovery"])
        await dan.ok("hello", updates=True)
        await dan.ok("rename", name="Daniel")
        await dan.ok("devices")
        await dan.ok("sign_out", others=True)
        await dan.ok("delete_profile")

    async def hold_a_contest(self):
        club = await Concours(lambda **fields: self.arrive(rules=2, **fields)).open(2)
        boss, helper = club.boss, await club.helper()
        await club.ok(boss, "contest_part", entrant="e1")
        await club.ok(boss, "contest_pair", entrant="e1", other="e3")
        await club.ok(boss, "contest_entrant", entrant="e1", title="Aces")
        await club.ok(boss, "contest_configure", rounds=2, closed=True)
        await club.ok(boss, "contest_notice", text="Welcome")
        await club.ok(boss, "contest_organiser", player=helper.player)
        await club.draw()
        await club.ok(boss, "contest_substitute", round=1, table=1, seat=0, player=helper.player)
        await club.order("forfeit")
        await club.ok(boss, "contest_correct", round=1, table=1, totals=[90, 72])
        await club.ok(boss, "contest_withdraw", entrant="e1")
        await club.state()
        await boss.ok("contests")
        await boss.frame("contest")

    async def make_friends(self):
        eve, fay = await self.arrive(name="Eve"), await self.arrive(name="Fay")
        for one, other in (eve, fay), (fay, eve):
            await one.ok("people")
            await one.ok("befriend", player=other.player)
        await fay.ok("join", room=(await eve.ok("create"))["room"])
        await eve.ok("chat")
        await fay.ok("say", text="Hello")
        await eve.frame("line")
        await eve.ok("invite", player=fay.player, quick={})
        await fay.until(lambda: any(frame.get("invitations") for frame in fay.frames))
        await fay.ok("dismiss", player=eve.player)
        for request in "figures", "mute", "report", "block":
            await eve.ok(request, player=fay.player)
        await eve.ok("faces", players=[self.player.player])
        await self.player.ok("met")
        await eve.ok("quick", options={"target": 7})
        await eve.ok("wait")

    async def operate(self):
        wire, link = await self.arrive(updates=True), await self.operator.offer_link()
        key = {"credential": (await wire.ok("admin_enter", secret=link.secret))["credential"]}
        await wire.ok("admin_act", act={"act": "notice", "text": "Welcome"}, **key)
        await wire.ok("admin_act", act={"act": "ban", "player": self.friend.player}, **key)
        await wire.ok("admin_find", text=self.friend.player, **key)
        for request in "overview", "reports", "rulings", "leave":
            await wire.ok(f"admin_{request}", **key)


def judge_quickly(decision):
    """The real judge takes seconds to load."""
    move, reason = decision.played, analysis.StoredReason("estimate", {"points": 0})
    best = analysis.Best(move, 10)
    return analysis.Mark(decision.deal, 0, move, move, 20.5, {move: 1.5}, (reason,), best)


def record(seen, viewer):
    """Writes a transcript for test_folds.py. No event leads to the snapshot that follows a swap
    or Undo, so it begins after the one and ends before the other."""
    frames = [frame for frame in seen if frame["type"] in ("snapshot", "events")]
    seats = {i: frame["seat"] for i, frame in enumerate(frames) if frame["type"] == "snapshot"}
    moved = [after for before, after in pairwise(seats) if seats[before] != seats[after]]
    del frames[: max(moved, default=0)]
    while frames[-1]["type"] != "snapshot":
        frames.pop()
    lines = (json.dumps(frame, separators=(",", ":")) + "\n" for frame in frames)
    (Path(__file__).parent / "transcripts" / f"{viewer}.jsonl").write_text("".join(lines))


@pytest.fixture
async def tour(clock, start_hub, sqlite_url, connect, monkeypatch):
    use_quick_coach(monkeypatch)
    use_quick_experts(monkeypatch)
    monkeypatch.setattr(analysis, "judge", judge_quickly)
    await open_short_daily(sqlite_url, target=1)
    hub = await start_hub(sqlite_url, pace=1, timings=TIMINGS)
    tour = Tour(lambda **options: connect(hub, **options), clock, monkeypatch)
    tour.operator = hub.hub.services.operator
    await tour.run()
    if os.environ.get("RECORD_TRANSCRIPTS"):
        record(tour.player.frames[: tour.until_undo[0]], "player")
        record(tour.spectator.frames[: tour.until_undo[1]], "spectator")
    return tour
