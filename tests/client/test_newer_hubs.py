"""What a later release may send or store: the library passes it on, or moves to another hub."""

import json
import shutil

import pytest

from belote_hub.client import Client
from belote_hub.server.hub.rooms.table_log import log_name
from belote_hub.server.store.opening import open_store
from support.store_logs import entry_after

NEWER = b"\x1fwhatever the future holds"


def with_a_new_field(value):
    """In every map, however deep. `forbidden` is keyed by card, so it has no fields."""
    if isinstance(value, list):
        return [with_a_new_field(item) for item in value]
    if isinstance(value, dict):
        fields = {k: v if k == "forbidden" else with_a_new_field(v) for k, v in value.items()}
        return fields | {"novel": [1]}
    return value


async def test_unknown_fields_are_passed_on_and_do_not_disturb_a_game(meddler, client):
    meddler.down = lambda frame, _: with_a_new_field(frame)
    ana = await client(meddler.url, codec="json")
    await ana.solo({"target": 1}, bots="basic")
    table = await ana.play(lambda view: view.legal[-1])
    assert await ana.verify()
    deal = table.snapshot["deal"]
    replies = [await ana.request("ping"), await ana.peek(), await ana.profile()]
    parts = [table.snapshot, table.seats[0], deal, deal["bids"][0], deal["tricks"][0]]
    await ana.close()
    cards = [event async for event in ana.events() if event["event"] == "card"]
    for each in (*replies, *parts, cards[0]):
        assert type(each) is dict and each["novel"] == [1]
        assert json.loads(json.dumps(each)) == each


async def test_unknown_events_and_frames_reach_the_reader_of_events(meddler, client):
    event, frame = {"event": "chat", "text": "hi"}, {"type": "standings", "rows": [{"rank": 1}]}
    ana = await client(meddler.url, codec="json")
    table = await ana.create()
    for replace in (lambda real: {**real, "events": [event]}), (lambda real: frame):
        meddler.down = lambda real, _, replace=replace: replace(real) if "events" in real else real
        await ana.configure(coach=not table.snapshot["settings"]["coach"])
        await ana.react("thanks")
        await ana.ping()
    assert not table.snapshot["settings"]["coach"]
    await ana.close()
    told = [each async for each in ana.events()]
    assert event in told and {"event": "frame", "frame": frame} in told
    assert "disconnected" not in [each["event"] for each in told]


@pytest.mark.parametrize("what", ["room", "profile"])
async def test_a_hub_that_is_too_old_is_left_for_the_next(start_hub, client, tmp_path, what):
    """The first hub has a copy of the second one's store, with data that it cannot read."""
    old_url, new_url = (f"sqlite:///{tmp_path / name}" for name in ("old.db", "new.db"))
    maker = await start_hub(new_url)
    async with Client(maker.url) as before:
        room = (await before.create()).room
    await maker.stop()
    shutil.copy(tmp_path / "new.db", tmp_path / "old.db")
    store = await open_store(old_url)
    if what == "room":
        entries, _ = await store.read(log := log_name(room))
        assert await store.append(log, entry_after(entries[-1], NEWER))
    else:
        await store.put(f"guest:{before.player}", NEWER)
    await store.close()

    old, new = await start_hub(old_url), await start_hub(new_url)
    ana = await client([old.url, new.url], token=before.token)
    assert (await ana.join(room)).seat == 0
    assert f":{new.port}/" in ana.invite
