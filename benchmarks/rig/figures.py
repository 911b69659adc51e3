"""A benchmark's command line, and its figures as text and as JSON."""

import argparse
import asyncio
import json
import os
import platform
import signal
import statistics
import sys
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import uvloop

from belote_hub.cli.loadtest.crowd import CannotLoad
from belote_hub.cli.loadtest.report import Report
from belote_hub.cli.loadtest.run import prepare_process
from benchmarks.rig.processes import ROOT, Cores, Failed, available_cores

RESULTS = ROOT / "build" / "benchmarks"

Figures = dict[str, Any]


def parser_for(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"python -m benchmarks.{name}", description=description)
    parser.add_argument("--json", type=Path, help=f"by default build/benchmarks/{name}.json")
    return parser


def run(
    name: str,
    options: argparse.Namespace,
    measure: Callable[[argparse.Namespace, Cores], Awaitable[Figures]],
) -> None:
    """Measure with this process on the load's core, and save the figures."""
    cores = available_cores()
    os.sched_setaffinity(0, {cores.load})
    prepare_process(0)
    context = {
        "date": datetime.now(UTC).date().isoformat(),
        "processor": _processor(),
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "load_average_before": os.getloadavg()[0],
        "options": {key: value for key, value in vars(options).items() if key != "json"},
    }

    async def measured() -> Figures:
        task = asyncio.current_task()
        assert task is not None
        # Otherwise `timeout` or `kill` would leave the servers running.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await measure(options, cores)

    try:
        figures = uvloop.run(measured())
    except (Failed, CannotLoad) as error:
        sys.exit(f"{name}: {error}")
    except (asyncio.CancelledError, KeyboardInterrupt):
        sys.exit(f"{name}: stopped")
    path = options.json or RESULTS / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({**context, **figures}, indent=1) + "\n")
    print(f"Saved in {os.path.relpath(path)}")


def read(folder: Path, name: str) -> Figures:
    try:
        figures: Figures = json.loads((folder / f"{name}.json").read_text())
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing: run python -m benchmarks.{name}")
    return figures


def _processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


def checked(report: Report) -> Report:
    if report.errors:
        raise Failed(f"the load met errors: {report.errors}")
    return report


def latencies(report: Report) -> str:
    text = f"p50 {report.p50_ms:.1f} ms, p99 {report.p99_ms:.1f} ms, worst {report.worst_ms:.0f} ms"
    text += f", {report.unanswered:,} unanswered" if report.unanswered else ""
    return text + (" (the load itself ran late)" if report.bottleneck else "")


def spread(values: Sequence[float], form: str, unit: str = "") -> str:
    """The median, then the least and the most."""
    middle = f"{statistics.median(values):{form}}{unit}"
    return middle if len(values) == 1 else f"{middle} ({min(values):{form}}–{max(values):{form}})"


def median_of(runs: Sequence[Mapping[str, float]], key: str) -> float:
    return statistics.median(run[key] for run in runs)


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(
        "| " + " | ".join(cell.ljust(w) for cell, w in zip(line, widths, strict=True)) + " |"
        for line in lines
    )
