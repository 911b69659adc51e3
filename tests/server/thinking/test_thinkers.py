import asyncio
import math
import os
import random
import signal
import subprocess
import sys

import psutil
import pytest

from belote_hub.bots import make_bot, preparing
from belote_hub.rules import DECK
from belote_hub.server.supervisor import ChildEnded
from belote_hub.server.thinking import jobs, queue
from belote_hub.server.thinking.pool import HUNG_AFTER
from belote_hub.server.thinking.thinkers import MAX_HINTS, Busy, Thinkers, Whose
from support.positions import every_option, every_turn, turn_view
from support.waiting import eventually, wait_until
from support.worker_jobs import die_once, fail_naming_a_card, hold, play_nothing

pytestmark = pytest.mark.real_children

TURNS = every_turn(2, "basic")
VIEW, FORCED = turn_view(TURNS[-13]), turn_view(TURNS[-2])
WHOSE = Whose("abc", 3)


def move_of(level, view=VIEW):
    return make_bot(level).choose(view, random.Random(b"seed"))


@pytest.fixture
async def start():
    pools = []

    def start(workers=1, **settings):
        pools.append(Thinkers(workers, **settings))
        return pools[-1]

    yield start
    for pool in pools:
        await pool.close()


@pytest.fixture
def no_warm_up(monkeypatch):
    """For tests of the processes alone, which need not wait for Numba."""
    monkeypatch.setattr(preparing, "must_compile", bool)
    monkeypatch.setattr(jobs, "warm_up", os.getpid)


async def occupy(pool, gate):
    task = asyncio.create_task(pool.background(hold, gate))
    await eventually(gate.with_suffix(".entered").exists)
    return task


async def test_cheap_levels_need_no_process(start):
    pool, before = start(), psutil.Process().children()
    for level in ("random", "beginner", "basic"):
        assert await pool.choose(level, VIEW, b"seed", patient=False, whose=WHOSE) == move_of(level)
    assert set(psutil.Process().children()) <= set(before)
    with pytest.raises(ValueError, match="unknown level"):
        await pool.choose("os:getpid", VIEW, b"seed", patient=False, whose=WHOSE)


async def test_moves_go_first_then_hints_then_reviews(start, tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "_EXTRAS_AFTER", math.inf)  # test_queue.py has their share.
    pool, order = start(), []
    await occupy(pool, tmp_path / "gate")
    asked = {
        "review": pool.background(os.getpid),
        "dropped": pool.background((tmp_path / "ran").touch),
        "hint": pool.advise(VIEW, b"seed"),
        "move": pool.choose("expert", VIEW, b"seed", patient=True, whose=WHOSE),
        "forced": pool.choose("expert", FORCED, b"seed", patient=True, whose=WHOSE),
    }
    tasks = {name: asyncio.create_task(job, name=name) for name, job in asked.items()}
    await eventually(lambda: pool.queued == 5)
    tasks.pop("dropped").cancel()
    await eventually(lambda: pool.queued == 4)
    for task in tasks.values():
        task.add_done_callback(lambda task: order.append(task.get_name()))
    (tmp_path / "gate").touch()
    await asyncio.gather(*tasks.values())
    assert order == ["move", "forced", "hint", "review"]
    assert tasks["move"].result() == move_of("expert")
    assert tasks["hint"].result() == jobs.advise(VIEW, b"seed")
    assert not (tmp_path / "ran").exists()
    assert pool.fallbacks == 0


async def test_a_late_move_falls_to_basic_unless_the_table_is_patient(start, tmp_path):
    pool = start(max_wait=0.05)
    patient = asyncio.create_task(pool.choose("expert", VIEW, b"seed", patient=True, whose=WHOSE))
    assert await pool.choose("expert", VIEW, b"seed", patient=False, whose=WHOSE) == move_of(
        "basic"
    )
    assert (pool.fallbacks, pool.queued) == (1, 1)
    assert not pool.overloaded, "the solver is only loading"
    assert await patient == move_of("expert")

    await occupy(pool, tmp_path / "gate")
    patient = asyncio.create_task(pool.choose("expert", VIEW, b"seed", patient=True, whose=WHOSE))
    assert await pool.choose("expert", VIEW, b"seed", patient=False, whose=WHOSE) == move_of(
        "basic"
    )
    assert pool.overloaded
    (tmp_path / "gate").touch()
    assert await patient == move_of("expert")
    assert (pool.fallbacks, pool.overloaded) == (2, False)


async def test_hints_past_the_limit_are_refused_and_closing_releases_the_rest(start):
    pool = start()
    hints = [asyncio.create_task(pool.advise(VIEW, b"")) for _ in range(MAX_HINTS)]
    await eventually(lambda: pool.queued == MAX_HINTS)
    with pytest.raises(Busy):
        await pool.advise(VIEW, b"")
    await pool.close()
    await asyncio.wait(hints)
    assert all(hint.cancelled() for hint in hints)


async def test_reviews_leave_a_worker_free_for_moves(start, no_warm_up, tmp_path):
    pool = start(2)
    await occupy(pool, tmp_path / "gate")
    waiting = asyncio.create_task(pool.background(hold, tmp_path / "gate"))
    assert await pool.choose("expert", VIEW, b"seed", patient=True, whose=WHOSE) == move_of(
        "expert"
    )
    assert pool.queued == 1
    waiting.cancel()


@pytest.mark.real_children
async def test_a_worker_is_niced_ignores_ctrl_c_and_survives_a_failed_job(start, no_warm_up):
    pool = start()
    worker = psutil.Process(await pool.background(os.getpid))
    assert worker.nice() == min(19, psutil.Process().nice() + 10)
    worker.send_signal(signal.SIGINT)
    with pytest.raises(ZeroDivisionError):
        await pool.background(divmod, 1, 0)
    assert await pool.background(print, "not an answer") is None
    assert await pool.background(os.getpid) == worker.pid
    await pool.close()
    assert not worker.is_running()


async def test_a_dead_worker_is_replaced_and_its_job_is_run_again(start, no_warm_up, tmp_path):
    pool = start()
    os.kill(await pool.background(os.getpid), signal.SIGKILL)
    assert await pool.background(die_once, tmp_path / "mark") == "lived"
    with pytest.raises(ChildEnded):
        await pool.background(os._exit, 1)
    assert await pool.background(abs, -1) == 1


@pytest.mark.real_children
async def test_a_worker_that_hangs_is_replaced_and_its_job_is_run_again(
    clock, start, no_warm_up, caplog
):
    pool = start()
    clock.run()
    worker = psutil.Process(await pool.background(os.getpid))
    worker.suspend()
    job = asyncio.create_task(pool.background(os.getpid))
    await eventually(lambda: pool._queue.every_job() and not pool.queued)
    await clock.advance(HUNG_AFTER)
    assert await job != worker.pid and not worker.is_running()
    assert "A thinking process hung" in caplog.text


@pytest.mark.parametrize("failure", [fail_naming_a_card, play_nothing])
async def test_basic_moves_for_an_expert_that_fails_and_the_log_names_no_card(
    start, no_warm_up, monkeypatch, caplog, failure
):
    monkeypatch.setattr(jobs, "choose_at", failure)
    pool = start()
    assert await pool.choose("expert", VIEW, b"seed", patient=True, whose=WHOSE) == move_of("basic")
    (line,) = caplog.messages
    assert f"in game abc, deal 3, move {len(TURNS[-13].moves) + 1} (" in line
    assert ("KeyError at worker_jobs.py" in line) == (failure is fail_naming_a_card)
    assert not [card for card in DECK if card in caplog.text]
    assert (pool.fallbacks, pool.decisions) == (1, {"basic": 1})


def test_each_strength_plays_legally_in_every_game():
    for seed in range(12):
        for deal in every_turn(seed, "basic", every_option)[:-1]:
            for strength in ("fewer_worlds", "network"):
                assert jobs.choose_at(strength, turn_view(deal), b"seed") in deal.legal


async def test_workers_that_cannot_start_count_as_overload(start, monkeypatch):
    monkeypatch.setattr(preparing, "must_compile", sys.exit)
    pool = start(max_wait=0.05)
    assert await pool.choose("expert", VIEW, b"seed", patient=False, whose=WHOSE) == move_of(
        "basic"
    )
    for _ in ("queued before the failure", "asked after it"):
        with pytest.raises(Busy, match="will start"):
            await pool.advise(VIEW, b"")
    assert pool.overloaded


HUB = """
import asyncio, os, sys
from belote_hub.bots import preparing
from belote_hub.server.thinking import jobs, thinkers
from support.worker_jobs import hold

jobs.warm_up, preparing.must_compile = os.getpid, bool
asyncio.run(thinkers.Thinkers(1).background(hold, sys.argv[1]))
"""


def test_a_busy_worker_dies_with_a_hub_that_is_killed(tmp_path):
    entered, environment = tmp_path / "gate.entered", {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", HUB, tmp_path / "gate"], env=environment) as hub:
        wait_until(lambda: entered.exists() and entered.read_text(), "the job to begin")
        worker = psutil.Process(int(entered.read_text()))
        hub.kill()

    def gone():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(gone, "the worker to end")
