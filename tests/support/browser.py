"""A person at the browser table, in the Chromium on PATH."""

import asyncio
import json
import shutil
import time
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

from belote_hub.server.timings import Timings
from support import seeds

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SIZES = {"phone": (360, 640), "landscape": (640, 360), "desktop": (1280, 800)}
PATIENCE_MS = 60_000
DOUBLE_TAP = 0.35
QUICK_GAME = {"pace": 0.02, "options": {"target": 1}, "settings": {"bots": ["basic"] * 4}}
"""Any played deal ends it."""
BRISK = Timings(
    bot_pause=0, trick_pause=0, thrown_in_pause=0, score_pause=600, promise_wait=30, nonce_wait=60
)
"""Bots answer at once, and yet a score waits to be read, which it does not at pace 0.

The first deal waits for the nonce of a browser on a busy machine.
"""

# What the table is asking of the viewer: a control to press, or "over".
_ASKED = """() => {
  if (document.querySelector('.result .over')) return 'over';
  return ['.bid.take', '.hand .legal:not(:only-child)', '.result .primary']
    .find((selector) => document.querySelector(selector));
}"""
_PLACE = """async (selector) => {
  const node = window.pressed = document.querySelector(selector);
  const moving = node?.closest('.hand, .result .paper, .line').getAnimations({subtree: true}) ?? [];
  const brief = moving.filter((animation) => animation.animationName !== 'heartbeat');
  await Promise.allSettled(brief.map((animation) => animation.finished));
  const box = node?.isConnected && node.getBoundingClientRect();
  return box && [box.x + 22, box.y + 30];
}"""


@asynccontextmanager
async def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "The browser tests need chromium on PATH"
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        # A name that is not localhost makes an insecure context, as a home network does.
        flags = ["--host-resolver-rules=MAP belote.test 127.0.0.1", "--no-proxy-server"]
        browser = await playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        await browser.close()


class Visitor:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.sent = []
        self._card_pressed_at = 0
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("websocket", lambda socket: socket.on("framesent", self._note))

    def _note(self, frame):
        self.sent.append(json.loads(frame))

    @classmethod
    async def arrive(cls, browser, size="phone", prefs=None, **context_options):
        """With a browser profile of their own. `prefs` are what it remembers."""
        width, height = SIZES[size]
        context = await browser.new_context(
            viewport={"width": width, "height": height},
            **{"locale": "en-GB", "reduced_motion": "reduce", **context_options},
        )
        context.set_default_timeout(PATIENCE_MS)
        await context.add_init_script(
            f"""if (location.protocol !== 'about:')
              for (const [key, value] of Object.entries({json.dumps(prefs or {})}))
                localStorage[`belote.1.${{key}}`] ??= JSON.stringify(value);"""
        )
        await context.add_init_script(seeds.browser_script())
        return cls(await context.new_page())

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name).last

    def requests(self, kind):
        return [frame for frame in self.sent if frame["type"] == kind]

    async def resize(self, size):
        width, height = SIZES[size]
        await self.page.set_viewport_size({"width": width, "height": height})

    async def cards(self, selector=".hand .card"):
        return await self(selector).evaluate_all("all => all.map((card) => card.dataset.card)")

    async def heard(self):
        """What a screen reader has been told, without the marks that isolate names."""
        lines = await self("#narrator p").all_text_contents()
        return [line.translate({0x2068: None, 0x2069: None}) for line in lines]

    async def asked(self):
        return await (await self.page.wait_for_function(_ASKED)).json_value()

    async def press(self, selector):
        """A real click, on the part of a control that the next card never covers."""
        # The table ignores a card pressed as soon after the last as a double tap would be.
        await asyncio.sleep(self._card_pressed_at + DOUBLE_TAP - time.monotonic())
        if not (place := await self.page.evaluate(_PLACE, selector)):
            return
        await self.page.mouse.click(*place)
        if ".hand" in selector:
            self._card_pressed_at = time.monotonic()
        elif ".result" in selector:
            await self.page.wait_for_function("() => !window.pressed.isConnected")

    async def play(self, until=None):
        """Takes, plays any lit card and reads on, until the end or until a selector matches."""
        while (asked := await self.asked()) != "over":
            if until and await self(until).count():
                return
            await self.press(asked)

    async def hurry(self):
        """As `play`, but without a pointer, and so without waiting out a double tap."""
        while (asked := await self.asked()) != "over":
            await self.page.evaluate("(asked) => document.querySelector(asked)?.click()", asked)

    async def violations(self):
        """What axe finds serious or critical on the screen as it is."""
        if not await self.page.evaluate("'axe' in window"):
            assert AXE.exists(), "Run npm ci first: the accessibility tests need axe-core"
            await self.page.evaluate(AXE.read_text())
        found = await self.page.evaluate(
            "axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)"
        )
        return [
            (violation["id"], [node["html"][:120] for node in violation["nodes"]])
            for violation in found
            if violation["impact"] in ("serious", "critical")
        ]
