"""A browser whose neighbours have used up what their address is allowed."""

from functools import partial

import pytest
from playwright.async_api import expect

from support.contests import Concours

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_links_get_a_newcomer_into_a_full_hall_and_to_a_table(start_hub, visit, connect):
    hub = await start_hub(max_per_address=1, public_url="https://club.example/")
    club = await Concours(partial(connect, hub, rules=2)).open(0)
    neighbour = await connect(hub)
    await neighbour.ok("create")
    while await neighbour.error("peek", room="222222") == "unknown_room":
        pass

    contest = f"#contest={club.code}&key={(await club.state())['link_key']}"
    me = await visit(hub.http_url + contest)
    await me(".entry-form input").fill("Ana")
    await me.button("Enter, and invite my partner").click()
    assert f"/{contest}&pair=" in await me(".invite input").input_value()

    room = f"#room={neighbour.room}&key={neighbour.state['link_key']}"
    await me.page.goto(f"{hub.http_url}#")
    await me("#code").fill(f"https://club.example/{room}")
    await me.button("Join").click()
    await me.button("Watch").click()
    await neighbour.until(lambda: neighbour.state["spectators"])
    await me.until("() => location.hash.startsWith('#watch=')")
    await me.page.reload()
    await expect(me(".invite input")).to_have_value(f"https://club.example/{room}")
