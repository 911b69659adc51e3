"""`belote serve --workers`, with real processes on a real Redis."""

import asyncio
import socket
from dataclasses import replace

import psutil
import pytest

from belote_hub.cli.hosting.logs import LogFormat
from belote_hub.cli.hosting.running import Launch
from belote_hub.cli.hosting.workers import _reserved_port, _share_of
from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import CannotServe, listen
from support.hosting import connected, foursome, free_ports, has_ended, listening, metrics, refusal
from support.hub_process import HubProcess
from support.redis_server import RedisServer
from support.waiting import eventually, wait_until


def connections(port):
    return metrics(port)["belote_connections"]


async def client_on(hub, metrics_port):
    """The kernel chooses the worker, so try until it chooses this one."""
    before = connections(metrics_port)
    while True:
        client = await connected(hub.url)
        if connections(metrics_port) > before:
            return client
        await client.close()


async def test_a_game_across_workers_outlives_one_and_sigterm_drains_all(redis_url, connect):
    ports = free_ports(2)
    with HubProcess(redis_url, "--workers", 2, "--metrics-port", ports[0]) as hub:
        supervisor = psutil.Process(hub.pid)
        workers = supervisor.children()
        assert [
            listening(worker) for worker in sorted(workers, key=psutil.Process.create_time)
        ] == [{("127.0.0.1", hub.port), ("127.0.0.1", port)} for port in ports]
        async with foursome([await client_on(hub, port) for port in ports * 2]) as game:
            await game.advance(7)
            assert all(metrics(port)["belote_moves_total"] for port in ports)
            workers[0].kill()
            await game.advance(7)
            await eventually(lambda: "The new worker is serving" in hub.output)
            await game.finish()
        assert "killed by signal 9; starting another in 0.25 s" in hub.output
        assert hub.output.count("Belote Hub is ready.") == 1
        assert "Worker processes:   2" in hub.output

        guests = []
        await eventually(lambda: not any(map(connections, ports)))
        while not all(map(connections, ports)):
            guests.append(await connect(hub))
        family = supervisor.children(recursive=True)
        assert await asyncio.to_thread(hub.stop) == 0
        assert {await guest.close_code() for guest in guests} == {1012}
        await eventually(lambda: all(map(has_ended, family)))
        assert "Traceback" not in hub.output


async def test_workers_back_off_keep_their_port_and_end_with_their_supervisor(tmp_path, connect):
    with RedisServer(tmp_path) as store, HubProcess(store.url, "--workers", 2) as hub:
        for flags in ([], ["--workers", 2]):
            assert "already in use" in refusal("--store", store.url, "--port", hub.port, *flags)
        supervisor = psutil.Process(hub.pid)
        store.kill()
        supervisor.children()[0].kill()
        wait_until(lambda: "starting another in 0.5 s" in hub.output, "a second try", 60)
        assert "Cannot open the store" in hub.output
        store.start()
        wait_until(lambda: "The new worker is serving" in hub.output, "a new worker", 60)

        guest = await connect(hub)
        family = supervisor.children(recursive=True)
        hub.kill()
        assert await guest.close_code() == 1012
        await eventually(lambda: all(map(has_ended, family)))


async def test_a_stop_while_a_worker_is_starting_still_drains_the_others(redis_url):
    with HubProcess(redis_url, "--workers", 2) as hub:
        supervisor = psutil.Process(hub.pid)
        healthy, killed = workers = supervisor.children()
        killed.kill()
        [starting] = await eventually(lambda: set(supervisor.children()) - set(workers))

        assert await asyncio.to_thread(hub.stop) == 0
        assert has_ended(healthy) and has_ended(starting) and "Traceback" not in hub.output


def test_what_stops_the_start_is_said_once_and_leaves_nothing_running(redis_url):
    port, first, second = free_ports(3)
    line = refusal("--workers", 3, "--port", port, "--store", f"redis://127.0.0.1:{first}")
    assert "Cannot open the store" in line
    with socket.create_server(("127.0.0.1", second)):
        line = refusal(
            "--workers", 2, "--port", port, "--store", redis_url, "--metrics-port", first
        )
    assert f"Cannot serve metrics on 127.0.0.1:{second}" in line
    socket.create_server(("127.0.0.1", port)).close()


def test_the_port_is_ours_even_while_no_worker_listens():
    with _reserved_port(Config(store="", port=0)) as port:
        config = Config(store="", port=port)
        for _ in range(2):
            with pytest.raises(CannotServe, match="already in use"), _reserved_port(config):
                pass
            with (
                listen(replace(config, share_port=True)) as worker,
                socket.create_connection(("127.0.0.1", port)),
            ):
                # Closed by the server first, it lingers on the port, as after any drain.
                worker.accept()[0].close()
    with _reserved_port(config) as again:
        assert again == port


@pytest.mark.parametrize(("total", "shares"), [(1, [1, 1, 1]), (6, [2, 2, 2]), (8, [3, 3, 2])])
def test_thinking_processes_are_shared_out(total, shares):
    launch = Launch(Config(store="", bot_workers=total), LogFormat.TEXT, "127.0.0.1", None)
    assert [_share_of(launch, 1, index, 3).config.bot_workers for index in range(3)] == shares
