"""Every screen is accessible and fits, and the page is light and at home behind a proxy."""

import asyncio
import re
from contextlib import suppress

import pytest
from playwright.async_api import expect

from support.browser import SIZES
from support.browser_community import community_tour
from support.browser_phones import crowded_moments
from support.browser_tour import tour
from support.fit import LARGE_TEXT, USUAL_TEXT, misfits, misfits_at

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("walk", [tour, community_tour])
async def test_every_screen_passes_axe_and_fits_every_size(browser, clock, start_hub, walk):
    hub = await start_hub(public_url="https://belote.example")
    sizes = [*((*size, USUAL_TEXT) for size in SIZES.values()), (*SIZES["small"], LARGE_TEXT)]
    faults = {}
    async for screen, visitor in walk(browser, hub, "fa"):
        faults[screen] = await misfits_at(visitor, sizes)
        await visitor.resize("small")
        faults[screen, "axe"] = await visitor.violations()
    assert {where: found for where, found in faults.items() if found} == {}


async def test_the_most_crowded_moments_fit_small_phones_in_every_language(browser, start_hub):
    hub = await start_hub(public_url="https://belote.example")
    faults = {}
    async for moment, visitor, views in crowded_moments(browser, hub):
        faults[moment] = await misfits(visitor, *views)
    assert {moment: found for moment, found in faults.items() if found} == {}


async def test_the_language_is_switched_at_the_table_and_the_seats_do_not_mirror(hub, visit):
    me = await visit(hub.http_url, locale="tr-TR")
    await me.button("Hemen oyna").click()
    await me.asked()
    hand, east = await me.cards(), await me(".seat.east").bounding_box()
    await me.button("Menü").click()
    await me.button("Ayarlar").click()
    await me("dialog[open] select").select_option("فارسی")
    await expect(me("dialog[open] h2")).to_have_text("تنظیمات")
    await expect(me("html")).to_have_attribute("dir", "rtl")
    await expect(me(".seat.east b")).to_have_text("مارسل")
    assert (await me(".seat.east").bounding_box())["x"] == east["x"]
    assert await me.cards() == hand
    await me.page.reload()
    await expect(me("html")).to_have_attribute("lang", "fa")


async def test_under_a_path_prefix_the_first_load_is_light_and_all_from_the_hub(
    hub, visit, cleanup
):
    carried, strays = 0, []

    async def pour(reader, writer):
        nonlocal carried
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                carried += len(data)
                writer.write(data)
        writer.close()

    async def strip_prefix(reader, writer):
        line = await reader.readline()
        if line and b" /belote/" not in line:
            strays.append(line)
        from_hub, to_hub = await asyncio.open_connection("127.0.0.1", hub.port)
        to_hub.write(line.replace(b" /belote/", b" /"))
        await asyncio.gather(pour(reader, to_hub), pour(from_hub, writer))

    proxy = await asyncio.start_server(strip_prefix, "127.0.0.1", 0)
    cleanup.callback(proxy.close)
    base = f"http://belote.test:{proxy.sockets[0].getsockname()[1]}/belote/"
    me = await visit(base, locale="fa")
    await me(".tile").first.click()
    await me("dialog[open] .primary").click()
    room = await me(".room-code b").inner_text()
    link = re.compile(re.escape(f"{base}#room={room}") + "&key=[0-9a-f]{20}$")
    await expect(me(".invite input")).to_have_value(link)
    assert strays == []
    # Both ways, headers and all.
    assert carried < 200_000
