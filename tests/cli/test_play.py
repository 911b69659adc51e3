"""`belote play` as a real process: on pipes, and on a terminal."""

import asyncio
import fcntl
import json
import os
import pty
import re
import shutil
import signal
import struct
import sys
import termios
from asyncio.subprocess import PIPE
from contextlib import suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner

from belote_hub import rules
from belote_hub.cli.main import app
from belote_hub.client import Client
from support.community import open_short_daily, use_quick_experts
from support.quick_coach import use_quick_coach

COMMAND = sys.executable, "-m", "belote_hub.cli.main", "play"
ALONE = "--pace", "0", "--bots", "basic"
ESCAPES = re.compile(r"\x1b\[[0-?]*[@-~]")
EXAMPLE_BOT = Path(__file__).parents[2] / "examples" / "my_bot.py"
CRASHING_BOT = """
class Crash:
    def choose(self, view, rng):
        print("\\x1b[2Jthinking", flush=True)
        raise RuntimeError("\\x1b[2Jlost")
"""


class Player:
    """Reads what the command shows, and types."""

    def __init__(self, process, reader, write):
        self.process, self._reader, self.type = process, reader, write
        self.raw, self._read = b"", 0

    async def expect(self, pattern):
        while True:
            text = ESCAPES.sub("", self.raw.decode(errors="ignore"))
            if found := re.compile(pattern).search(text, self._read):
                self._read = found.end()
                return found
            data = await self._reader.read(1 << 16)
            assert data, f"It ended without showing {pattern!r}:\n{text[-2000:]}"
            self.raw += data

    async def end(self):
        """The exit status, and what went to standard error."""
        errors = await self.process.stderr.read()
        return await self.process.wait(), errors.decode()


@pytest.fixture
async def play(tmp_path):
    (tmp_path / "scratch").mkdir()
    env = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "data")}
    env |= {"TMPDIR": str(tmp_path / "scratch"), "TERM": "xterm", "PYTHONUTF8": "1"}
    env |= {"COLUMNS": "80", "LINES": "24"}
    processes, pipes = [], []

    async def start(*arguments, terminal=None):
        near, far = terminal or (None, PIPE)
        process = await asyncio.create_subprocess_exec(
            *COMMAND, *arguments, stdin=far, stdout=far, stderr=PIPE, env=env, cwd=tmp_path
        )
        processes.append(process)
        if not terminal:
            return Player(process, process.stdout, lambda text: process.stdin.write(text.encode()))
        reader = asyncio.StreamReader(limit=1 << 24)
        pipe, _ = await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(os.dup(near), "rb", 0)
        )
        pipes.append(pipe)
        return Player(process, reader, lambda text: os.write(near, text.encode()))

    yield start
    for process in processes:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()
    for pipe in pipes:
        pipe.close()


@pytest.fixture
def terminal():
    near, far = pty.openpty()
    fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    yield near, far
    os.close(near)
    os.close(far)


@pytest.fixture
async def hub(start_hub, sqlite_url):
    return await start_hub(sqlite_url)


async def test_a_game_alone_and_its_rematch_are_played_verified_and_saved(play, tmp_path):
    player = await play(*ALONE, "--target", "1", "--no-undertrump", "--save", "game.json")
    for name, then in ("game.json", "rematch\n"), ("game-2.json", "quit\n"):
        while moves := (found := await player.expect(r"Moves: (.*)\n|win, (\d+) to (\d+)"))[1]:
            player.type(moves.split(", ")[-1].lower() + "\r\n")
        await player.expect(f"Deals verified.*\nThe record is saved as {name}.\nType rematch")
        game = rules.replay((tmp_path / name).read_bytes())
        assert sorted(game.totals) == [int(found[3]), int(found[2])]
        assert not game.options.undertrump
        assert "Nonces: South\n" in CliRunner().invoke(app, ["verify", str(tmp_path / name)]).stdout
        player.type(then)
    assert await player.end() == (0, "")
    assert b"\x1b" not in player.raw
    assert not list((tmp_path / "scratch").iterdir())


async def test_a_game_of_contree_is_played_line_by_line_and_verified(play, tmp_path):
    player = await play(*ALONE, "--game", "Contrée", "--rule", "deals=2", "--save", "game.json")
    await player.expect("Contrée: 2 deals")
    while moves := (await player.expect(r"Moves: (.*)\n|win, \d+ to|A draw"))[1]:
        player.type(moves.split(", ")[moves.startswith("pass, ")] + "\n")
    await player.expect("Deals verified.*\nThe record is saved")
    record = json.loads((tmp_path / "game.json").read_text())
    assert rules.replay(record).options == rules.Options.preset("contree", deals=2)
    assert b"Contract: " in player.raw
    assert CliRunner().invoke(app, ["verify"], input=json.dumps(record)).exit_code == 0
    del record["options"]["safe_belote"]
    altered = CliRunner().invoke(app, ["verify"], input=json.dumps(record))
    assert "options do not match the commitment" in altered.stderr


async def test_a_person_sees_a_tables_rules_before_sitting_down(play, hub, terminal):
    async with Client(hub.url) as host:
        await host.create(rules.Options.preset("coinche", rounding=False))
        player = await play(host.invite, terminal=terminal)
        await player.expect(r"plays Coinche to 2000, exact scores.\s+Sit down\?")
        player.type("n\n")
        assert await player.end() == (0, "")
        assert (await host.peek())["free"] == 3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_ends_it_cleanly(play, tmp_path, number):
    player = await play(*ALONE)
    await player.expect("Moves: ")
    player.process.send_signal(number)
    assert await player.end() == (130, "")
    assert not list((tmp_path / "scratch").iterdir())


async def test_output_that_nobody_reads_ends_it_cleanly(hub, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    env = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    process = await asyncio.create_subprocess_exec(
        *COMMAND, hub.url, stdin=PIPE, stdout=writer, stderr=PIPE, env=env
    )
    os.close(writer)
    assert await Player(process, None, None).end() == (0, "")


async def test_a_seat_on_a_hub_is_taken_back_with_a_private_token(play, hub, tmp_path):
    player = await play(hub.http_url, "--name", "Ana", "--bots", "random,expert,basic")
    room = (await player.expect(r"#room=(\w+)"))[1]
    player.type("bots basic,random,beginner\ntarget 9999\nnonsense\n\n")
    await player.expect("target must be a whole number")
    await player.expect('"nonsense" is no move')
    hand = (await player.expect("Your hand: (.*)\n"))[1]
    player.process.stdin.close()
    await player.expect(f"To take your seat back: belote play {hub.http_url} {room} --name Ana")
    assert await player.end() == (0, "")
    kept = list(tmp_path.rglob("tokens/*"))
    assert {file.stat().st_mode & 0o777 for file in kept} == {0o600}
    assert json.loads(kept[0].read_text())["token"].encode() not in player.raw

    again = await play(f"127.0.0.1:{hub.port}")
    await again.expect("North: Bot North, random")
    assert (await again.expect("Your hand: (.*)\n"))[1] == hand
    async with Client(hub.url, token=json.loads(kept[0].read_text())["token"]) as newer:
        await newer.join(room)
        status, errors = await again.end()
    assert (status, errors) == (1, "belote: Your seat was taken by a newer connection of yours\n")


async def test_the_daily_ends_with_its_rank(clock, play, start_hub, sqlite_url, monkeypatch):
    use_quick_experts(monkeypatch)
    await open_short_daily(sqlite_url, 1)
    hub = await start_hub(sqlite_url)
    player = await play(hub.http_url, "--daily")
    while moves := (await player.expect(r"Moves: (.*)\n|win, \d+ to \d+"))[1]:
        player.type(moves.split(", ")[-1] + "\n")
    await player.expect(r"The Daily: margin [-+]\d+, rank 1 of 1, streak 1\..*\nType quit to go")
    refused = CliRunner().invoke(app, ["play", hub.http_url, "--daily", "--target", "5"])
    assert "takes no options" in refused.stderr


async def test_a_spectator_follows_a_game_to_its_end(play, hub):
    async with Client(hub.url, name="[bold]Bo:smile:[/]") as host:
        await host.create({"target": 1})
        watcher = await play(host.invite, "--watch")
        watcher.process.stdin.close()
        await watcher.expect(re.escape("South: [bold]Bo:smile:[/]"))
        await host.start("basic")
        table = await host.play(lambda view: view.legal[0])
        await watcher.expect(f"win, {max(table.totals)} to {min(table.totals)}")
        assert await watcher.end() == (0, "")
    assert b"Your hand" not in watcher.raw


async def test_the_full_screen_is_played_by_keys_and_then_put_back(
    play, hub, terminal, monkeypatch
):
    use_quick_coach(monkeypatch)
    before = termios.tcgetattr(terminal[1])
    async with Client(hub.url, name="[red]Bo") as host:
        table = await host.create(clock=600, coach=True)
        player = await play(hub.url, table.room.lower(), "--seat", "north", terminal=terminal)
        await player.expect(re.escape("[red]Bo · South · host"))
        await host.start("basic")
        hosting = asyncio.create_task(host.play(lambda view: view.legal[0]))

        def moves_made():
            view = table.view
            bids = sum((view.dealer + 1 + n) % 4 == 2 for n in range(len(view.bids)))
            return table.snapshot["deal"]["number"], bids, sum(seat == 2 for seat, _ in view.plays)

        await player.expect(r"(\] |Your turn\. )\d+ s >")
        await host.wait_for(lambda table: table.view and table.view.turn == 2)
        made = moves_made()
        player.type("?")
        await player.expect("Coach: ")
        player.type("\x1b[C\x1b[D\r")
        await host.wait_for(lambda _: moves_made() != made)
        player.type("helx\x7fp\r")
        await player.expect("What you can type")
        player.type("\x03")
        await player.expect("To take your seat back")
        assert await player.end() == (0, "")
        hosting.cancel()
    assert termios.tcgetattr(terminal[1]) == before
    assert player.raw.rindex(b"\x1b[?1049l") > player.raw.rindex(b"\x1b[?1049h")


async def test_the_example_bot_partners_a_player_through_a_game_and_a_rematch(play, tmp_path):
    shutil.copy(EXAMPLE_BOT, tmp_path)
    game = "--game", "coinche", "--rule", "deals=1,no_and_all_trump"
    player = await play("--pace", "0", "--bots", "Basic, my_bot:Jacques,random", *game)
    await player.expect(
        "East: Bot East, basic\n  North: Jacques, program\n  West: Bot West, random"
    )
    while moves := (await player.expect(r"Moves: (.*)\n|win, \d+ to|A draw"))[1]:
        player.type(moves.split(", ")[0] + "\n")
    await player.expect("Deals verified.*\nType rematch")
    player.type("rematch\n")
    await player.expect("Moves: ")
    player.type("quit\n")
    assert await player.end() == (0, "")


async def test_an_own_bots_error_ends_the_game_and_puts_the_screen_back(play, terminal, tmp_path):
    (tmp_path / "mine.py").write_text(CRASHING_BOT)
    before = termios.tcgetattr(terminal[1])
    player = await play("--pace", "0", "--bots", "random,mine:Crash,random", terminal=terminal)
    # Whenever it is the player's turn, the first move is chosen and played.
    ending = asyncio.create_task(player.end())
    while not (await asyncio.wait([ending], timeout=0.1))[0]:
        player.type("\t\r")
    status, errors = ending.result()
    assert status == 1 and 'mine.py", line' in errors and "  legal " in errors
    assert "belote: mine:Crash raised RuntimeError: \\x1b[2Jlost\n" in errors
    assert termios.tcgetattr(terminal[1]) == before
    os.write(terminal[1], b"the shell")
    await player.expect("the shell")
    assert player.raw.rindex(b"\x1b[?1049l") > player.raw.rindex(b"\x1b[?1049h")
    assert b"\x1b[2Jthinking" not in player.raw
    assert not list((tmp_path / "scratch").iterdir())
