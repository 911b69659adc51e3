"""A person at the browser table, in the Chromium on PATH."""

import json
import re
import shutil
import time
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from playwright.async_api import async_playwright, expect

from belote_hub.rules import shuffle
from belote_hub.rules.cards import DECK
from belote_hub.server.timings import Timings
from support import seeds

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SIZES = {"small": (320, 568), "phone": (360, 640), "landscape": (640, 360), "desktop": (1280, 800)}
PATIENCE_MS = 60_000
QUICK_GAME = {"pace": 0, "options": {"target": 1}, "settings": {"bots": ["basic"] * 4}}
"""Any played deal ends it."""
BRISK = Timings(
    bot_pause=0, trick_pause=0, thrown_in_pause=0, score_pause=600, promise_wait=600, nonce_wait=900
)
"""Bots answer at once, and yet a score waits to be read, which it does not at the hub's pace 0.

The first deal waits for the nonce of a browser on a busy machine.
"""

_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The first is the same engine without a window around each visitor, which costs less."""
_FLAGS = [
    # A name that is not localhost makes an insecure context, as a home network does.
    "--host-resolver-rules=MAP belote.test 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",  # Emulating one costs more than drawing without it.
    "--in-process-gpu",
]
UNSEEN = ["--force-gpu-mem-available-mb=0", "--disable-audio-output"]
"""Pages are laid out, but no pixel is filled in and no speaker is fed. Not for screenshots."""
_UNUSED_FEATURES = [
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
]
"""For each visitor Chromium would prepare its address bar's menus, at a second of CPU."""
_CHEAPER_FEATURES = ["NetworkServiceInProcess2"]
"""A visitor fetches over a hundred files, and each would cross one more process."""
_CONTEXT = {"locale": "en-GB", "reduced_motion": "reduce", "service_workers": "block"}
"""A service worker costs a thread and a copy of the page, and hides requests from `page.route`."""

# What the table is asking of the viewer: a control to press, or "over".
_ASKED = """() => {
  if (document.querySelector('.result .over')) return 'over';
  const pass = '.bid-box [data-move=pass]:not(:only-child)';
  return ['.bid.take', pass, '.hand .legal:not(:only-child)', '.result .primary']
    .find((selector) => document.querySelector(selector));
}"""
# Polled by Playwright. It runs in the page, so that a move costs no round trip.
_PLAY = f"""(until) => {{
  const asked = ({_ASKED})();
  if (!asked || asked === 'over' || (until && document.querySelector(until))) return asked;
  const control = document.querySelector(asked);
  // A button of the score stays until the hub has answered it.
  if (asked.includes('.result') && control === window.pressed) return;
  (window.pressed = control).click();
}}"""
_PLACE = """(selector) => {
  const node = window.pressed = document.querySelector(selector);
  for (const animation of document.getAnimations())
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  const box = node.getBoundingClientRect();
  return [box.x + 22, box.y + 30];
}"""


def rig_deals(monkeypatch, dealer):
    """Makes a hub in this process deal a known first deal. Its proof then fails, of course.

    Hearts are turned, and seat 3 has no reason to take them. If seat 0 does, it holds the four best
    trumps and a card of every suit: so it wins what it leads, and has dimmed cards when it follows.
    """
    first = {0: "JH 9H TH AS AD", 1: "KH KS QS TD TC", 2: "QH TS JD KD KC", 3: "7S 8S 7D 8D 8C"}
    later = {0: "AC 7C", 1: "7H 9S 9C", 2: "8H QD QC", 3: "JS 9D JC"}
    seats = [(dealer + place) % 4 for place in (1, 2, 3, 4)]
    packets = [first[seat].split()[part] for part in (slice(3), slice(3, 5)) for seat in seats]
    packets += [["AH"], *(later[seat].split() for seat in seats)]
    deck = tuple(card for packet in packets for card in packet)
    assert sorted(deck) == sorted(DECK)
    monkeypatch.setattr(shuffle, "first_dealer", lambda seed: dealer)
    monkeypatch.setattr(shuffle, "shuffled_deck", lambda seed, index: deck)


@asynccontextmanager
async def chromium(*flags):
    path = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    assert path, "The browser tests need chromium on PATH"
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        launch = partial(playwright.chromium.launch, executable_path=path)
        # A second list of features would replace Playwright's own, so read those first.
        async with await launch() as plain:
            about = await (await plain.new_browser_cdp_session()).send("SystemInfo.getInfo")
        lists = {"--disable-features=": _UNUSED_FEATURES, "--enable-features=": _CHEAPER_FEATURES}
        features = [
            flag + ",".join([*re.findall(rf"{flag}(\S+)", about["commandLine"]), *ours])
            for flag, ours in lists.items()
        ]
        browser = await launch(args=[*_FLAGS, *flags, *features])
        yield browser
        await browser.close()


class Visitor:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.sent = []
        self._pointer_time = 0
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
            **{**_CONTEXT, **context_options},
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

    async def sit(self):
        """Presses Play at a room's door."""
        await self(".door .primary").click()
        await self(".door").wait_for(state="detached")

    def requests(self, kind):
        return [frame for frame in self.sent if frame["type"] == kind]

    def moves(self):
        return [request["move"] for request in self.requests("move")]

    async def resize(self, size):
        width, height = SIZES[size]
        await self.page.set_viewport_size({"width": width, "height": height})

    async def cards(self, selector=".hand .card"):
        return await self(selector).evaluate_all("all => all.map((card) => card.dataset.card)")

    async def heard(self):
        """What a screen reader has been told, without the marks that isolate names."""
        lines = await self("#narrator p").all_text_contents()
        return [line.translate({0x2068: None, 0x2069: None}) for line in lines]

    async def until(self, script, argument=None):
        """Waits for a function in the page to give something true, and returns that."""
        found = await self.page.wait_for_function(script, arg=argument, polling=10)
        return await found.json_value()

    async def asked(self):
        return await self.until(_ASKED)

    async def click(self, selector, after=1, count=1):
        """A real click, on the part of a control that the next card never covers.

        The page is told that it came `after` seconds after the last one, and is click number
        `count` in a row, so no test waits out a double click or has to be quick enough for one.
        """
        x, y = await self.page.evaluate(_PLACE, selector)
        self._pointer_time = (self._pointer_time or time.time()) + after
        event = {"x": x, "y": y, "button": "left", "clickCount": count}
        devtools = await self.page.context.new_cdp_session(self.page)
        for kind in ("mousePressed", "mouseReleased"):
            await devtools.send(
                "Input.dispatchMouseEvent", {**event, "type": kind, "timestamp": self._pointer_time}
            )
        await devtools.detach()

    async def play(self, until=None):
        """Plays to the end, or until a selector matches.

        It takes, but passes in an auction; it plays any lit card, and reads on.
        """
        asked = await self.until(_PLAY, until)
        assert not until or await self(until).count(), f"{asked}, and no sign of {until}"

    async def bid(self, value, trump):
        await self(f".bid-box [value='{value}']").check()
        await self(f".bid-box [value='{trump}']").check()
        await self(".bid-box .confirm").click()

    async def play_by_mouse(self):
        while (asked := await self.asked()) != "over":
            await self.click(asked)
            if ".result" in asked:
                await self.until("() => !window.pressed.isConnected")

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
