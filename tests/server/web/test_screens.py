"""Every screen is accessible and fits, and the page is light and at home behind a proxy."""

import asyncio
from contextlib import suppress

import pytest
from playwright.async_api import expect

from support.browser import SIZES
from support.browser_community import community_tour
from support.browser_tour import tour

pytestmark = pytest.mark.asyncio(loop_scope="session")

MISFITS = """() => {
  const page = document.documentElement, found = [];
  if (page.scrollWidth > innerWidth) found.push('scrolls sideways');
  if (!document.querySelector('.table')) return found;
  if (page.scrollHeight > innerHeight) found.push('scrolls');
  const parts = '.table button:not(.card), .plate, .slot, .note p, .bubble, .trumps label';
  for (const node of document.querySelectorAll(parts)) {
    const {left, top, right, bottom} = node.getBoundingClientRect();
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight)
      found.push(node.outerHTML);
  }
  const edges = [...document.querySelectorAll('.hand .card')].map((c) => c.getBoundingClientRect());
  if (edges.some((edge, i) => i && edge.x - edges[i - 1].x < 34)) found.push('a narrow card');
  if (edges.some((edge) => edge.left < 0 || edge.right > innerWidth)) found.push('a cut card');
  return found;
}"""


@pytest.mark.parametrize("walk", [tour, community_tour])
async def test_every_screen_passes_axe_and_fits_every_size(browser, clock, start_hub, walk):
    hub = await start_hub(public_url="https://belote.example")
    faults = {}
    async for screen, visitor in walk(browser, hub, "fa"):
        for size in reversed(SIZES):
            await visitor.resize(size)
            faults[screen, size] = await visitor.page.evaluate(MISFITS)
        faults[screen, "axe"] = await visitor.violations()
    assert {where: found for where, found in faults.items() if found} == {}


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
    await expect(me(".invite input")).to_have_value(f"{base}#room={room}")
    assert strays == []
    # Both ways, headers and all.
    assert carried < 200_000
