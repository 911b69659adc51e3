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
        await zoe.page.goto(f"{hub.http_url}#review={contents['games']['browser']}")
        # Without its notes of the game, a page can say only that the record is consistent.
        await zoe(".verified").first.wait_for()
        assert zoe.requests("hello")[0]["token"] == contents["guests"]["zoe"]["token"]
        await expect(zoe("html")).to_have_attribute("lang", "fr")
        await expect(zoe("html")).to_contain_class("four-colours")

        await zoe.page.goto(hub.http_url)
        await zoe(".play-now button").first.click()
        await zoe.asked()
        [solo] = zoe.requests("solo")
        assert list(differences(PREFERENCES["options"], solo["options"])) == []
        assert solo["settings"]["bots"] == PREFERENCES["settings"]["bots"]

        await zoe.page.goto(hub.http_url)
        await zoe.button("Réglages").click()
        switches = zoe("dialog input[type=checkbox]")
        await expect(switches).to_have_count(4)
        assert await switches.evaluate_all("all => all.map((box) => box.checked)") == [
            PREFERENCES[name] for name in ("fourColours", "oneTap", "sound", "reactions")
        ]
        await expect(zoe("dialog").get_by_label("Vif")).to_be_checked()
        assert zoe.errors == []
