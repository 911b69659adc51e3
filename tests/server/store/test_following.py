"""What one hub hears of another's writes."""

import asyncio

import pytest

from support.store_logs import Listener, entry_after, write_log
from support.waiting import eventually


def calls(server, command):
    return server.client().info("commandstats").get(f"cmdstat_{command}", {}).get("calls", 0)


@pytest.mark.parametrize("kind", ["redis", "valkey", "cluster"])
async def test_others_hear_entries_notes_and_news_and_the_writer_does_not(kind, empty_url, connect):
    url = empty_url(kind)
    ours, theirs = await connect(url), await connect(url)
    for log in "abcd":
        await ours.follow(log, echo := Listener())
        await theirs.follow(log, heard := Listener())
        entries = await write_log(ours, log, 3)
        assert not await ours.append(log, entry_after(entries[0]))
        await ours.swap_note(log, b"", b"note", ttl=60)
        await ours.swap_note(log, b"stale", b"refused", ttl=60)
        await ours.announce(log, b"news")
        await theirs.announce(log, b"reply")
        await eventually(lambda echo=echo, heard=heard: echo.news and heard.news)
        assert vars(heard) == {"entries": entries, "notes": [b"note"], "news": [b"news"], "gaps": 0}
        assert vars(echo) == {"entries": [], "notes": [], "news": [b"reply"], "gaps": 0}


async def test_a_turn_is_one_script_call_and_a_lone_hub_publishes_nothing(server, connect):
    store, logs = await connect(server.url), [str(n) for n in range(100)]
    await asyncio.gather(*(store.follow(log, Listener()) for log in logs[:50]))
    assert all(await asyncio.gather(*(store.append(log, entry_after(), ttl=60) for log in logs)))
    assert calls(server, "evalsha") == 1
    await store.swap_note("0", b"", b"note", ttl=60)
    assert calls(server, "spublish") == 0


async def test_a_hub_that_writes_as_it_leaves_is_still_heard(server, connect):
    ours, theirs = await connect(server.url), await connect(server.url)
    await ours.follow("room", Listener())
    await theirs.follow("room", heard := Listener())
    appended = ours.append("room", entry := entry_after(), ttl=60)
    ours.unfollow("room")
    assert await appended
    assert await eventually(lambda: heard.entries) == [entry]


async def test_unfollowing_is_immediate_and_leaves_no_subscription(server, connect):
    ours, theirs = await connect(server.url), await connect(server.url)
    await theirs.follow("room", left := Listener())
    theirs.unfollow("room")
    theirs.unfollow("never followed")
    await theirs.follow("room", back := Listener())
    await ours.announce("room", b"news")
    await eventually(lambda: back.news)
    assert left.news == []
    abandoned = asyncio.create_task(theirs.follow("other", Listener()))
    await asyncio.sleep(0)
    abandoned.cancel()
    theirs.unfollow("room")
    await eventually(lambda: calls(server, "sunsubscribe") == 2)
    assert server.client().execute_command("PUBSUB", "SHARDCHANNELS") == []


async def test_databases_do_not_hear_each_other(server, connect):
    reader = await connect(server.url)
    await reader.follow("room", heard := Listener())
    await write_log(await connect(server.url + "/1"), "room")
    entries = await write_log(await connect(server.url), "room")
    assert await eventually(lambda: heard.entries) == entries


async def test_junk_and_a_failing_follower_cost_no_other_log_a_message(server, connect, caplog):
    ours, theirs = await connect(server.url), await connect(server.url)
    await theirs.follow("bad", object())  # Has none of a follower's methods.
    await theirs.follow("good", heard := Listener())
    for junk in (b"", b"12345678e?"):
        server.client().execute_command("SPUBLISH", "belote:log:{good}", junk)
    await write_log(ours, "bad")
    entries = await write_log(ours, "good")
    assert await eventually(lambda: heard.entries) == entries
    assert heard.gaps == 0
    assert "could not take a message" in caplog.text
