"""Coinche and house rules in the terminal, at a real hub."""

import asyncio
import io
from contextlib import AsyncExitStack, suppress

import pytest
from rich.console import Console

from belote_hub.cli.terminal import auction, words
from belote_hub.cli.terminal.commands import HELP, run_command
from belote_hub.cli.terminal.joining import list_rooms
from belote_hub.cli.terminal.layout import MIN_HEIGHT, MIN_WIDTH, draw_screen
from belote_hub.cli.terminal.screen_state import ScreenState
from belote_hub.client import Client, HubError
from belote_hub.rules import Options, shuffle
from belote_hub.rules.history import move_index
from support.records import cases
from support.waiting import eventually

NAMES = "Ana", "Bo", "Cy", "Di"


@pytest.fixture
async def four(start_hub, sqlite_url, monkeypatch):
    """`await four(options)` seats four terminals. South speaks first."""
    monkeypatch.setattr(shuffle, "first_dealer", lambda seed: 3)
    hub, following = await start_hub(sqlite_url), []

    async def follow(state):
        with suppress(HubError):
            await state.follow_events()

    async def seat(options, **settings):
        states = []
        for place, name in enumerate(NAMES):
            client = await everything.enter_async_context(Client(hub.url, name=name, rules=2))
            if place:
                await client.join(states[0].table.room, place)
            else:
                await client.create(options, **settings)
            states.append(ScreenState(client))
            following.append(asyncio.create_task(follow(states[-1])))
        return states

    async with AsyncExitStack() as everything:
        yield seat
    await asyncio.gather(*following)


def screen(state, width=80, height=24):
    console = Console(file=io.StringIO(), width=width, height=height, color_system=None)
    console.print(words.Sanitized(draw_screen(state, "", console)))
    return " ".join(console.file.getvalue().split())


async def types(state, line):
    await state.client.wait_for(lambda table: table.legal)
    await run_command(state, line)
    return state.notice and state.notice.plain


async def told(state, sentence):
    await eventually(lambda: any(sentence in line.plain for _, line in state.messages))


async def test_an_auction_is_typed_shown_and_ended_by_forced_passes(four):
    ana, bo, cy, di = await four(Options.preset("contree", no_and_all_trump=True))
    await run_command(ana, "start")
    assert await types(ana, "85 h") == "A bid is 80 to 160 in tens, or capot."
    assert "type one like 80 h" in await types(ana, "h")
    assert auction.legal_text(ana.table.legal).plain.endswith("or higher (up to 160 or capot)")
    await types(ana, "80 h")
    await types(bo, "100 tout atout")
    assert "more than 100" in await types(cy, "100♠")
    shown = screen(cy, MIN_WIDTH, MIN_HEIGHT)
    assert "100 all-trump, by Bo" in shown and "Ana · 80♥" in shown
    assert "[pass] 110 [♠] [♥] [♦] [♣] [NT] [AT] [coinche] >" in shown
    await types(cy, "coinche")
    await types(di, "p")
    await told(ana, "You can only pass")
    await types(bo, "p")
    await told(ana, "Bo wins the auction: 100 all-trump, doubled.")

    assert "They bid 100 all-trump, doubled · tricks 0-0" in screen(ana, MIN_WIDTH, MIN_HEIGHT)
    await run_command(ana, "auction")
    assert "You Bo Cy Di │ │ 80♥ 100 AT coinche pass │ │ pass pass │" in screen(ana)
    ana.table.snapshot["hand"] = ["AS", "9S", "JS", "TH", "9H"]
    assert words.sorted_hand(ana.table) == ["JS", "9S", "AS", "9H", "TH"]
    ana.table.snapshot["deal"]["trump"] = "NT"
    assert words.sorted_hand(ana.table) == ["AS", "JS", "9S", "TH", "9H"]


async def test_arrows_choose_a_value_and_a_trump_and_enter_bids(four):
    ana, *_ = await four(Options.preset("coinche"))
    await run_command(ana, "start")
    await ana.client.wait_for(lambda table: table.legal)
    ana.step(1)
    ana.step_value(-1)
    assert (ana.value, ana.chosen) == (80, None)
    for act in ana.step, ana.step, ana.step, ana.step_value, ana.step_value:
        act(1)
    await run_command(ana, "")
    assert ana.table.view.bids == ("bid:100:H",)


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("and a draw", ["on the last deal each team scores its own", "A draw, 81 each."]),
        (
            "Coinche: the bid is reached exactly",
            ["We made the contract: 90 points for a bid of 90.", "tricks 72 - rounding 2 = 70."],
        ),
        ("Contrée: one point short", ["They went dedans: 79 points, short of the 80 bid."]),
        (
            "Coinche: made, redoubled",
            ["We: bid 100 + base 160 + declared 20 + redoubled 840 = 1120."],
        ),
        (
            "Coinche: the bid is reached but the defence has as much",
            ["100 points reach the bid, but do not beat the defence's 112."],
        ),
    ],
)
async def test_a_score_adds_up_and_gives_its_reason(four, monkeypatch, name, sentences):
    [record] = [case["record"] for case in cases("variants") if case["name"].endswith(name)]
    decks = [tuple(deal["deck"].split()) for deal in record["deals"]]
    monkeypatch.setattr(shuffle, "shuffled_deck", lambda seed, index: decks[index])
    monkeypatch.setattr(shuffle, "first_dealer", lambda seed: record["first_dealer"])
    moves = record["deals"][0]["moves"].split()
    states = await four(record["options"] | {"deals": 1})
    await run_command(states[0], "start")
    await asyncio.gather(*(s.client.play(lambda view: moves[move_index(view)]) for s in states))
    for sentence in sentences:
        await told(states[0], sentence)
    assert states[0].table.drawn == name.endswith("a draw")
    assert "Deal 1 of 1" in screen(states[0], MIN_WIDTH, MIN_HEIGHT)


async def test_the_host_changes_the_game_and_everybody_is_told(four):
    ana, bo, *_ = await four(None, visibility="public")
    for line in "game Contrée", "rule deals=8, rounding=off, thrown_in=same_dealer":
        await run_command(ana, line)
    await told(bo, "now: Contrée · 8 deals · exact scores · same dealer if all pass")
    assert "8 deals · 2 house rules" in screen(bo)
    await run_command(bo, "rules")
    assert bo.notice.plain == "Contrée, 8 deals, exact scores, same dealer if all pass."

    async def listed():
        await list_rooms(bo.client, console := Console(file=io.StringIO()))
        text = " ".join(console.file.getvalue().split())
        return "Contrée 8 deals" in text and "with house rules: exact scores" in text

    await eventually(listed)
    await run_command(ana, "target 500")
    assert (ana.table.options.deals, ana.table.options.target) == (0, 500)


def test_the_help_fits_its_panel():
    lines = HELP.splitlines()
    assert len(lines) <= 9 and max(map(len, lines)) <= MIN_WIDTH - 4
