"""The page's pure functions, run in the browser."""

from typing import get_args

import pytest

from belote_hub.protocol.allowances import Allowance, allows
from belote_hub.rules.cards import RANKS, points, strength

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_page_and_python_agree_on_what_a_table_allows(call):
    rooms = [{"kind": "daily", "allows": ["pause"]}]
    for kind in "friends", "solo", "quick", "daily":
        for setting in {"visibility": "private"}, {"visibility": "public"}:
            rooms += [{"kind": kind, **setting}, {"kind": kind, "settings": setting}]
    cases = [[room, what] for room in rooms for what in get_args(Allowance)]
    found = await call("net/allows.js", "args.map((each) => m.allows(...each))", *cases)
    assert found == [allows(*each) for each in cases]


async def test_hands_and_invites(call):
    for hand, trump, wanted in [
        ("9H AH JH 7S TS 8D KC", None, "TS 7S AH JH 9H KC 8D"),
        ("9H AH JH 7S TS 8D KC", "H", "JH 9H AH TS 7S 8D KC"),
        ("7H 7S 7C", "H", "7S 7H 7C"),
        ("9H AH JH 7S TS 9S KC", "NT", "TS 9S 7S AH JH 9H KC"),
        ("9H AH JH 7S TS 9S KC", "AT", "9S TS 7S JH 9H AH KC"),
        ("7H 7D 7C", None, "7H 7C 7D"),
    ]:
        order = await call("table/order.js", "m.sortHand(...args)", hand.split(), trump)
        assert " ".join(order) == wanted

    lan = "http://192.168.1.5:8765/"
    for public, page, network, wanted in [
        ("https://b.example/belote", "http://10.0.0.2/", lan, "https://b.example/belote/"),
        (None, "https://b.example/x/index.html?a#room=A", lan, "https://b.example/x/"),
        (None, "http://localhost:8765/", lan, lan),
        (None, "http://[::1]:8765/", None, None),
        (None, "http://127.0.0.1:8765/", None, None),
    ]:
        hub = {"public_url": public, "network_url": network}
        assert await call("dialogs/invite.js", "m.sharedAddress(...args)", hub, page) == wanted


async def test_the_card_values_shown_are_the_rules_own(call):
    steps = """[...m.cardValues(args[0]).querySelectorAll('.ladder')].map((ladder) =>
        [...ladder.children].map((step) => [step.firstChild.dataset.card, +step.textContent]))"""
    for trump, plain in ("HS", "DS", "SH", "CH"):
        ladders = await call("guide/card_values.js", steps, trump)
        for suit, ladder in zip((trump, plain), ladders, strict=True):
            ranked = sorted((rank + suit for rank in RANKS), key=lambda c: -strength(c, trump))
            assert ladder == [[card, points(card, trump)] for card in ranked]
