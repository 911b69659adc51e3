"""The released commands on the released files, and what operators reach over HTTP."""

import hashlib
import json
import os
import urllib.request
from importlib.metadata import entry_points
from urllib.error import HTTPError

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from released import stored, transcripts
from released.comparing import differences
from released.release import FIXTURES, PROGRAMS, run
from support.hosting import free_ports
from support.hub_process import BELOTE, HubProcess

RECORD = FIXTURES / "record.json"
METRICS = {
    "gauge": "connections rooms store_up bot_queue",
    "counter": "bot_fallbacks moves errors dropped",
    "histogram": "move_latency_seconds store_latency_seconds loop_lag_seconds",
}


def test_the_command_has_both_its_names():
    scripts = entry_points(group="console_scripts")
    assert scripts["belote"].load() is scripts["belote-hub"].load()


async def test_a_saved_record_replays_to_the_same_sheet(belote):
    sheet = json.loads((await belote("replay", "--json", RECORD)).stdout)
    assert list(differences(json.loads((FIXTURES / "replay.json").read_text()), sheet)) == []
    assert (await belote("replay", PROGRAMS / "released/game.json")).exit_code == 0


async def test_a_saved_records_proof_holds_and_an_altered_one_does_not(belote):
    assert (await belote("verify", RECORD)).exit_code == 0
    record = json.loads(RECORD.read_text())
    record["fairness"]["nonces"].reverse()
    refusal = await belote("verify", input=json.dumps(record))
    assert (refusal.exit_code, "not verified" in refusal.output) == (1, True)


async def test_the_arena_reports_the_same_figures(belote):
    words = ["random", "random", "--deals", 4, "--seed", 1, "--jobs", 1, "--json"]
    report = json.loads((await belote("arena", *words)).stdout)
    assert report.keys() >= {"deals", "seed", "margin", "interval", "a", "b"}
    side = {"name", "take_rate", "dedans_rate", "decisions", "cpu_ms", "slowest_ms"}
    assert report["a"].keys() == report["b"].keys() >= side


async def test_a_released_file_is_searched_and_then_moved_to_redis(
    belote, contents, sqlite_url, redis_url, new_hub, fixed_bots
):
    stored.load(sqlite_url)
    found = await belote("names", "find", "cleo", env={"BELOTE_STORE": sqlite_url})
    assert found.stdout.split() == [contents["guests"]["cleo"]["player"], "Cléo"]
    assert (await belote("store", "copy", sqlite_url, redis_url)).exit_code == 0
    async with transcripts.party_at((await new_hub(redis_url)).url, "json") as party:
        await transcripts.replay("finished_games", party)


async def test_the_terminal_finds_the_token_that_the_release_kept(
    open_fixture, sqlite_url, contents, tmp_path
):
    site = (await open_fixture(sqlite_url)).http_url
    name = hashlib.sha256(repr((site, "eva")).encode()).hexdigest()[:24]
    kept = {"format": 1, "hub": site, "name": "Eva", "token": contents["guests"]["eva"]["token"]}
    for data in (tmp_path, tmp_path / "Library/Application Support"):  # Linux, and macOS.
        (folder := data / "belote-hub/tokens").mkdir(parents=True)
        (folder / f"{name}.json").write_text(json.dumps(kept))
    home = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    printed = await run(*BELOTE[1:], "play", site, "--name", "Eva", env=home)
    assert contents["rooms"]["private"] in printed


def fetch(url, method="GET"):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        answer = opener.open(urllib.request.Request(url, method=method), timeout=60)
    except HTTPError as refusal:
        answer = refusal
    with answer:
        return answer.status, answer.headers.get_content_type(), answer.read().decode()


async def test_the_routes_and_the_metrics(sqlite_url, connect):
    [port] = free_ports(1)
    variables = {"BELOTE_METRICS_PORT": str(port), "BELOTE_PUBLIC_URL": "https://belote.example"}
    with HubProcess(sqlite_url, env=os.environ | variables) as hub:
        assert fetch(hub.http_url + "healthz") == (200, "text/plain", "ok\n")
        assert fetch(hub.http_url + "healthz", "HEAD") == (200, "text/plain", "")
        for path, answer in {
            "": (200, "text/html"),
            "index.html?from=a-link": (200, "text/html"),
            "icon.svg": (200, "image/svg+xml"),
            "v/0123456789ab/main.js": (200, "text/javascript"),
            "metrics": (404, "text/plain"),
        }.items():
            assert fetch(hub.http_url + path)[:2] == answer, path
        assert fetch(hub.http_url, "DELETE")[0] == 405

        guest = await connect(hub, origin="https://belote.example")
        assert guest.greeting["public_url"].startswith("https://belote.example")
        assert await guest.error("join", room="AAAAAA") == "unknown_room"
        with pytest.raises(InvalidStatus, match="403"):
            await connect(hub, origin="https://elsewhere.example")
        text = fetch(f"http://127.0.0.1:{port}/metrics")[2]
        hub.stop()
    kinds = {family.name: family.type for family in text_string_to_metric_families(text)}
    released = {f"belote_{name}": kind for kind, row in METRICS.items() for name in row.split()}
    assert list(differences(released, kinds)) == []
    assert 'belote_errors_total{code="unknown_room"} 1.0' in text
    assert 'belote_dropped_total{reason="origin"} 1.0' in text
