"""`belote serve` as a real process."""

import asyncio
import json
import re
import signal
import socket
from types import SimpleNamespace

import psutil
import pytest

from belote_hub.cli.hosting.running import greeting
from belote_hub.server.hub.config import Config
from support.hosting import clean_env, free_ports, get, listening, metrics, play_solo, refusal
from support.hub_process import HubProcess
from support.redis_server import RedisServer
from support.waiting import eventually, wait_until


async def test_it_says_where_to_connect_opens_one_port_and_ends_at_ctrl_c(sqlite_url):
    with HubProcess(sqlite_url, env=clean_env()) as hub:
        await eventually(lambda: "Games are kept" in hub.output)
        assert hub.output.splitlines() == [
            "Belote Hub is ready.",
            f"  Play in a browser:  {hub.http_url}",
            f"  Clients connect to: {hub.url}",
            "  Link for friends:   none yet: only this machine can connect."
            " To let them in, add --host 0.0.0.0",
            f"  Games are kept in:  {sqlite_url}",
        ]
        process = psutil.Process(hub.pid)
        assert listening(process) == {("127.0.0.1", hub.port)}
        assert get(hub.port, "/healthz") == (200, "ok\n")
        assert get(hub.port, "/metrics")[0] == 404
        await play_solo(hub.url)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
        assert "Traceback" not in hub.output


@pytest.mark.parametrize(
    ("settings", "network", "link"),
    [
        ({"host": "0.0.0.0"}, "http://192.168.1.5:1/", "http://192.168.1.5:1/"),
        ({"host": "0.0.0.0"}, None, "none: this machine is on no network"),
        ({"public_url": "https://club.example/"}, "http://192.168.1.5:1/", "https://club.example/"),
        ({"trusted_proxies": ("10.0.0.0/8",)}, "http://10.0.0.2:1/", "your proxy's address"),
    ],
)
def test_the_link_for_friends(settings, network, link):
    hub = SimpleNamespace(services=SimpleNamespace(network_url=network))
    server = SimpleNamespace(hub=hub, url="", http_url="")
    assert f"friends:   {link}\n" in greeting(Config(store="", **settings), server)


def test_a_port_in_use_is_one_line(sqlite_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is already in use" in refusal("--store", sqlite_url, "--port", port)
        line = refusal("--store", sqlite_url, "--port", 0, "--metrics-port", port)
        assert f"metrics on 127.0.0.1:{port}: Address already in use" in line


def test_a_store_that_cannot_be_used_is_one_line_without_its_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        line = refusal("--port", 0, "--store", f"redis://:sesame@{place}")
    assert f"Cannot open the store redis://:***@{place}" in line and "sesame" not in line
    line = refusal("--port", 0, "--store", f"reddis://:sesame@{place}")
    assert "looks like sqlite:///FILE or redis://" in line and "sesame" not in line
    with RedisServer(tmp_path) as full, full.client() as client:
        client.set("belote:filler", "x")
        client.config_set("maxmemory", 1)
        assert "memory" in refusal("--port", 0, "--store", full.url)


async def test_metrics_logs_and_the_drain_through_an_evening(tmp_path, connect):
    [port] = free_ports(1)
    flags = ["--metrics-port", port, "--log-format", "json"]
    with (
        RedisServer(tmp_path, "--requirepass", "sesame") as store,
        store.client(password="sesame") as redis,
        HubProcess(f"redis://:sesame@127.0.0.1:{store.port}", *flags) as hub,
    ):
        assert listening(psutil.Process(hub.pid)) == {("127.0.0.1", hub.port), ("127.0.0.1", port)}
        player = await connect(hub)
        await player.ok("solo", settings={"bots": "basic"})
        await player.until(lambda: player.my_turn)
        await player.error("move", turn=player.my_turn["number"] + 9, move="pass")
        await player.move()
        seen = metrics(port)
        assert seen["belote_connections"] == seen["belote_rooms"] == seen["belote_store_up"] == 1
        assert seen["belote_errors_total"] == 1 and seen["belote_moves_total"] >= 1
        assert seen["belote_move_latency_seconds_count"] >= 1
        assert seen["belote_store_latency_seconds_count"] >= 1
        await eventually(lambda: metrics(port)["belote_loop_lag_seconds_count"])

        await player.until(lambda: player.my_turn)
        for log in redis.scan_iter(_type="stream"):
            redis.delete(log)
            redis.set(log, " ".join(player.state["hand"]))
        await player.raw(
            json.dumps(
                {
                    "type": "move",
                    "turn": player.my_turn["number"],
                    "move": player.my_turn["legal"][0],
                }
            )
        )
        await eventually(lambda: player.room in hub.output)

        guest = await connect(hub)
        store.kill()
        await eventually(lambda: get(hub.port, "/healthz")[0] == 503)
        assert metrics(port)["belote_store_up"] == 0
        assert await asyncio.to_thread(hub.stop) == 0
        assert await guest.close_code() == 1012

        lines = [json.loads(line) for line in hub.output.splitlines()[5:]]
        assert any(line.get("room") == player.room and line["level"] == "error" for line in lines)
        assert any(line["message"].startswith("The store is unavailable") for line in lines)
        assert any(line["message"].startswith("Stopping") for line in lines)
        for secret in ("sesame", player.token, guest.token):
            assert secret not in hub.output
        assert not re.search(r"\b[789TJQKA][SHDC]\b", hub.output)


async def test_sigterm_sends_players_elsewhere_and_keeps_their_game(sqlite_url, connect):
    with HubProcess(sqlite_url) as hub:
        player = await connect(hub)
        await player.ok("solo", settings={"bots": "basic"})
        turn = await player.until(lambda: player.my_turn)
        assert await asyncio.to_thread(hub.stop) == 0
        assert await player.close_code() == 1012
        wait_until(
            lambda: 'level=info message="Stopping: sending 1 client' in hub.output, "the log"
        )
        hub.start()
        again = await connect(hub, token=player.token)
        await again.ok("join", room=player.room)
        assert (again.state["hand"], again.my_turn["legal"]) == (
            player.state["hand"],
            turn["legal"],
        )


async def test_bot_fallbacks_are_a_counter(start_hub, sqlite_url):
    services = (await start_hub(sqlite_url)).hub.services
    services.thinkers.fallbacks = 3
    families = {family.name: family for family in services.metrics.registry.collect()}
    assert families["belote_bot_fallbacks"].type == "counter"
    assert services.metrics.registry.get_sample_value("belote_bot_fallbacks_total") == 3
