"""Hubs that cheat at the deal are caught."""

import asyncio
import json
import re
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from belote_hub.client.fair_deals import DealChecker
from belote_hub.client.fold import apply_event
from belote_hub.rules import Options, shuffle
from belote_hub.rules.deal import cards_dealt
from belote_hub.server.timings import Timings
from support.waiting import eventually

THEIRS = "c3" * 16


async def verdict(client, meddler):
    ana = await client(meddler.url, codec="json")
    await ana.solo({"target": 1}, bots="basic")
    await ana.play(lambda view: view.legal[0])
    found = await ana.verify()
    assert bool(found) == (found.status == "verified")
    return found.status, found.reason


def replacing(frame, old, new):
    return json.loads(json.dumps(frame).replace(old, new))


async def test_an_honest_hub_is_verified(client, meddler):
    assert (await verdict(client, meddler))[0] == "verified"


async def test_a_game_that_you_did_not_witness_is_not_verified(hub, client):
    ana, late = await client(hub.url), await client(hub.url)
    await ana.solo({"target": 1}, bots="basic")
    await ana.play(lambda view: view.legal[0])
    assert await ana.verify()
    await late.watch(ana.table.room)
    assert (await late.verify()).status == "unproven"


@pytest.mark.parametrize(
    ("lost", "reason"),
    [("nonce", "South promised a nonce, and it is missing"), ("promise", "no nonce of yours")],
)
async def test_a_hub_that_drops_your_part(clock, client, meddler, lost, reason):
    meddler.up = lambda request: {"type": "ping"} if request["type"] == lost else request
    playing = asyncio.create_task(verdict(client, meddler))
    await eventually(lambda: meddler.sent(lost))
    await clock.advance(Timings().nonce_wait + Timings().slow_nonce_extra)
    status, why = await playing
    assert status == "unproven" and reason in why
    assert bool(meddler.sent("nonce")) == (lost == "nonce")


@pytest.mark.parametrize(
    ("to_the_end", "reason"), [(False, "the promises changed"), (True, "the seed gives")]
)
async def test_a_hub_that_deals_from_a_nonce_of_its_own(client, meddler, to_the_end, reason):
    swaps = {"promise": {"hash": shuffle.promise(THEIRS)}, "nonce": {"nonce": THEIRS}}
    meddler.up = lambda request: {**request, **swaps.get(request["type"], {})}

    def cover_up(frame, _):
        if '"revealed"' in json.dumps(frame) and not to_the_end:
            return frame
        for request in meddler.sent("promise"):
            frame = replacing(frame, shuffle.promise(THEIRS), request["hash"])
        for request in meddler.sent("nonce"):
            frame = replacing(frame, THEIRS, request["nonce"])
        return frame

    meddler.down = cover_up
    status, why = await verdict(client, meddler)
    assert status == "failed" and reason in why


async def test_a_hub_that_shows_other_cards_in_coinche(client, meddler):
    def swap_suits(frame, *_):
        swapped = {"S": "H", "H": "S"}
        text = re.sub(r'"(.)([SH])"', lambda m: f'"{m[1]}{swapped[m[2]]}"', json.dumps(frame))
        return json.loads(text)

    meddler.up = meddler.down = swap_suits
    ana = await client(meddler.url, codec="json")
    await ana.solo(Options.preset("coinche", deals=1), bots="basic")
    await ana.play(lambda view: view.legal[-1])
    found = await ana.verify()
    assert found.status == "failed" and "which the seed gives another" in found.reason


class ScriptedHub:
    """Takes South's promise and nonce as a hub does. East is a person, or so it says."""

    def __init__(self, label="game"):
        self.secret, seats = "5e" * 32, ["ana", "eve", "bot", "bot"]
        self.fairness = {"stage": "promising", "label": label, "seats": seats, "expected": [0, 1]}
        self.commit()
        self.snapshot = {"room": "K7MQ2X", "game": label, "seat": 0, "fairness": self.fairness}
        self.snapshot |= {"options": Options().to_dict(), "sheet": [], "turn": None, "deal": None}
        self.checker = DealChecker(self.snapshot)
        promises = [self.checker.request(self.snapshot)["hash"], shuffle.promise(THEIRS)]
        self.fairness.update(stage="revealing", promises=[*promises, None, None])
        self.nonces = [self.checker.request(self.snapshot)["nonce"], THEIRS, None, None]

    def commit(self):
        label, seats = self.fairness["label"], self.fairness["seats"]
        self.fairness["commitment"] = shuffle.commitment(label, Options(), seats, self.secret)

    def dealt(self):
        seed = shuffle.game_seed(self.secret, self.nonces)
        deck, dealer = shuffle.shuffled_deck(seed, 0), shuffle.first_dealer(seed)
        return dealer, *cards_dealt(Options(), deck, dealer, None)

    def grind(self, change):
        """Try values until East holds three jacks."""
        for number in count():
            change(f"{number:032x}")
            if "".join(self.dealt()[2][1]).count("J") >= 3:
                return

    def finish(self, hand_of=0):
        dealer, [upcard], hands = self.dealt()
        deal = {"number": 1, "dealer": dealer, "upcard": upcard, "hand": hands[hand_of]}
        apply_event(self.snapshot, {"event": "deal", "game": self.snapshot["game"], **deal})
        self.checker.observe(self.snapshot)
        found = self.checker.conclude(
            {**self.fairness, "nonces": self.nonces, "secret": self.secret}
        )
        return f"{found.status}: {found.reason}"


def test_the_scripted_hub_is_verified_when_honest():
    assert ScriptedHub().finish().startswith("verified")


@pytest.mark.parametrize(
    ("seat", "promises_anew", "found"),
    [
        (1, False, "failed: East's nonce is not the one promised"),
        (1, True, "failed: the promises changed after you revealed your nonce"),
        (3, False, "failed: West is a bot, and a bot may have no nonce"),
    ],
)
def test_a_hub_that_grinds_a_nonce(seat, promises_anew, found):
    hub = ScriptedHub()
    hub.grind(lambda nonce: hub.nonces.__setitem__(seat, nonce))
    if promises_anew:
        hub.fairness["promises"][seat] = shuffle.promise(hub.nonces[seat])
    assert hub.finish() == found


def test_a_hub_that_grinds_its_secret():
    hub = ScriptedHub()
    hub.grind(lambda secret: setattr(hub, "secret", secret))
    assert hub.finish() == "failed: the secret, seats and options do not match the commitment"
    hub.commit()
    assert hub.finish() == "failed: the commitment is not the one published before the game"


def test_a_hub_that_withholds_its_accomplices_nonce():
    hub = ScriptedHub()
    hub.nonces[1] = None
    assert hub.finish() == "unproven: East promised a nonce, and it is missing"


def test_a_hub_that_hands_you_other_cards():
    assert ScriptedHub().finish(hand_of=2).startswith("failed: in deal 1 South had")


def test_the_manuals_second_commitment_is_the_hash_of_its_line_and_is_ours():
    manual = (Path(__file__).parents[2] / "docs" / "fair-deals.md").read_text(encoding="utf-8")
    [line] = [line for line in manual.splitlines() if line.startswith("belote-commitment-2|")]
    seats = "5f1c0a9e7b3d4c21", "bot", "bot", "bot"
    ours = shuffle.commitment("example", Options.preset("contree"), seats, "0" * 64)
    assert sha256(line.encode()).hexdigest() == ours
    assert f"commitment    {ours}\n" in manual
