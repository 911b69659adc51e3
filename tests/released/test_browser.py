"""Today's page, in a browser that the released page has used."""

import json

from playwright.async_api import expect

from released.comparing import differences
from released.release import FIXTURES
from support.browser import Visitor, chromium

KEPT = json.loads((FIXTURES / "browser.json").read_text())
PREFERENCES = {key.removeprefix("belote.1."): json.loads(value) for key, value in KEPT.items()}


async def test_the_guest_the_preferences_and_the_fair_deal_notes_are_kept(
    open_fixture, sqlite_url, contents
):
    hub = await open_fixture(sqlite_url)
    items = [{"name": name, "value": value} for name, value in KEPT.items()]
    storage = {"origins": [{"origin": hub.http_url.rstrip("/"), "localStorage": items}]}
    async with chromium() as browser:
        zoe = await Visitor.arrive(browser, storage_state=storage)
        await zoe.page.goto(hub.http_url)
        await zoe.button("Réglages").click()  # The language is French.
        await expect(zoe("dialog").get_by_label("Vif")).to_be_checked()
        switches = zoe("dialog input[type=checkbox]")
        on = await switches.evaluate_all("all => all.map((box) => box.checked)")
        assert on[:4] == [PREFERENCES[n] for n in ("fourColours", "oneTap", "sound", "reactions")]
        await zoe.page.keyboard.press("Escape")

        await zoe(".play-now button").first.click()
        await zoe(".hand .card").first.wait_for()
        [hello, *_], [solo] = zoe.requests("hello"), zoe.requests("solo")
        assert hello["token"] == contents["guests"]["zoe"]["token"]
        await expect(zoe(".table")).to_contain_text("Zoé")
        assert list(differences(PREFERENCES["options"], solo["options"])) == []
        assert solo["settings"]["bots"] == PREFERENCES["settings"]["bots"]

        # Without its notes of the game, a page can say only that the record is consistent.
        await zoe.page.goto(f"{hub.http_url}#review={contents['games']['browser']}")
        await zoe(".review .verified").wait_for()
        assert zoe.errors == []
