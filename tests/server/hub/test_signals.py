"""The table's `signals` reach the bots, the coach and the review, and nothing else."""

from belote_hub.bots.advice import Advice, Reason
from belote_hub.rules import replay
from belote_hub.server.community import analysis
from belote_hub.server.thinking import jobs
from belote_hub.server.thinking.thinkers import Thinkers
from support.wire import seat_table


async def test_bots_and_reviews_are_told_the_signals(start_hub, sqlite_url, connect, monkeypatch):
    seen = set()

    async def choose(_, level, view, seed, **__):
        seen.add(view.signals)
        return jobs.choose("basic", view, seed)

    def advise(view, seed):
        seen.add(view.signals)
        return Advice(view.legal[0], dict.fromkeys(view.legal, 0.0), (Reason("only_card", {}),))

    monkeypatch.setattr(Thinkers, "choose", choose)
    monkeypatch.setattr(jobs, "advise", advise)
    player = await connect(await start_hub(sqlite_url))
    assert await player.error("solo", settings={"signals": "loud"}) == "bad_message"
    await player.ok("solo", options={"target": 1}, settings={"signals": "indirect"})
    assert await player.error("configure", settings={"signals": "none"}) == "already_started"
    await player.play()
    record = (await player.ok("record", room=player.room))["record"]
    assert (seen, record["signals"]) == ({"indirect"}, "indirect")
    assert "signals" not in record["options"]

    def reviewed_with(record):
        seen.clear()
        analysis.judge(next(analysis.decisions(record, replay(record), 0)))
        return seen

    assert reviewed_with(record) == {"indirect"}
    del record["signals"]
    assert reviewed_with(record) == {"none"}


async def test_changing_the_signals_asks_nobody_again(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    host, *others = players = [await connect(hub) for _ in range(4)]
    await seat_table(players, start=False, target=1000)
    assert host.state["settings"]["signals"] == "direct"
    await host.ok("configure", settings={"signals": "none"})
    await host.ok("start")
    await others[0].until(lambda: others[0].state["deal"])
    assert (others[0].state["settings"]["signals"], others[0].state["ranked"]) == ("none", True)
