"""The terminal's screen and commands, at a real hub."""

import asyncio
import io
from contextlib import AsyncExitStack

import pytest
from rich.console import Console

from belote_hub.cli.terminal import words
from belote_hub.cli.terminal.board import MIN_HEIGHT, MIN_WIDTH, board
from belote_hub.cli.terminal.commands import Quit, obey
from belote_hub.cli.terminal.sitting import Sitting
from belote_hub.client import Client, HubError
from support.quick_coach import use_quick_coach


@pytest.fixture
async def client(start_hub, sqlite_url):
    hub = await start_hub(sqlite_url)
    async with AsyncExitStack() as everything:
        yield lambda name: everything.enter_async_context(Client(hub.url, name=name))


def screen(sitting, width=80, height=24):
    console = Console(file=io.StringIO(), width=width, height=height, color_system=None)
    console.print(words.Inert(board(sitting, "", console)))
    return console.file.getvalue()


async def test_every_turn_shows_the_hand_and_the_trick_on_the_smallest_screen(client):
    ana = await client("Ana")
    await ana.solo({"target": 1}, bots="basic")
    sitting = Sitting(ana)

    def choose(view):
        rows = screen(sitting, MIN_WIDTH, MIN_HEIGHT).splitlines()
        assert len(rows) == MIN_HEIGHT
        for cards, area in (view.trick, rows[1:12]), (view.hand, rows[12:16]):
            assert all(words.card_text(card).plain in "".join(area) for card in cards)
        return view.legal[-1]

    table = await ana.play(choose)
    assert "Total {} {}".format(*table.totals) in " ".join(screen(sitting).split())


async def test_nothing_from_a_hub_can_command_the_terminal(client):
    ana = await client("Ana")
    await ana.solo(bots="basic")
    await ana.wait_for(lambda table: table.legal)
    sitting = Sitting(ana)
    ana.table.seats[2].update(name="[/]\x1b[2J\u202e", level="\x1b]0;x\x07\x9b")
    sitting.refuse("no\x1b[31m")
    shown = screen(sitting)
    assert "[/][2J" in shown
    assert shown.replace("\n", "").isprintable()


async def test_enter_plays_nothing_until_a_move_is_chosen(client):
    ana = await client("Ana")
    await ana.solo(bots="basic")
    while len((table := await ana.wait_for(lambda table: table.legal)).legal) == 1:
        await ana.move(table.legal[0])
    sitting, turn = Sitting(ana), table.turn
    await obey(sitting, "")
    assert (table.turn, sitting.notice.plain) == (turn, "Choose a move first.")
    sitting.step(-1)
    chosen = sitting.chosen
    assert chosen == sitting.choices[-1]
    await obey(sitting, "")
    assert chosen in table.view.bids or (0, chosen) in table.view.plays


async def test_the_first_hint_of_a_ranked_game_is_asked_for_twice(client, monkeypatch):
    use_quick_coach(monkeypatch)
    ana = await client("Ana")
    await ana.solo(bots="basic")
    table = await ana.wait_for(lambda table: table.legal)
    table.snapshot["ranked"] = True
    sitting = Sitting(ana)
    await obey(sitting, "?")
    assert "makes this game unranked" in sitting.notice.plain
    await obey(sitting, "hint")
    assert sitting.notice.plain.startswith(f"Coach: {words.move_text(sitting.chosen).plain}. ")


async def test_a_hosts_commands(client):
    host, bo, cy = [await client(name) for name in ("Host", "Bo", "Cy")]
    table = await host.create(clock=60)
    sitting = Sitting(host)
    following = asyncio.create_task(sitting.follow())
    await bo.join(table.room, 1)
    guest = Sitting(bo)
    await obey(guest, "start")
    assert "host" in guest.notice.plain
    await obey(guest, "SEAT w")
    await host.wait_for(lambda table: table.seats[3]["name"] == "Bo")
    await obey(sitting, "remove west")
    with pytest.raises(HubError, match="the host removed you"):
        await guest.follow()

    for line in "spectators off", "bots basic", "", "pause", "say Good luck!":
        await obey(sitting, line)
        assert sitting.notice is None
    assert table.snapshot["paused"] and not table.snapshot["settings"]["spectators"]
    knocking = asyncio.create_task(cy.knock(table.room, 2))
    await host.wait_for(lambda table: table.snapshot["knocks"])
    await obey(sitting, "admit")
    await knocking
    await cy.close()
    await host.wait_for(lambda table: not table.seats[2]["online"])
    await obey(sitting, "standin north")
    await host.wait_for(lambda table: table.seats[2]["stand_in"])
    shown = " ".join(screen(sitting).split())  # The name is padded while it is that seat's turn.
    assert "Cy · offline" not in shown and "Cy · bot stands in" in shown
    with pytest.raises(Quit):
        await obey(sitting, "leave")
    await host.close()
    await following
    said = [line.plain for _, line in sitting.talk]
    news = "Bo sits East.", "West is free.", "You say: Good luck!", "A bot stands in for Cy."
    assert set(news) <= set(said)
    assert "Bo is offline." not in said
