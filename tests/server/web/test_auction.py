"""Bidding at the browser table, in Coinche and with no-trump and all-trump."""

import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from belote_hub.bots.advice import Advice, Reason
from belote_hub.server.thinking.thinkers import Thinkers
from support.browser import rig_deals
from support.browser_auction import Foursome, rig_hands
from support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

HANDS = [
    "TH 7S 8S 9S 7D 8D 7C 8C",
    "KS QS KD QD 8H 9C TC JC",
    "KH QH TS JS 9D TD JD QC",
    "JH 9H AH 7H AS AD AC KC",
]
COVERED = """() => [...document.querySelectorAll('.bubble, .hand .card')].filter((node) => {
  const [a, b] = [node, document.querySelector('.bid-box')].map((n) => n.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).map((node) => node.outerHTML)"""


@pytest_asyncio.fixture(loop_scope="session")
async def sit(hub, visit, cleanup, monkeypatch):
    """Seats a browser as the dealer, with known hands."""

    async def open_table(game="contree", changes=None, **options):
        if game == "belote":
            rig_deals(monkeypatch, dealer=3)
        else:
            rig_hands(monkeypatch, HANDS)
        table = await Foursome.open(hub, await visit(None, **options), game, **changes or {})
        cleanup.push_async_callback(table.close)
        return table, table.visitor

    return open_table


async def last_words(me):
    """From the viewer's right, round to the viewer."""
    words = []
    for side in ("east", "north", "west", "south"):
        spoken = await me(f".{side} .answer").aria_snapshot()
        words.append(" ".join(re.findall(r"\w+", re.sub(r"- (text|img)", "", spoken))))
    return words


async def test_on_a_small_phone_a_bid_is_chosen_and_then_confirmed(sit, monkeypatch):
    async def advise(_, view, seed):
        reason = Reason("raise_partner", {"trump": "H", "value": 160})
        return Advice("bid:160:H", dict.fromkeys(view.legal, 0.0), (reason,))

    monkeypatch.setattr(Thinkers, "advise", advise)
    table, me = await sit(size="small", has_touch=True)
    await table.say("bid:80:S", "bid:90:H", "bid:100:D")
    await expect(me(".values label")).to_have_text([*map(str, range(110, 170, 10)), "Capot"])
    assert await last_words(me) == ["80 spades", "90 hearts", "100 diamonds", ""]
    for size in ("landscape", "small"):
        await me.resize(size)
        assert await me.page.evaluate(COVERED) == []
    passing, doubling = [await me(f"[data-move={m}]").bounding_box() for m in ("pass", "double")]
    assert doubling["x"] - passing["x"] - passing["width"] > 100
    for control in await me(".bid-box :is(label, button)").all():
        box = await control.bounding_box()
        assert min(box["width"], box["height"]) >= 44

    assert await me.cards() == ["AS", "JH", "9H", "AH", "7H", "AC", "KC", "AD"]
    await me(".confirm").tap(force=True)
    await me(".hand [data-card=KC]").tap(position={"x": 12, "y": 20}, force=True)
    await expect(me(".confirm")).to_have_accessible_name("Bid 110 in clubs")
    assert await me.cards() == ["AS", "AH", "JH", "9H", "7H", "AC", "KC", "AD"]
    assert await me.cards(".hand .trump") == ["AC", "KC"]

    await me.button("Teach").tap()
    await expect(me(".advice")).to_have_text("Bid 160 in hearts. Your partner bid hearts.")
    await expect(me(".advised")).to_have_accessible_name("Bid 160 in hearts")
    await expect(me(".values :checked")).to_be_in_viewport(ratio=0.95)
    await me(".values [value='120']").tap()
    await expect(me(".advised")).to_have_count(0)
    assert me.moves() == []
    await me(".confirm").tap()
    await expect(me(".trump-plate")).to_contain_text("120by you")
    assert me.moves() == ["bid:120:H"]


async def test_an_auction_by_keyboard_is_spoken_and_survives_a_reload(sit, hub, visit):
    table, me = await sit(size="desktop")
    await table.say("pass", "bid:80:H", "pass")
    await expect(me("[data-move=pass]")).to_be_focused()
    await me.page.reload()
    await expect(me("[data-move=pass]")).to_be_focused()
    await expect(me("[data-move=double]")).to_have_count(0)
    for key in "Shift+Tab", "Enter", "ArrowLeft", "ArrowLeft", "Shift+Tab", "ArrowRight":
        await me.page.keyboard.press(key)
    await expect(me.page.get_by_role("radio", name="100")).to_be_checked()
    await expect(me.page.get_by_role("radio", name="hearts")).to_be_checked()
    turn = await table.turn()
    await me.page.keyboard.press("Enter")
    await table.moved_on(turn)
    await table.say("double", "pass", "pass", "redouble")

    spectator = await visit(f"{hub.http_url}#watch={table.room}")
    for viewer in me, spectator:
        await expect(viewer(".trump-plate .doubled")).to_contain_text("Surcoinché")
        await viewer(".trump-plate").press("Enter")
        said = ["Pass", "80", "Pass", "100", "Coinche", "Pass", "Pass", "Surcoinche"]
        await expect(viewer(".all-bids td")).to_have_text(said)
    assert [line for line in await me.heard() if line != "Your turn"] == [
        "You deal.",
        "Ana passes.",
        "Bo bids 80 in hearts.",
        "Marie-Claire passes.",
        "You bid 100 in hearts.",
        "Ana doubles: coinche!",
        "Bo passes.",
        "Marie-Claire passes.",
        "You redouble: surcoinche!",
        "Contract: 100 in hearts · by you · Surcoinché.",
    ]


async def test_a_forced_pass_is_said_and_all_trump_has_its_own_sentences(sit):
    table, me = await sit("coinche", {"no_and_all_trump": True, "deals": 3})
    await expect(me(".bar .tags")).to_contain_text("Coinche · deal 1 of 3")
    await me(".house button").click()
    await expect(me("dialog li")).to_have_text(["No-trump and all-trump"])
    await me.page.keyboard.press("Escape")
    await table.say("bid:80:AT", "double", "pass")
    await table.others[0].until(lambda: len(table.state["deal"]["bids"]) == 4)
    assert await eventually(me.moves) == ["pass"]

    await table.say("pass", "TH", "8H", "KH")
    await me(".dimmed[data-card='7H']").press("Enter")
    beat = "In all-trump you must beat the best of the hearts on the table."
    await expect(me(".objection")).to_have_text(beat)
    await me(".dimmed[data-card=AS]").press("Enter")
    await expect(me(".objection")).to_have_text("You must follow hearts.")
    await table.play(until=".result .contract")
    await expect(me(".result .contract")).to_contain_text("80all-trump")
    belotes = [line for line in await me.heard() if ": Belote!" in line]
    assert sorted(belotes) == [
        "Bo: Belote! (diamonds)",
        "Bo: Belote! (spades)",
        "Marie-Claire: Belote! (hearts)",
    ]
    await expect(me(".bar .tags")).to_contain_text("deal 1 of 3")
    await me.button("Score sheet").click()
    await expect(me("dialog .contract")).to_contain_text("Coinché")


async def test_a_dealer_who_must_take_is_told_so_and_can_be_overtaken(sit):
    changes = {"no_and_all_trump": True, "thrown_in": "dealer_takes"}
    table, me = await sit("belote", changes, size="small")
    await table.say(*["pass"] * 7)
    await expect(me(".duty")).to_have_text("Everyone has passed, so the dealer must take.")
    await me.page.keyboard.press("Enter")
    names = [f"Take {trump}" for trump in ["spades", "diamonds", "clubs", "no-trump", "all-trump"]]
    assert [await bid.get_attribute("aria-label") for bid in await me(".bid").all()] == names
    for size in ("landscape", "small"):
        await me.resize(size)
        for bid in await me(".bid").all():
            await expect(bid).to_be_in_viewport(ratio=0.99)
    await me.page.keyboard.press("Tab")
    await expect(me("[data-move='take:S']")).to_be_focused()
    await table.say("take:S", "take:NT", "pass", "pass")
    await expect(me(".bid")).to_have_count(2)
    await expect(me(".trump-plate b")).to_have_text("no-trump")
    assert await last_words(me) == ["I take no trump", "Pass", "Pass", "I take spades"]
    await table.say("pass")
    await expect(me(".hand .card")).to_have_count(8)
    assert await me.cards(".hand .trump") == []
    assert me.moves() == ["pass", "take:S", "pass"]


async def test_the_table_turns_clockwise_for_one_viewer(sit):
    table, me = await sit()
    await table.say("bid:80:S")
    await expect(me(".east .plate b")).to_have_text("Ana")
    await me.button("Menu").click()
    await me.button("Name and settings").click()
    await me.page.get_by_label("Play goes clockwise").click()
    await expect(me(".west .plate b")).to_have_text("Ana")
    await expect(me.page.get_by_label("Play goes clockwise")).to_be_focused()
    await me.page.reload()
    await table.say("pass", "pass", "pass", "TH")
    await expect(me(".slot.west")).to_have_attribute("data-card", "TH")
