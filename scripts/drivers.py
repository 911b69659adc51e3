"""Firefox and WebKitGTK as Debian packages them, behind one small interface.

Playwright drives only its own builds of these two, and Debian has no geckodriver. So this speaks
WebDriver BiDi to Firefox, which has it built in, and classic WebDriver to WebKit's own driver.
"""

import asyncio
import base64
import json
import os
import signal
import socket
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

WIDTH, HEIGHT = 500, 800
"""Neither browser's window can be made much narrower."""
_FIREFOX_PREFERENCES = {
    # As in a player's Firefox. The time to come back after an outage depends on it.
    "network.websocket.delay-failed-reconnects": True,
    "network.proxy.type": 0,
}


@asynccontextmanager
async def _running(*command: str) -> AsyncIterator[asyncio.subprocess.Process]:
    """A program with a home folder of its own. It and its children end with the block."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        process = await asyncio.create_subprocess_exec(
            *command,
            env={"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8"},
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            await process.wait()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def _until_listening(port: int) -> None:
    async with asyncio.timeout(120):
        while True:
            with suppress(OSError):
                _, writer = await asyncio.open_connection("127.0.0.1", port)
                return writer.close()
            await asyncio.sleep(0.2)


class Firefox:
    name = "firefox"
    packages = (("firefox-esr", "firefox-esr"),)
    """Each program that it needs, with its package."""

    def __init__(self, line: ClientConnection) -> None:
        self._line, self._ids = line, count()
        self.version = self._tab = ""

    @classmethod
    @asynccontextmanager
    async def open(cls) -> AsyncIterator["Firefox"]:
        port = _free_port()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            lines = (f"user_pref({json.dumps(p)[1:-1]});\n" for p in _FIREFOX_PREFERENCES.items())
            await asyncio.to_thread(Path(profile, "user.js").write_text, "".join(lines))
            flags = "--headless", "--profile", profile, f"--remote-debugging-port={port}"
            async with _running("firefox-esr", *flags):
                await _until_listening(port)
                address = f"ws://127.0.0.1:{port}/session"
                async with connect(address, max_size=None, proxy=None, ping_interval=None) as line:
                    browser = cls(line)
                    await browser._start()
                    yield browser

    async def _start(self) -> None:
        session = await self._ask("session.new", capabilities={})
        self.version = session["capabilities"]["browserVersion"]
        self._tab = (await self._ask("browsingContext.create", type="tab"))["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        await self._ask("browsingContext.setViewport", context=self._tab, viewport=size)

    async def _ask(self, method: str, **params: Any) -> Any:
        number = next(self._ids)
        await self._line.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(await self._line.recv())).get("id") != number:
            pass
        if reply["type"] == "error":
            raise RuntimeError(f"{method}: {reply['message']}")
        return reply["result"]

    async def go(self, url: str) -> None:
        await self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def evaluate(self, expression: str) -> Any:
        reply = await self._ask(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self._tab},
            awaitPromise=True,
        )
        if reply["type"] == "exception":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    async def click(self, x: int, y: int) -> None:
        await self._ask("input.performActions", context=self._tab, actions=_click(x, y))

    async def screenshot(self) -> bytes:
        picture = await self._ask("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(picture["data"])


class WebKit:
    name = "webkit"
    packages = (("WebKitWebDriver", "webkit2gtk-driver"), ("xvfb-run", "xvfb"), ("xauth", "xauth"))

    def __init__(self, port: int) -> None:
        self._port = port
        self._session = "/session"
        self.version = ""

    @classmethod
    @asynccontextmanager
    async def open(cls) -> AsyncIterator["WebKit"]:
        port = _free_port()
        async with _running("xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"):
            await _until_listening(port)
            browser = cls(port)
            session = await browser._ask("", capabilities={})
            browser._session += f"/{session['sessionId']}"
            browser.version = session["capabilities"]["browserVersion"]
            await browser._ask("/window/rect", x=0, y=0, width=WIDTH, height=HEIGHT)
            yield browser

    async def _ask(self, path: str, **body: Any) -> Any:
        def exchange() -> Any:
            driver = HTTPConnection("127.0.0.1", self._port, timeout=120)
            method, text = ("POST", json.dumps(body)) if body else ("GET", None)
            driver.request(method, self._session + path, text)
            with driver.getresponse() as response:
                value = json.load(response)["value"]
                if response.status != 200:
                    raise RuntimeError(f"{path}: {value['error']} {value['message']}")
                return value

        return await asyncio.to_thread(exchange)

    async def go(self, url: str) -> None:
        await self._ask("/url", url=url)

    async def evaluate(self, expression: str) -> Any:
        return await self._ask("/execute/sync", script=f"return ({expression})", args=[])

    async def click(self, x: int, y: int) -> None:
        await self._ask("/actions", actions=_click(x, y))

    async def screenshot(self) -> bytes:
        return base64.b64decode(await self._ask("/screenshot"))


def _click(x: int, y: int) -> list[dict[str, Any]]:
    steps = [
        {"type": "pointerMove", "x": x, "y": y},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]
