"""Claims, Undo, forced cards, concessions and "why" in the terminal."""

import asyncio
from contextlib import suppress

import pytest

from belote_hub.cli.terminal import forced
from belote_hub.cli.terminal.commands import run_command
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.client import Client, HubError
from support.deals import TOP_TRUMPS, rig_hands
from support.waiting import eventually


@pytest.fixture
async def state(start_hub, sqlite_url, monkeypatch):
    rig_hands(monkeypatch, TOP_TRUMPS)
    monkeypatch.setattr(forced, "_ALONE", 0)
    hub = await start_hub(sqlite_url)
    async with Client(hub.url) as client:
        await client.solo({"target": 5000}, bots="basic")
        following = asyncio.create_task((state := ScreenState(client)).follow_events())
        yield state
    with suppress(HubError):
        await following


async def types(state, line):
    await state.client.wait_for(lambda table: table.legal)
    await run_command(state, line)
    return state.notice and state.notice.plain


async def told(state, sentence):
    await eventually(lambda: any(sentence in line.plain for _, line in state.messages))


async def test_why_undo_claim_and_concede(state):
    await types(state, "t")
    assert "calls for that suit" in await types(state, "signals")
    assert ", not 7♥. " in await types(state, "why not 7h?")
    assert "one card that you may play" in await types(state, "why 7c")
    assert "surely yours" in await types(state, "claim")
    await types(state, "7h")
    await types(state, "undo")
    assert len(state.table.hand) == 8
    await types(state, "jh")
    await state.client.wait_for(lambda table: table.may_claim)
    assert "type claim" in state.question()
    await types(state, "claim")
    await told(state, "You claim the rest of the tricks.")
    assert "type concede again" in await types(state, "concede")
    await types(state, "score")
    assert "type concede again" in await types(state, "concede")
    await types(state, "concede")
    await told(state, "We concede.")


async def test_auto_plays_the_cards_that_are_forced(state):
    await types(state, "t")
    assert "are played for you" in await types(state, "auto on")
    await types(state, "7h")
    table = state.table
    while not table.sheet:
        await state.client.wait_for(lambda table: table.sheet or len(table.legal) > 1)
        if not table.sheet:
            await state.client.move(table.legal[0])
