"""Claims, Undo, forced cards and concessions, as people meet them."""

import pytest
from playwright.async_api import expect

from support.community import use_quick_experts
from support.deals import TOP_TRUMPS, rig_hands
from support.seated import Club, saying
from support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_claim_is_offered_played_out_and_taken_back(hub, visit, monkeypatch):
    use_quick_experts(monkeypatch)
    rig_hands(monkeypatch, TOP_TRUMPS)
    me = await visit(hub.http_url, {"options": {}, "settings": {"signals": "none"}})
    await me.button("Play now").click()
    await expect(me.button("Undo")).to_have_attribute("aria-disabled", "true")
    await me(".bid.take").click()
    await me(".hand [data-card=JH].legal").press("Enter")
    await me.button("Claim the rest").click()
    await expect(me(".result h2")).to_have_text("Capot!")
    assert "You: The rest are mine!" in await me.heard()
    assert me.requests("solo")[0]["settings"]["signals"] == "none"

    await me(".result [data-key=undo]").click()
    await me.button("Undo anyway").click()
    await me.button("Claim the rest").wait_for()
    await expect(me(".bar .why")).to_have_text("Unranked: a move was taken back.")
    await expect(me("#toast")).to_have_text("Your move was taken back.")
    await me.page.keyboard.press("Control+z")
    await expect(me(".hand .legal")).to_have_count(8)


async def test_a_forced_card_waits_as_long_as_a_choice_did_only_among_people(call):
    script = """(() => {
      const forced = new m.ForcedMoves({get: (key) => ({pace: 1, autoPlay: args[0]})[key]});
      const table = {hand: ["7H", "8S"], seat: 0, seats: [{}], settings: {clock: 0}};
      const wait = (changes) => forced.waitBefore({...table, ...changes}, ["7H"]);
      const waits = (changes) => Array.from({length: 50}, () => wait(changes));
      const tables = [{solo: true}, {}, {settings: {clock: 2}}, {seats: [{stand_in: true}]}];
      const found = tables.map(waits);
      forced.missed();
      return [...found, waits({}), forced.waitBefore(table, ["7H", "8S"])];
    })()"""
    alone, company, hurried, stood_in, away, choice = await call("table/forced.js", script, True)
    assert set(alone) == {500} and max(hurried) <= 1000
    assert min(company) > 1000 and max(company) > 3000 and len(set(company)) == 50
    assert {*stood_in, *away, choice} == {None}
    assert set((await call("table/forced.js", script, False))[0]) == {None}


async def test_the_setting_plays_a_forced_card(hub, visit, monkeypatch):
    hands = (
        "JH 9H AH TH 7S 8S AD AC / AS TS KS 7D 8D 7C 8C 9D"
        " / QH KH 9S TD KD TC KC JD / 7H 8H QS JS QD 9C QC JC"
    )
    rig_hands(monkeypatch, hands)
    me = await visit(hub.http_url, {"autoPlay": True})
    await me.button("Play now").click()
    await me(".bid.take").click()
    # East wins this, and has no trump. South is left with one card of each other suit.
    await me(".hand [data-card='7S'].legal").press("Enter")
    await eventually(lambda: len(me.moves()) >= 3)
    assert me.moves()[2] in ("8S", "AD", "AC")


async def test_partners_concede_together(hub, connect, visit):
    club = Club(hub, connect, visit)
    ana, ben, cleo = await club.table("Ana", "Ben", "Cleo", start=True, target=1000)
    first, partner = await club.browser_of(ana), await club.browser_of(cleo)
    for answer in ("Play on", "Concede"):
        await first.button("Menu").click()
        await first.button("Concede the game").click()
        await expect(first("dialog[open]")).to_contain_text(saying("It takes Cleo’s yes too."))
        await first("dialog .primary").click()
        await expect(partner(".notice")).to_contain_text(saying("Ana offers to concede"))
        await partner.button(answer).click()
        if answer == "Play on":
            await expect(first("#toast")).to_have_text("No concession: the game goes on.")
            await expect(first(".notice")).to_have_count(0)
    await partner("dialog .primary").click()
    await expect(first(".result")).to_contain_text("Your team conceded.")
    await ben.until(lambda: ben.state["winner"] == 1)
    await first.button("Review").click()
    await expect(first(".remark")).to_have_text("Your team conceded.")
