"""The replicated log with something other than a table in it: a number that is added to."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from belote_hub.protocol.errors import Code, FinalRefusal, Refusal
from belote_hub.server.formats import NewerFormat
from belote_hub.server.live.clocks import wall_clock
from belote_hub.server.live.heartbeat import Heartbeat
from belote_hub.server.live.kinds import Written
from belote_hub.server.live.log import ReplicatedLog, create_log
from belote_hub.server.live.runtime import Runtime
from belote_hub.server.store.interface import Entry, Unavailable
from belote_hub.server.store.opening import open_store
from belote_hub.server.timings import Timings
from support.waiting import eventually

NAME = "sum:A"


class Sum:
    def write(self, seq, total, amount, at):
        return Written(total + amount, b"%d" % amount, checkpoint=False, ttl=None)

    def replay(self, total, data):
        if data == b"future":
            raise NewerFormat("an entry from the future")
        return total + int(data), int(data), 0

    def rebuild(self, entries):
        return sum(map(int, entries)), 0

    def life(self, total):
        return 3600

    def not_found(self):
        return Refusal(Code.UNKNOWN_ROOM, "No such sum")


class Recorder:
    """A listener that writes down what it is told."""

    def __init__(self):
        self.told = []

    async def before_note(self, note):
        pass

    def __getattr__(self, name):
        return lambda *given, **named: self.told.append((name, *given, *named.values()))

    def of(self, name):
        return [tuple(given) for told, *given in self.told if told == name]


@pytest.fixture
async def copy(redis_url):
    """Makes one hub's copy of the log. A `deaf` one hears no publish."""
    async with AsyncExitStack() as stack:

        async def make(*, deaf=False, name=NAME):
            store, timings = await open_store(redis_url), Timings()
            stack.push_async_callback(store.close)
            runtime = Runtime(
                store, timings, wall_clock, Heartbeat(store, timings, wall_clock, id, id)
            )
            stack.push_async_callback(runtime.tasks.close)
            await create_log(NAME, Sum(), runtime, 0, 1)
            log = ReplicatedLog(name, Sum(), listener := Recorder(), runtime)
            log.listener, log.store = listener, store
            if deaf:
                log.on_entry = log.on_note = id
            async with log.lock() as writer:
                await writer.refresh()
            return log

        yield make


async def commit(log, decide):
    async with log.lock() as writer:
        return await writer.commit(decide)


def at_least(least, refusal=Refusal):
    def decide(total):
        if total < least:
            raise refusal(Code.NOT_ALLOWED, "Too small")
        return 100

    return decide


async def test_every_copy_is_told_each_change_once_and_only_the_writer_that_it_committed(copy):
    ours, theirs = await copy(), await copy()

    await commit(ours, lambda total: 2)
    await commit(ours, lambda total: 4)

    await eventually(lambda: theirs.state == 7)
    assert ours.listener.of("on_adopted") == theirs.listener.of("on_adopted") == [(1, 2), (3, 4)]
    assert (len(ours.listener.of("on_committed")), theirs.listener.of("on_committed")) == (2, [])


async def test_racing_changes_are_each_judged_against_the_one_before(copy):
    copies = [await copy(deaf=True) for _ in range(3)]

    await asyncio.gather(*(commit(log, lambda total: total) for log in copies * 3))

    assert (await copy()).state == 2**9


@pytest.mark.parametrize("decide", [at_least(10), lambda total: 100 if total >= 10 else None])
async def test_a_copy_that_is_behind_reads_the_log_before_it_says_no(copy, decide):
    behind, ahead = await copy(deaf=True), await copy()
    await commit(ahead, lambda total: 9)

    assert await commit(behind, decide) == 100
    assert behind.state == 110


async def test_a_final_refusal_costs_no_read_unless_the_copy_is_in_doubt(copy):
    behind, ahead = await copy(deaf=True), await copy()
    await commit(ahead, lambda total: 9)

    with pytest.raises(FinalRefusal):
        await commit(behind, at_least(10, FinalRefusal))
    assert behind.state == 1

    async with behind.lock() as writer:
        behind.on_gap()
        assert await writer.commit(at_least(10, FinalRefusal)) == 100


async def test_a_writer_cannot_commit_outside_its_lock(copy):
    log = await copy()
    async with log.lock() as released:
        pass

    for writer in (released, log.lock()):
        with pytest.raises(AssertionError, match="lock"):
            await writer.commit(lambda total: 1)
    assert (await copy()).state == 1


async def queue_up(log, count):
    """Tasks that wait for the lock, and the list to which each adds its number once it has it."""
    order = []

    async def wait(number):
        async with log.lock():
            order.append(number)
            await asyncio.sleep(0)
            assert order[-1] == number

    tasks = [asyncio.create_task(wait(number)) for number in range(count)]
    await asyncio.sleep(0)
    return tasks, order


async def test_the_lock_goes_round_in_order_past_those_who_gave_up(copy):
    log = await copy()
    async with log.lock():
        tasks, order = await queue_up(log, 5)
        tasks[2].cancel()
        idle_before = len(log.listener.of("on_idle"))
    tasks[0].cancel()  # It has been handed the lock, and has not run yet.

    await asyncio.gather(tasks[1], tasks[3], tasks[4])

    assert order == [1, 3, 4] and tasks[0].cancelled()
    assert len(log.listener.of("on_idle")) == idle_before + 1
    assert await commit(log, lambda total: 1) == 1


async def test_an_outage_fails_the_whole_queue_at_once(copy):
    log = await copy()
    with pytest.raises(Unavailable):
        async with log.lock():
            tasks, order = await queue_up(log, 3)
            raise Unavailable("down")

    errors = await asyncio.gather(*tasks, return_exceptions=True)

    assert (order, list(map(type, errors))) == ([], [Unavailable] * 3)
    assert await commit(log, lambda total: 1) == 1


async def test_a_copy_whose_head_the_store_has_lost_is_loaded_again(copy, shared_redis):
    log = await copy(deaf=True)
    await commit(log, lambda total: 5)
    with shared_redis.client() as client:
        client.delete(*client.keys(f"*{NAME}*"))
    await commit(await copy(), lambda total: 20)

    async with log.lock() as writer:
        await writer.commit(lambda total: 300)

    assert (writer.rewound, log.state, len(log.listener.of("on_loaded"))) == (True, 321, 2)


async def test_an_entry_of_a_newer_release_ends_the_copy_and_is_left_alone(copy):
    log = await copy(deaf=True)
    await log.store.append(NAME, Entry(2, b"12345678", log.head, b"future"))

    with pytest.raises(NewerFormat):
        await commit(log, lambda total: 1)

    assert log.listener.of("on_lost") == [(True,)]
    assert [entry.data for entry in (await log.store.read(NAME))[0]] == [b"1", b"future"]


async def test_newer_data_of_another_kind_does_not_end_the_copy(copy):
    log = await copy()

    with pytest.raises(NewerFormat):
        async with log.lock():
            raise NewerFormat("a profile from the future")

    assert await commit(log, lambda total: 1) == 1


async def test_a_note_is_swapped_only_by_a_copy_that_has_seen_the_last(copy):
    first, second = await copy(), await copy(deaf=True)
    async with first.lock() as writer:
        assert await writer.swap_note(b"one")

    async with second.lock() as writer:
        assert (await writer.swap_note(b"two"), second.note) == (False, b"one")
        assert await writer.swap_note(b"two")

    await eventually(lambda: first.note == b"two")


async def test_a_log_that_does_not_exist_is_refused_in_its_kinds_words(copy):
    with pytest.raises(Refusal, match="No such sum"):
        await copy(name="sum:B")
