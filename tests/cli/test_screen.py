"""The terminal's screen and commands, at a real hub."""

import asyncio
import io
from contextlib import AsyncExitStack

import pytest
from rich.console import Console

from belote_hub.cli.terminal import words
from belote_hub.cli.terminal.commands import Quit, run_command
from belote_hub.cli.terminal.layout import MIN_HEIGHT, MIN_WIDTH, draw_screen
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.client import Client, HubError
from support.quick_coach import use_quick_coach


@pytest.fixture
async def client(start_hub, sqlite_url):
    hub = await start_hub(sqlite_url)
    async with AsyncExitStack() as everything:
        yield lambda name: everything.enter_async_context(Client(hub.url, name=name))


def screen(state, width=80, height=24):
    console = Console(file=io.StringIO(), width=width, height=height, color_system=None)
    console.print(words.Sanitized(draw_screen(state, "", console)))
    return console.file.getvalue()


async def test_every_turn_shows_the_hand_and_the_trick_on_the_smallest_screen(client):
    ana = await client("Ana")
    await ana.solo({"target": 1}, bots="basic")
    state = ScreenState(ana)

    def choose(view):
        rows = screen(state, MIN_WIDTH, MIN_HEIGHT).splitlines()
        assert len(rows) == MIN_HEIGHT
        for cards, area in (view.trick, rows[1:12]), (view.hand, rows[12:16]):
            assert all(words.card_text(card).plain in "".join(area) for card in cards)
        return view.legal[-1]

    table = await ana.play(choose)
    assert "Total {} {}".format(*table.totals) in " ".join(screen(state).split())


async def test_nothing_from_a_hub_can_command_the_terminal(client):
    ana = await client("Ana")
    await ana.solo(bots="basic")
    await ana.wait_for(lambda table: table.legal)
    state = ScreenState(ana)
    ana.table.seats[2].update(name="[/]\x1b[2J\u202e", level="\x1b]0;x\x07\x9b")
    state.refuse("no\x1b[31m")
    shown = screen(state)
    assert "[/][2J" in shown
    assert shown.replace("\n", "").isprintable()


async def test_enter_plays_nothing_until_a_move_is_chosen(client):
    ana = await client("Ana")
    await ana.solo(bots="basic")
    while len((table := await ana.wait_for(lambda table: table.legal)).legal) == 1:
        await ana.move(table.legal[0])
    state, turn = ScreenState(ana), table.turn
    await run_command(state, "")
    assert (table.turn, state.notice.plain) == (turn, "Choose a move first.")
    state.step(-1)
    chosen = state.chosen
    assert chosen == state.choices[-1]
    await run_command(state, "")
    assert chosen in table.view.bids or (0, chosen) in table.view.plays


async def test_the_first_hint_of_a_ranked_game_is_asked_for_twice(client, monkeypatch):
    use_quick_coach(monkeypatch)
    ana = await client("Ana")
    await ana.solo(bots="basic")
    table = await ana.wait_for(lambda table: table.legal)
    table.snapshot["ranked"] = True
    state = ScreenState(ana)
    await run_command(state, "?")
    assert "makes this game unranked" in state.notice.plain
    await run_command(state, "hint")
    assert state.notice.plain.startswith(f"Coach: {words.move_text(state.chosen).plain}. ")


async def test_a_hosts_commands(client):
    host, bo, cy = [await client(name) for name in ("Host", "Bo", "Cy")]
    table = await host.create(clock=60)
    state = ScreenState(host)
    following = asyncio.create_task(state.follow_events())
    await bo.join(table.room, 1)
    guest = ScreenState(bo)
    await run_command(guest, "start")
    assert "host" in guest.notice.plain
    await run_command(guest, "SEAT w")
    await host.wait_for(lambda table: table.seats[3]["name"] == "Bo")
    await run_command(state, "remove west")
    with pytest.raises(HubError, match="the host removed you"):
        await guest.follow_events()

    for line in "spectators off", "bots basic", "", "pause", "say Good luck!":
        await run_command(state, line)
        assert state.notice is None
    assert table.snapshot["paused"] and not table.snapshot["settings"]["spectators"]
    knocking = asyncio.create_task(cy.knock(table.room, 2))
    await host.wait_for(lambda table: table.snapshot["knocks"])
    await run_command(state, "admit")
    await knocking
    await cy.close()
    await host.wait_for(lambda table: not table.seats[2]["online"])
    await run_command(state, "standin north")
    await host.wait_for(lambda table: table.seats[2]["stand_in"])
    shown = " ".join(screen(state).split())  # The name is padded while it is that seat's turn.
    assert "Cy · offline" not in shown and "Cy · bot stands in" in shown
    with pytest.raises(Quit):
        await run_command(state, "leave")
    await host.close()
    await following
    said = [line.plain for _, line in state.messages]
    news = "Bo sits East.", "West is free.", "You say: Good luck!", "A bot stands in for Cy."
    assert set(news) <= set(said)
    assert "Bo is offline." not in said


async def test_the_smallest_screen_shows_a_whole_invite_link(client):
    ana = await client("Ana")
    await ana.create()
    shown = screen(ScreenState(ana), MIN_WIDTH, MIN_HEIGHT)
    assert ana.invite in "".join(shown.split()) and "only on this computer" in shown
