"""Whether a screen fits a small phone: in every language, at each size, and with large text.

A misfit is text that is cut, broken or overlapped; a part of the table that covers another; a main
button that is out of view; or a control too small for a finger. `fit.js` looks for them.
"""

from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path

LANGUAGES = ["fr", "tr", "fa", "en"]
USUAL_TEXT, LARGE_TEXT = 16, 24
"""The browser's default font size in pixels."""
PHONES = [
    (320, 568, LARGE_TEXT),
    (568, 320, LARGE_TEXT),
    (360, 640, LARGE_TEXT),
    (360, 640, USUAL_TEXT),
]
"""Large text is the harder case, but the usual size lets a wider phone show more words."""

_FIND = Path(__file__).with_suffix(".js").read_text()
# Most of what a new size costs is styling the cards' drawings and painting. Neither moves a box.
_UNDRAWN = "body, dialog, ::backdrop { opacity: 0 } :is(.face, .avatar svg) > * { display: none }"
_ADOPT = """(css) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [sheet];
}"""
_HIDE_BEHIND_DIALOG = """(hide) => {
  document.getElementById('screen').hidden = hide && document.querySelector('dialog') !== null;
}"""
# As Settings does, but the page forgets it at a reload.
_SPEAK = """async (language) => {
  const i18n = await import(new URL('core/i18n.js', document.scripts[0].src));
  await i18n.loadLanguage(language);
  const screen = document.getElementById('screen'), old = screen.firstChild;
  dispatchEvent(new HashChangeEvent('hashchange', {oldURL: location.href}));
  while (screen.firstChild === old || document.querySelector('dialog'))
    await new Promise((next) => setTimeout(next));
}"""


async def misfits_now(visitor):
    """What does not fit on the screen as it is."""
    return await visitor.page.evaluate(_FIND)


async def misfits_at(visitor, sizes):
    """Each misfit of the screen as it is, with the sizes at which it was found.

    A size is a width, a height and the browser's text size.
    """
    found = defaultdict(list)
    async with _resizable(visitor.page) as resize:
        await _note_misfits(visitor, resize, sizes, found)
    return dict(found)


async def misfits(visitor, *views):
    """Each misfit on a phone, with where it was found. The page is left in English.

    A change of language builds the screen again, and closes its dialogs. So each view is an async
    function that waits for what is to be checked, or opens it. They are called in order.
    """
    found = defaultdict(list)
    async with _resizable(visitor.page) as resize:
        for language in LANGUAGES:
            await visitor.page.evaluate(_SPEAK, language)
            for view in views:
                await view()
                await visitor.page.evaluate(_HIDE_BEHIND_DIALOG, True)
                await _note_misfits(visitor, resize, PHONES, found, language)
                await visitor.page.evaluate(_HIDE_BEHIND_DIALOG, False)
    return dict(found)


async def _note_misfits(visitor, resize, sizes, found, language=""):
    for width, height, text in sizes:
        await resize(width, height, text)
        for misfit in await misfits_now(visitor):
            found[misfit].append(f"{language} {width}x{height} text {text}".strip())


@asynccontextmanager
async def _resizable(page):
    """Gives a function that sets the page's size and its text's. Both are put back afterwards."""
    own = page.viewport_size
    devtools = await page.context.new_cdp_session(page)

    async def resize(width, height, text):
        await page.set_viewport_size({"width": width, "height": height})
        await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})

    await page.evaluate(_ADOPT, _UNDRAWN)
    yield resize
    await resize(own["width"], own["height"], USUAL_TEXT)
    await page.evaluate(_ADOPT, "")
    await devtools.detach()
