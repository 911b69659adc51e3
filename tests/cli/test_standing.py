"""What the terminal says of a game's ranking, its terms, its seats and its deals."""

import asyncio
from contextlib import AsyncExitStack, suppress

import pytest

from belote_hub.cli.terminal import standing
from belote_hub.cli.terminal.commands import run_command
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.client import Client, HubError, Verification
from support.community import use_quick_experts
from support.waiting import eventually


@pytest.fixture
async def terminal(start_hub, sqlite_url, monkeypatch):
    """`await terminal(name)` makes a room, and `await terminal(name, room, seat)` joins it."""
    use_quick_experts(monkeypatch)
    hub, following = await start_hub(sqlite_url), []

    async def follow(state):
        with suppress(HubError):
            await state.follow_events()

    async def open_one(name, room=None, seat=None, **fields):
        client = await everything.enter_async_context(Client(hub.url, name=name, **fields))
        await (client.join(room, seat) if room else client.create(bots="expert"))
        state = ScreenState(client)
        following.append(asyncio.create_task(follow(state)))
        return state

    async with AsyncExitStack() as everything:
        yield open_one
    await asyncio.gather(*following)


async def told(state, sentence):
    await eventually(lambda: any(sentence in line.plain for _, line in state.messages), 20)


async def test_a_program_is_named_as_one_and_the_table_says_why_it_is_unranked(terminal):
    ana = await terminal("Ana")
    await terminal("Miser", ana.table.room, 2, program=True)
    await told(ana, "Miser (program) sits North.")
    await told(ana, "The next game would be unranked: a program has a seat.")


@pytest.mark.parametrize(
    ("agrees", "line"),
    [(True, "This game is ranked."), (False, "unranked: not everybody agreed to the terms.")],
)
async def test_changed_terms_are_told_and_the_game_is_ranked_only_with_a_yes(
    terminal, agrees, line
):
    ana = await terminal("Ana")
    bo = await terminal("Bo", ana.table.room, 2)
    await told(bo, "The next game will be ranked.")
    await run_command(ana, "target 1500")
    await told(bo, "The terms are now: Belote to 1500")
    await told(bo, "ranked with a yes from you. Type agree")
    await told(ana, "ranked with a yes from Bo.")
    assert bo.heading.endswith(" · unranked")
    if agrees:
        await run_command(bo, "agree")
    await run_command(ana, "start")
    await told(bo, line)
    assert bo.heading.endswith(" · ranked") == agrees


async def test_namesakes_are_told_apart_and_change_seats(terminal):
    ana = await terminal("Ana")
    east, north = [await terminal("Sam", ana.table.room, seat) for seat in (1, 2)]
    await east.client.wait_for(lambda table: table.seats[2]["player"])
    await run_command(east, "swap north")
    await told(north, "Sam (East) asks to change seats with you")
    await run_command(north, "swap")
    await told(east, "You now sit North.")
    await ana.client.wait_for(lambda table: table.seats[2]["player"] == east.client.player)
    await run_command(ana, "swap north west")
    await told(east, "You now sit West.")


async def test_freeing_a_seat_bans_nobody_and_a_ban_is_lifted(terminal):
    ana = await terminal("Ana")
    room = ana.table.room
    bo = (await terminal("Bo", room, 1)).client
    for lines in ["free east"], ["remove east", "unban bo"]:
        await ana.client.wait_for(lambda table: table.seats[1]["player"])
        for line in lines:
            await run_command(ana, line)
        assert ana.table.seats[1]["player"] is None
        assert (await bo.join(room, 1)).seat == 1
    await run_command(ana, "unban")
    assert ana.notice.plain == "Nobody is kept out."


async def test_a_finished_game_says_who_played_it_and_who_is_awaited(terminal):
    ana = await terminal("Ana")
    bo = await terminal("Bo", ana.table.room, 1)
    await run_command(ana, "target 1")
    await run_command(ana, "start")
    await asyncio.gather(*(each.client.play(lambda view: view.legal[0]) for each in (ana, bo)))
    await told(bo, "Played by Bo and Bot West against Ana and Bot North.")
    await told(ana, "Deals verified")
    await run_command(ana, "rematch")
    await told(ana, "The rematch waits for Bo.")
    await told(bo, "The rematch waits for you.")


@pytest.mark.parametrize(
    ("gap", "words"),
    [
        ("slow", "left out, as happens on a slow connection."),
        ("dropped", "a game whose end you did not see."),
        ("absent", "seated for the shuffle can verify the deals."),
        (None, "Deals not verified: the reason."),
    ],
)
async def test_a_gap_in_the_proof_is_told_in_a_card_players_words(terminal, gap, words):
    table = (await terminal("Ana")).table
    found = Verification("unproven", "the reason", gap)
    assert standing.verification_line(table, found).plain.endswith(words)


async def test_a_name_is_changed_at_the_table(terminal):
    ana = await terminal("Ana")
    await run_command(ana, "name Inès B")
    assert ana.notice.plain == "Your name is now Inès B."
    await ana.client.wait_for(lambda table: table.seats[0]["name"] == "Inès B")


async def test_friends_chat_as_text_and_can_mute_block_and_report(terminal):
    ana = await terminal("Ana")
    await run_command(ana, "say Before [red]you[/] came\x1b[2J")
    bo = await terminal("Bo", ana.table.room)
    await told(bo, "» Ana: Before [red]you[/] came[2J")
    await run_command(bo, "SAY Hi, Ana!")
    await told(ana, "» Bo: Hi, Ana!")
    for line, answer in (
        ("mute bo", "You no longer see what Bo says."),
        ("report east", "Bo has been reported"),
        ("block Bo", "Bo is blocked"),
        ("mute west", "Give another person's seat"),
        (f"say {'x' * 281}", "A line has at most 280 characters."),
    ):
        await run_command(ana, line)
        assert ana.notice.plain.startswith(answer)
    assert [person["name"] for person in (await ana.client.people())["blocked"]] == ["Bo"]
    await ana.client.configure(visibility="public")
    await run_command(ana, "say Anybody?")
    assert ana.notice.plain.startswith("You can say: hello, good luck")
