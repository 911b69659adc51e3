"""How to play opens on the right game, and its figures are the rules' and the bots' own."""

import re

import pytest
from playwright.async_api import expect

from belote_hub.bots.convention import STRETCH, appraise
from belote_hub.rules.cards import RANKS, points, strength
from belote_hub.rules.options import PRESETS, Options

pytestmark = pytest.mark.asyncio(loop_scope="session")

EXAMPLES = """(all) => all.map((each) => [
    [...each.querySelectorAll('.card')].map((card) => card.dataset.card),
    each.lastChild.textContent])"""
LADDERS = """(all) => all.map((ladder) =>
    [...ladder.children].map((step) => [step.firstChild.dataset.card, +step.textContent]))"""


async def test_it_opens_on_the_chosen_game_and_plays_the_one_that_is_being_read(hub, visit):
    me = await visit(f"{hub.http_url}#rules", {"options": PRESETS["concours"].to_dict()})
    await expect(me("[value=belote]")).to_be_checked()
    differences = me("[data-topic=differences] dt")
    await expect(differences).to_have_text(["No declarations", "Concours · 12 deals"])
    await me("[value=contree]").check()
    await me.page.reload()
    await expect(me(".prose")).to_contain_text("even when the defenders count more")
    await expect(differences).to_have_count(0)
    await me.button("How the bots bid").click()
    await expect(me("[data-topic=convention] h2")).to_be_in_viewport()

    await expect(me("[data-topic=convention]")).to_contain_text(f"up to {STRETCH} beyond")
    for kind, told in ("openings", "opening"), ("raises", "support"):
        examples = await me(f".{kind} li").evaluate_all(EXAMPLES)
        shown = [int(re.sub(r"\D", "", value)) for _, value in examples]
        assert shown == [getattr(appraise(hand, "H"), told) for hand, _ in examples] != []
    ladders = await me("[data-topic=trumps] .ladder").evaluate_all(LADDERS)
    for trump, ladder in zip(("NT", "AT"), ladders, strict=True):
        ranked = sorted((rank + "S" for rank in RANKS), key=lambda card: -strength(card, trump))
        assert ladder == [[card, points(card, trump)] for card in ranked]

    await me.button("Play now").click()
    await me.button("Menu").click()
    assert Options.from_dict(me.requests("solo")[0]["options"]) == PRESETS["contree"]
    await me.button("How to play").click()
    await expect(me("dialog [value=contree]")).to_be_checked()
