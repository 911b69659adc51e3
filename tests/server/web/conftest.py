"""One Chromium serves all of these tests, so they share one event loop: see their `pytestmark`."""

from contextlib import AsyncExitStack

import pytest_asyncio

from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import serving
from support.browser import BRISK, QUICK_GAME, UNSEEN, Visitor, chromium, rig_deals
from support.clock import VirtualClock
from support.wire import Wire


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium(*UNSEEN) as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def clock():
    """The hub's time, which passes by itself and can be moved. Name it before other fixtures."""
    with VirtualClock() as virtual:
        virtual.run()
        yield virtual


@pytest_asyncio.fixture(loop_scope="session")
async def cleanup():
    async with AsyncExitStack() as stack:
        yield stack


@pytest_asyncio.fixture(loop_scope="session")
async def start_hub(cleanup, sqlite_url):
    def start(**settings):
        defaults = {"store": sqlite_url, "port": 0, "timings": BRISK, "max_per_address": 0}
        return cleanup.enter_async_context(serving(Config(**{**defaults, **settings})))

    return start


@pytest_asyncio.fixture(loop_scope="session")
async def hub(start_hub):
    return await start_hub()


@pytest_asyncio.fixture(loop_scope="session")
async def connect(cleanup):
    async def open_one(hub, **fields):
        wire = await Wire.open(hub.url, **fields)
        cleanup.push_async_callback(wire.close)
        return wire

    return open_one


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, cleanup):
    """Opens an address as a new person. Any error in their console fails the test."""
    visitors = []

    async def arrive(url, prefs=None, **options):
        visitor = await Visitor.arrive(browser, prefs={**QUICK_GAME, **(prefs or {})}, **options)
        visitors.append(visitor)
        cleanup.push_async_callback(visitor.page.context.close)
        if url:
            await visitor.page.goto(url)
        return visitor

    yield arrive
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest_asyncio.fixture(loop_scope="session")
async def start_rigged(hub, visit, monkeypatch):
    """Starts a solo game with a known deal. Under dealer 3 the player bids and leads first."""

    async def start(dealer=3, prefs=None, *, carry=None, **options):
        rig_deals(monkeypatch, dealer)
        me = await visit(None, prefs, **options)
        if carry:
            await me.page.route_web_socket("**/ws", carry)
        await me.page.goto(hub.http_url)
        await me(".play-now button").first.click()
        return me

    return start


@pytest_asyncio.fixture(loop_scope="session")
async def call(hub, visit):
    """Evaluates an expression with one of the page's modules as `m`."""
    me = await visit(hub.http_url)
    await me(".home").wait_for()

    def run(module, body, *arguments):
        url = f"new URL('{module}', document.scripts[0].src)"
        script = f"async (args) => {{ const m = await import({url}); return {body}; }}"
        return me.page.evaluate(script, list(arguments))

    return run
