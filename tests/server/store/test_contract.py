"""What every store does alike."""

import asyncio
import math
import random
import sqlite3

import pytest

from belote_hub.server.store.interface import Corrupt, Head, Unavailable
from belote_hub.server.store.sqlite.store import SqliteStore
from support import sqlite_jobs
from support.store_logs import entry_after, write_log
from support.waiting import eventually


@pytest.fixture(params=["sqlite", "redis", "valkey", "cluster"])
def url(request, empty_url):
    return empty_url(request.param)


@pytest.fixture
async def store(url, connect):
    return await connect(url)


async def test_a_log_reads_back_from_any_entry(store):
    entries = await write_log(store, "room", 12)
    head = Head(entries[-1].id, b"")
    assert await store.read("room") == (entries, head)
    assert await store.read("room", 10) == (entries[9:], head)
    assert await store.read("room", 13) == ([], head)
    assert await store.read("other") == ([], Head(b"", b""))
    assert await store.heads(["other", "room"]) == [Head(b"", b""), head]
    assert await store.heads([]) == []


async def test_an_append_compares_ids_and_not_numbers(store):
    first, second = await write_log(store, "room", 2)
    assert not await store.append("room", entry_after(entry_after(first)))
    assert not await store.append("room", entry_after(first))
    assert not await store.append("room", entry_after(), ttl=60)
    assert not await store.append("gone", entry_after(second), ttl=60)
    assert (await store.read("room"))[0] == [first, second]
    assert await store.heads(["gone"]) == [Head(b"", b"")]


async def test_of_many_rivals_exactly_one_is_appended(store):
    [first] = await write_log(store, "room")
    rivals = [entry_after(first) for _ in range(300)]
    won = await asyncio.gather(*(store.append("room", rival) for rival in rivals))
    assert sum(won) == 1
    assert (await store.read("room"))[0] == [first, rivals[won.index(True)]]


async def test_a_bad_append_harms_no_other_in_its_turn(store):
    [a], [b] = await write_log(store, "a"), await write_log(store, "b")
    results = await asyncio.gather(
        store.append("a", entry_after(a)._replace(seq=1)),
        store.append("b", entry_after(b)),
        store.append("a", entry_after(a, data=object())),
        return_exceptions=True,
    )
    assert isinstance(results[0], Corrupt)
    assert results[1] is True
    assert isinstance(results[2], TypeError | sqlite3.ProgrammingError)
    assert await store.read("a") == ([a], Head(a.id, b""))


async def test_a_new_log_needs_a_ttl(store):
    with pytest.raises(ValueError, match="time to live"):
        store.append("room", entry_after())


async def test_a_read_does_not_overtake_an_append(store):
    entry = entry_after()
    appended = store.append("room", entry, ttl=60)
    assert (await store.read("room"))[0] == [entry]
    assert await appended


async def test_a_cancelled_call_leaves_the_others_their_own_answers(store):
    await store.put("a", b"1")
    await store.put("b", b"2")
    abandoned = asyncio.create_task(store.get("a"))
    store.append("room", entry_after(), ttl=60).cancel()
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await store.get("b") == b"2"


async def test_trim_keeps_only_the_checkpoint(store):
    entries = await write_log(store, "room", 150)
    checkpoint = entry_after(entries[-1])
    assert await store.append("room", checkpoint, trim=True)
    assert await store.append("room", later := entry_after(checkpoint))
    assert (await store.read("room"))[0] == [checkpoint, later]


async def test_a_note_is_swapped_only_beside_a_log(store):
    assert await store.swap_note("room", b"", b"x", ttl=60) is None
    [entry] = await write_log(store, "room")
    assert await store.swap_note("room", b"", b"one", ttl=60) == b"one"
    assert await store.swap_note("room", b"", b"two", ttl=60) == b"one"
    assert await store.heads(["room"]) == [Head(entry.id, b"one")]
    assert await store.swap_note("room", b"one", b"", ttl=60) == b""


async def test_everything_expires_unless_renewed(store):
    brief, entry = 0.2, entry_after()
    for log in ("dies", "appended", "noted"):
        await write_log(store, log)
    # Sent together, so that a slow machine cannot let one expire before its renewal.
    await asyncio.gather(
        *(store.append(log, entry, ttl=brief) for log in ("a", "b")),
        store.append("a", entry_after(entry), ttl=60),
        store.append("b", entry_after(entry)),
        store.swap_note("noted", b"", b"1", ttl=brief),
        store.swap_note("noted", b"1", b"2", ttl=60),
        store.swap_note("dies", b"", b"old", ttl=brief),
        store.put("for ever", b"", ttl=brief),
        store.put("for ever", b"v"),
        store.swap("swapped", None, b"v", ttl=brief),
        store.set_score("set", "a", 1, ttl=brief),
        store.add_score_once("kept", "a", 1, once="game", remember=brief),
    )
    await store.put("last", b"v", ttl=brief)

    async def expired():
        return await store.get("last") is None

    await eventually(expired)
    heads = await store.heads(["dies", "b", "a", "noted"])
    assert [bool(head.id) for head in heads] == [False, False, True, True]
    assert heads[-1].note == b"2"
    assert await store.get_many(["for ever", "swapped"]) == [b"v", None]
    assert (await store.size("set"), await store.place("set", "a")) == (0, None)
    assert await store.add_score_once("kept", "a", 1, once="game", remember=60)
    [reborn] = await write_log(store, "dies")
    assert await store.read("dies") == ([reborn], Head(reborn.id, b""))
    await store.set_score("set", "b", 2)
    assert await store.page("set", 0, 9) == [("b", 2)]


async def test_keys_compare_and_set(store):
    assert await store.swap("k", None, b"")
    assert not await store.swap("k", None, b"again")
    assert await store.get("k") == b""
    assert await store.swap("k", b"", b"\x00\xff")
    assert not await store.swap("k", b"", None)
    assert await store.get_many(["none", "k"]) == [None, b"\x00\xff"]
    assert await store.swap("k", b"\x00\xff", None)
    await store.put("j", b"v")
    await store.delete("j")
    assert await store.get_many(["k", "j"]) == [None, None]
    assert await store.get_many([]) == []


async def test_any_text_is_a_name_of_its_own(store):
    names = ["", "%", "}", "%7D", "{a}", "a}b", "a", "A", "a\x00b", "*", "' --", "é♥ \r\n"]
    for n, name in enumerate(names):
        await store.append(name, entry_after(data=b"%d" % n), ttl=60)
        await store.put(name, b"%d" % n)
        assert await store.add_score_once(name, name, n, once=name, remember=60)
    for n, name in enumerate(names):
        assert (await store.read(name))[0][0].data == await store.get(name) == b"%d" % n
        assert await store.page(name, 0, 9) == [(name, n)]


async def test_a_score_is_added_once_for_each_set(store):
    def add(name, once):
        return store.add_score_once(name, "ann", 0.1, once=once, remember=60, start=25)

    assert sum(await asyncio.gather(*(add("wins", "game 1") for _ in range(20)))) == 1
    assert await add("wins", "game 2")
    assert await add("week", "game 1")
    assert await store.place("wins", "ann") == (0, 25 + 0.1 + 0.1)
    await store.remove_member("week", "ann")
    assert not await add("week", "game 1")
    assert await store.size("week") == 0


async def test_pages_out_of_range_are_empty_and_scores_are_finite(store):
    await store.set_score("set", "a", 1)
    for start, count in [(1, 5), (0, 0), (-1, 5), (0, -1), (2**70, 1)]:
        assert await store.page("set", start, count) == []
    assert await store.page("set", 0, 2**70) == [("a", 1)]
    for score in (math.nan, -math.inf):
        with pytest.raises(ValueError, match="finite"):
            await store.set_score("set", "b", score)


async def test_a_set_agrees_with_a_sorted_list(store):
    if isinstance(store, SqliteStore):
        # So narrow an index fills every level with a few hundred members.
        await sqlite_jobs.in_its_process(store, sqlite_jobs.narrow_the_index)
    rng, model = random.Random(7), {}
    members = [f"{rng.choice('aZé♥😀')}{n}" for n in range(300)]
    for removals in [0.1] * 6 + [0.9] * 6 + [0.3] * 3:
        calls = []
        for member in rng.choices(members, k=150):
            if rng.random() < removals:
                model.pop(member, None)
                calls.append(store.remove_member("set", member))
            else:
                model[member] = rng.choice([-1, 0, 0, 0, 2, rng.uniform(-1e9, 1e9)])
                calls.append(store.set_score("set", member, model[member]))
        await asyncio.gather(*calls)
        order = sorted(model.items(), key=lambda m: (m[1], m[0].encode()), reverse=True)
        assert await store.size("set") == len(order)
        places = await asyncio.gather(*(store.place("set", member) for member, _ in order))
        assert places == [(n, score) for n, (_, score) in enumerate(order)]
        pages = await asyncio.gather(*(store.page("set", n, 3) for n in range(len(order) + 1)))
        assert pages == [order[n : n + 3] for n in range(len(order) + 1)]


async def test_ten_thousand_calls_at_once_all_queue(store):
    names = [f"room {n}" for n in range(5000)]
    entries = [entry_after() for _ in names]
    appends = [store.append(name, e, ttl=60) for name, e in zip(names, entries, strict=True)]
    results = await asyncio.gather(*appends, *(store.read(name) for name in names))
    assert results == [True] * 5000 + [([e], Head(e.id, b"")) for e in entries]
    assert await store.heads(names) == [Head(e.id, b"") for e in entries]


async def test_closing_finishes_what_was_asked_and_refuses_the_rest(store, url, connect):
    appended = store.append("room", entry := entry_after(), ttl=60)
    await store.close()
    assert await appended
    with pytest.raises(Unavailable, match="closed"):
        await store.get("k")
    with pytest.raises(Unavailable, match="closed"):
        await store.append("room", entry_after(entry))
    assert (await (await connect(url)).read("room"))[0] == [entry]
