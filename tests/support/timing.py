"""The pytest plugin that keeps the machine's speed out of a test's outcome."""

import importlib
import os

import pytest

from belote_hub.server.store import opening
from support import patience
from support.clock import VirtualClock


def pytest_configure(config):
    config.addinivalue_line("markers", "real_timeouts: no default limit is lengthened for it")
    for name, change in patience.AFTER_IMPORT.items():
        change(importlib.import_module(name))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    real = item.get_closest_marker("real_timeouts")
    os.environ[patience.KEPT] = "waits lease store client" if real else ""
    patience.choose_store_timeouts(opening)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item):
    # Hubs and clients close by timers.
    if isinstance(clock := (item.funcargs or {}).get("clock"), VirtualClock):
        clock.run()


@pytest.fixture
async def clock(monkeypatch):
    """The virtual clock. Name it before any fixture of a store or a hub."""
    monkeypatch.setenv(patience.KEPT, f"waits {os.environ[patience.KEPT]}")
    with VirtualClock() as virtual:
        yield virtual
