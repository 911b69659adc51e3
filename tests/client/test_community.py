from datetime import date

import pytest

from belote_hub.client import Disconnected, HubError
from belote_hub.rules import replay
from belote_hub.server.community.analysis import Mark
from belote_hub.server.thinking.thinkers import Thinkers
from support.community import open_short_daily, use_quick_experts


async def test_the_daily_from_its_first_card_to_its_proof(
    clock, start_hub, sqlite_url, client, monkeypatch
):
    use_quick_experts(monkeypatch)
    await open_short_daily(sqlite_url, 1)
    hub = await start_hub(sqlite_url)
    ana, bo = await client(hub.url, name="Ana"), await client(hub.url)
    await ana.daily()
    table = await ana.play(lambda view: view.legal[-1])
    day = await ana.day()
    assert (day["rank"], day["streak"], tuple(day["totals"])) == (1, 1, table.totals)
    assert [row["name"] for row in (await bo.board())["top"]] == ["Ana"]
    assert (await ana.profile())["played"] == 1
    [exported] = [game async for game in ana.export()]
    assert replay(exported["record"]).totals == table.totals
    with pytest.raises(HubError) as refused:
        await bo.game(ana.review_link())
    assert refused.value.code == "day_open"
    assert "not revealed" in (await ana.verify()).reason

    clock.set("2030-05-16 02:00")
    assert (await bo.game(ana.review_link()))["record"]["deals"] == exported["record"]["deals"]
    assert "follow from the commitment" in (await ana.verify()).reason
    assert not (await bo.daily(date(2030, 5, 15))).snapshot["ranked"]


async def test_a_review_reports_its_progress(hub, client, monkeypatch):
    async def judge(_, function, decision):
        return Mark(decision.deal, decision.index_in_deal, "7S", "TS", 50, {}, (), None)

    monkeypatch.setattr(Thinkers, "background", judge)
    ana, told = await client(hub.url), []
    await ana.solo({"target": 1}, bots="basic")
    await ana.play(lambda view: view.legal[-1])
    review = await ana.review(progress=lambda done, total: told.append((done, total)))
    assert told[0] == (0, review["decisions"]) and review["marks"][0]["better"] == "TS"


async def test_a_profile_is_carried_over_and_deleted(hub, client):
    ana, phone = await client(hub.url, name="Ana"), await client(hub.url)
    token = await phone.redeem(await ana.transfer())
    assert (await client(hub.url, token=token)).player == ana.player
    await ana.delete_profile()
    assert not ana.connected
    with pytest.raises(Disconnected) as refused:
        await client(hub.url, token=token)
    assert refused.value.code == "bad_token"
