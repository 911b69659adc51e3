"""A guest's program, as the people beside it see it."""

import pytest
from playwright.async_api import expect

from support.seated import saying

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_program_is_shown_from_the_list_to_the_table(club, visit):
    [ana] = await club.table("Ana", target=5000, visibility="public")
    host = await club.browser_of(ana)
    await expect(host(".outlook")).to_have_text("The next game is ranked.")
    program = await club.guest("Miser", program=True)
    await program.ok("join", room=ana.room)
    await expect(host(".start .outlook")).to_have_text("Unranked: a program has a seat.")
    await expect(host(".place[data-seat='1'] small")).to_have_text("Program")
    assert "Miser (program) sits down." in await host.heard()

    stranger = await visit(f"{club.hub.http_url}#room={ana.room}")
    await expect(stranger(".listing b")).to_contain_text(saying("Miser (program)"))
    await expect(stranger(".listing")).to_contain_text("Unranked: a program")

    await host(".starter .primary").click()
    await expect(host(".bar .why")).to_contain_text("a program has a seat")
    assert host.requests("start")[0]["terms"] == program.state["terms"]
    await host.button(saying("Miser (program)")).click()
    await expect(host(".player-card")).to_contain_text("it is on no board")
