"""The benchmarks of our own part still run. Nothing here judges a speed."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks pin to cores")


def benchmark(name, *arguments):
    command = [sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_every_benchmark_imports():
    """Those of the bots aside, which need other projects' packages."""
    files = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("benchmarks/rig/*.py")]
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files]
    assert "benchmarks.compare" in modules
    subprocess.run([sys.executable, "-c", f"import {', '.join(modules)}"], cwd=ROOT, check=True)


def test_the_hub_is_compared_with_the_relay_and_charted(tmp_path):
    results, chart = tmp_path / "compare.json", tmp_path / "chart.svg"
    flags = "--only hub-redis relay --repeats 1 --seconds 0.5 --warm-up 0 --tables 4 --rate 200"
    printed = benchmark("compare", *flags.split(), "--more-tables", 40, "--json", results)
    hub = json.loads(results.read_text())["rounds"][0]["hub-redis"]
    assert hub["flat_us"] == pytest.approx(hub["flat_server_us"] + hub["flat_redis_us"])
    assert min(hub["steady_server_us"], hub["steady_redis_us"]) > 0
    assert 0 < hub["steady_p50_ms"] <= hub["steady_p99_ms"]
    assert "the hub's CPU per move ÷ the relay's" in printed

    benchmark("chart", "--results", tmp_path, "--output", chart)
    words = list(ElementTree.parse(chart).getroot().itertext())
    assert f"{hub['flat_us']:,.0f} µs" in words


def test_a_hub_on_sqlite_is_charged_for_its_stores_process():
    code = """if True:
        import asyncio, psutil
        from benchmarks.rig.hubs import hub_on, new_store
        from benchmarks.rig.processes import available_cores

        async def main(cores=available_cores()):
            async with new_store("sqlite", cores) as store, hub_on(store, cores) as hub:
                print(hub.process.memory() - psutil.Process(hub.process.pid).memory_info().rss)

        asyncio.run(main())
    """
    assert int(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT)) > 10 << 20


def test_the_capacity_table_follows_from_the_costs(tmp_path):
    costs = {
        **{f"one_hub_{cost}_per_move": 100 for cost in ("hub_us", "redis_us", "redis_bytes")},
        **{f"four_hubs_{cost}_per_move": 1000 for cost in ("hub_us", "redis_us", "redis_bytes")},
        **dict.fromkeys(["bytes_out_per_move", "bytes_in_per_move", "hub_base_mb"], 100),
        **dict.fromkeys(["hub_kb_per_player", "redis_kb_per_room"], 10),
        "redis_kb_per_finished_game": 1,
        "options": {"think": 2},
    }
    experts = {"round_seconds": 4, "tables_per_core": 100, "worker_mb": 100}
    (tmp_path / "footprint.json").write_text(json.dumps(costs))
    (tmp_path / "experts.json").write_text(json.dumps(experts))
    printed = benchmark("capacity", "--results", tmp_path, "--solo", 0.2, "--busy", 0.5)
    rows = [line.split("|") for line in printed.splitlines() if line.startswith("|")]
    million = {row[1].strip(): row[4].strip() for row in rows}
    # 200,000 tables at half a move a second, and 200,000 solo games at one.
    assert million["moves a second"] == "300,000"
    assert million["hub processes, a core each"] == "240"
    assert million["cores for expert bots"] == "4,000"
