"""The pytest plugin that gives each test a seed, and says on a failure how to run it again."""

import gc
import os
import random
import secrets
import shlex
import tempfile
from pathlib import Path

import hypothesis
import pytest

from support import seeds

STARTUP = Path(__file__).with_name("startup")
"""On PYTHONPATH, it seeds a process and lengthens its timeouts."""
_FOLDERS = pytest.StashKey()


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=0, help="deal every test other decks (default: 0)")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    seeds.take_over_random()
    seeds.take_over_secrets(secrets)
    paths = [str(STARTUP), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    config.stash[_FOLDERS] = folders = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(folders.cleanup)

    config.option.hypothesis_seed = str(config.option.seed)
    hypothesis.settings.register_profile(
        "seeded",
        derandomize=False,
        database=None,
        deadline=None,
        suppress_health_check=[hypothesis.HealthCheck.too_slow],
    )
    hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    os.environ[seeds.SEED] = seed = f"{item.config.option.seed} {item.nodeid}"
    os.environ[seeds.FOLDER] = tempfile.mkdtemp(dir=item.config.stash[_FOLDERS].name)
    random.seed(seed)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    if call.excinfo:
        # Python 3.11 crashes the whole run if a failed task is collected while pytest parses code.
        gc.collect()
    report = yield
    if report.failed and hasattr(report.longrepr, "addsection"):
        seed = item.config.option.seed
        again = f"pytest --seed {seed} {shlex.quote(item.nodeid)}"
        if hashing := os.environ.get("PYTHONHASHSEED"):
            again = f"PYTHONHASHSEED={hashing} {again}"
        report.longrepr.addsection(f"seed {seed}", f"To deal the same decks again: {again}")
    return report
