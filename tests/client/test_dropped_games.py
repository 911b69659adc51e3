"""A hub that gets a second shuffle to choose from, and a game whose secret is already out."""

import asyncio
import shutil

import pytest

from belote_hub.client.notebook import Notebook
from belote_hub.rules import Options, shuffle
from belote_hub.server.table import ranking
from support.community import use_quick_experts
from support.meddler import Meddler
from support.waiting import eventually

SECRET, SEATS, NOBODY = "5e" * 32, ["ana", "bot", "bot", "bot"], [None] * 4


def first(view):
    return view.legal[0]


class Script:
    """A hub that shows whatever it likes to one client's notebook."""

    def __init__(self):
        self.notebook, self.nonces = Notebook(), {}

    def show(self, game, stage, room="K7MQ2X", allows=("own_secret",), **fairness):
        nonce = self.nonces.get(game)
        proof = {"stage": stage, "label": game, "seats": SEATS, "expected": [0]}
        proof["commitment"] = shuffle.commitment(game, Options(), SEATS, SECRET)
        proof["promises"] = [nonce and shuffle.promise(nonce), *NOBODY[1:]]
        proof["nonces"] = [nonce, *NOBODY[1:]]
        proof["secret"] = SECRET if stage == "revealed" else None
        snapshot = {"room": room, "game": game, "seat": 0, "allows": allows}
        snapshot |= {"phase": "over" if stage == "revealed" else "playing"}
        snapshot |= {"options": Options().to_dict(), "sheet": [], "turn": None, "deal": None}
        return self.notebook.see(snapshot | {"fairness": proof | fairness}, "snapshot")

    def take_nonce(self, game, room="K7MQ2X"):
        self.show(game, "promising", room)
        [promise] = self.notebook.take_requests()
        self.show(game, "revealing", room, promises=[promise["hash"], *NOBODY[1:]])
        [self.nonces[game]] = [request["nonce"] for request in self.notebook.take_requests()]

    def show_empty_games(self, count):
        for number in range(count):
            self.show(f"empty{number}", "dealt")
            self.show(f"empty{number}", "revealed")

    def whole_game(self, game, room="K7MQ2X"):
        self.take_nonce(game, room)
        found = self.show(game, "revealed", room)
        return found.status, found.gap


@pytest.mark.parametrize("empty_games", [0, 1, 300])
def test_a_hub_that_takes_a_nonce_drops_the_game_and_begins_again(empty_games):
    hub = Script()
    hub.take_nonce("dropped")
    hub.show_empty_games(empty_games)
    hub.notebook.asked({"type": "rematch"})
    assert hub.whole_game("again") == ("unproven", "dropped")
    assert hub.nonces["again"] != hub.nonces["dropped"]


def test_a_hub_that_ends_a_game_before_its_first_card():
    hub = Script()
    hub.whole_game("dropped")
    hub.notebook.asked({"type": "rematch"})
    assert hub.whole_game("again") == ("unproven", "dropped")


def test_a_hub_that_goes_back_to_the_better_of_two_shuffles():
    hub = Script()
    hub.take_nonce("first")
    hub.take_nonce("second")
    assert hub.show("first", "revealed").gap == "dropped"


def test_a_hub_that_loses_the_room_so_that_you_make_another():
    hub = Script()
    hub.take_nonce("dropped")
    hub.notebook.put_out()
    hub.notebook.asked({"type": "solo"})
    assert hub.whole_game("again", "D7XK3M") == ("unproven", "dropped")


@pytest.mark.parametrize("going", ["leave", "give_up", "solo"])
def test_a_game_that_you_left_is_not_held_against_the_hub(going):
    hub = Script()
    hub.take_nonce("left")
    hub.notebook.asked({"type": going})
    assert hub.whole_game("next", "D7XK3M") == ("verified", None)


@pytest.mark.parametrize(("allows", "shown"), [(["own_secret"], [SECRET]), ([], [])])
def test_a_revealed_secret_is_shown_to_a_game_in_play_but_never_a_dailys(allows, shown):
    hub = Script()
    hub.show("game", "revealed", allows=allows)
    hub.show("game", "dealt", allows=allows)
    assert [request["secret"] for request in hub.notebook.take_requests()] == shown


async def test_a_real_game_that_replaces_a_dropped_one_and_an_empty_one(client, meddler):
    ana = await client(meddler.url, codec="json")
    held = []

    def hold_all_after_the_nonce(frame, _):
        if meddler.sent("nonce") and frame["type"] == "events":
            return held.append(frame)
        return frame

    meddler.down = hold_all_after_the_nonce
    table = await ana.solo({"target": 1}, bots="basic")
    await eventually(lambda: held)
    empty = table.snapshot | {"game": "empty"}
    empty["fairness"] = empty["fairness"] | {"stage": "dealt", "promises": NOBODY}

    def show_only_the_empty_game(frame, _):
        """Its bots may still be moving, and a glimpse of that would bring the real game back."""
        if frame["type"] == "snapshot" and frame["room"] != empty["room"]:
            meddler.down = lambda frame, _: frame
            return frame
        return {"snapshot": empty, "events": None}.get(frame["type"], frame)

    meddler.down = show_only_the_empty_game
    await ana.join()
    assert table.game == "empty"

    # The hub's next room is its second shuffle.
    await ana.solo({"target": 1}, bots="basic")
    await ana.play(first)
    found = await ana.verify()
    assert (found.status, found.gap) == ("unproven", "dropped")
    await ana.rematch()
    await ana.play(first)
    assert await ana.verify()


async def test_a_game_that_a_restored_store_brings_back_goes_on_unranked(
    start_hub, tmp_path, timings, client, monkeypatch
):
    monkeypatch.setattr(ranking, "RANKED_TARGETS", (1,))
    use_quick_experts(monkeypatch)
    live, backup = tmp_path / "live", tmp_path / "backup"
    live.mkdir()
    hub = await start_hub(f"sqlite:///{live / 'hub.db'}", timings=timings)
    async with Meddler(hub) as meddler:
        ana = await client(meddler.url, codec="json")
        await ana.solo({"target": 1}, bots="expert")
        table = await ana.wait_for(lambda table: table.legal)
        await asyncio.to_thread(shutil.copytree, live, backup)
        await ana.play(first)
        assert await ana.verify() and table.snapshot["ranked"]

        restored = await start_hub(f"sqlite:///{backup / 'hub.db'}", timings=timings)
        meddler.hub_url = restored.url
        meddler.cut()
        await ana.wait_for(lambda table: table.phase == "playing" and not table.snapshot["ranked"])
        assert table.snapshot["unranked"] == "secret"
        await ana.play(first)
        assert table.winner is not None
