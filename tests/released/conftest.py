import asyncio
from importlib import import_module
from importlib.metadata import entry_points
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from released import release, stored, transcripts


@pytest.fixture(scope="session")
def contents():
    return stored.contents()


@pytest.fixture
def fixed_bots(monkeypatch):
    transcripts.use_fixed_bots(monkeypatch)


@pytest.fixture
def new_hub(start_hub, contents):
    """Starts today's hub at the fixture's time, or so many hours after it."""

    def start(url, hours=0, sweeps=False):
        now = contents["now"] + hours * 3_600_000
        return start_hub(url, now=lambda: now, **stored.settings(sweeps))

    return start


@pytest.fixture
def open_fixture(new_hub):
    """Fills a store with what the release wrote, and starts today's hub on it."""

    def start(url, sweeps=False):
        stored.load(url)
        return new_hub(url, sweeps=sweeps)

    return start


@pytest.fixture(scope="session")
def app():
    """What the installed `belote` command runs."""
    return import_module(entry_points(group="console_scripts")["belote"].module).app


@pytest.fixture
def belote(app):
    """Runs a command in this process, in a thread because some start an event loop."""

    def run(*words, **options):
        return asyncio.to_thread(CliRunner().invoke, app, list(map(str, words)), **options)

    return run


@pytest.fixture(scope="session")
def release_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    try:
        release.unpack(folder)
    except release.NoHistory as error:
        pytest.skip(str(error))
    return folder


@pytest.fixture
def released_code(release_folder):
    """The environment of a Python process that imports the release instead of today's code."""
    return release.environment(release_folder, release.ROOT / "tests")


@pytest.fixture
async def old_hub(released_code, redis_url):
    """The released hub, in a process of its own, on a Redis that holds the fixture."""
    stored.load(redis_url)
    async with release.python("-P", "-m", "released.old_hub", redis_url, env=released_code) as hub:
        url = (await hub.stdout.readline()).decode().strip()
        assert url, "The released hub did not start"
        yield SimpleNamespace(url=url)
