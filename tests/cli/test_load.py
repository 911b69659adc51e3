import asyncio
import json
import signal
import socket
import subprocess
import time
from time import perf_counter

import pytest
from typer.testing import CliRunner
from websockets.protocol import State
from websockets.server import ServerProtocol

from belote_hub.cli.loadtest.counts import Histogram
from belote_hub.cli.loadtest.crowd import CannotLoad, Crowd
from belote_hub.cli.loadtest.report import Report
from belote_hub.cli.loadtest.websocket import LoadSocket
from belote_hub.cli.main import app
from belote_hub.server.net.framing import ClientParser, client_message, client_ping
from support.hub_process import BELOTE, HubProcess
from support.meddler import Meddler
from support.waiting import eventually


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with HubProcess(f"sqlite:///{tmp_path_factory.mktemp('load')}/hub.db") as process:
        yield process


@pytest.fixture
def load_clock(clock, monkeypatch):
    """The virtual clock, for the load's own measurements too."""
    for module in ("crowd", "table"):
        monkeypatch.setattr(f"belote_hub.cli.loadtest.{module}.perf_counter", time.monotonic)
    return clock


async def test_a_load_plays_the_game_that_is_named(start_hub, sqlite_url):
    server = await start_hub(sqlite_url)
    flags = "--game contree --rule target=500 --tables 1 --spectators 1 --think 0 --seconds 0.5"
    async with Meddler(server) as meddler:
        sent = []
        meddler.down = lambda frame, _: sent.append(frame) or frame
        load = await asyncio.create_subprocess_exec(
            *BELOTE, "load", meddler.url, *flags.split(), "--json", stdout=subprocess.PIPE
        )
        assert json.loads((await load.communicate())[0])["errors"] == {}
    variants = {frame["options"].get("variant") for frame in sent if frame["type"] == "snapshot"}
    assert variants == {"coinche"}


@pytest.mark.parametrize("codec", ["json", "msgpack"])
async def test_tables_play_legal_games_and_rematches(start_hub, sqlite_url, codec):
    # Any pace but 0 makes the hub wait for `ready`, here for far longer than the test may take.
    server = await start_hub(sqlite_url, pace=100)
    async with Crowd(server.url, codec=codec) as crowd:
        await crowd.seat(1, targets=[300])
        await crowd.watch(2, [crowd.tables[0].room])
        counts = crowd.counts
        crowd.pace(0)
        await eventually(lambda: counts.games >= 2)
        crowd.pace(None)
        await eventually(lambda: not crowd.tables[0].overdue(perf_counter()))
        stored = server.hub.services.metrics.registry.get_sample_value("belote_moves_total")
        assert (counts.moves, counts.errors) == (stored, {})
        await eventually(lambda: counts.spectator_frames >= 2 * counts.moves)


async def test_a_table_can_span_hubs(start_hub, redis_url):
    servers = [await start_hub(redis_url) for _ in range(2)]
    async with Crowd(*(server.url for server in servers)) as crowd:
        await crowd.seat(1, head_starts=[40])
        assert [len(server.hub.sessions) for server in servers] == [2, 2]
        assert not crowd.counts.errors


async def test_a_hub_that_never_answers_is_charged_for_every_move_that_fell_due(load_clock, hub):
    async with Crowd(hub.url) as crowd:
        await crowd.seat(2)
        hub.pause()
        try:
            crowd.pace(2)
            measuring = asyncio.create_task(crowd.measure(20))
            await load_clock.advance(20)
            # It waits a little longer for late moves.
            await eventually(lambda: measuring.done() or load_clock.advance(1))
        finally:
            hub.resume()
    report = measuring.result()
    assert (report.moves, report.unanswered) == (0, 2 * 10)
    assert report.p50_ms >= 9_000 and report.worst_ms >= 19_000


async def test_a_stall_delays_the_moves_that_were_due_in_it_not_only_the_one_sent(load_clock, hub):
    async with Crowd(hub.url) as crowd:
        await crowd.seat(1)
        counts = crowd.counts
        hub.pause()
        crowd.pace(2)
        try:
            await load_clock.advance(40)
        finally:
            hub.resume()
        counts.until = time.monotonic()
        await eventually(lambda: not crowd.tables[0].overdue(counts.until))
    # Twenty moves were held up, by 40 s down to none.
    assert 18 <= counts.latency.percentile(50) <= 20.2 and 38 <= counts.latency.worst <= 40


async def test_clients_resume_their_seats_on_a_restarted_hub(start_hub, sqlite_url):
    server = await start_hub(sqlite_url)
    async with Crowd(server.url) as crowd:
        await crowd.seat(3, targets=[100])
        await crowd.watch(1, [crowd.tables[0].room])
        counts = crowd.counts
        crowd.pace(0)
        await eventually(lambda: counts.moves > 50)
        await server.stop()
        await start_hub(sqlite_url, port=server.port)
        await eventually(lambda: crowd.context.present == 13 and counts.reconnections >= 13)
        back = perf_counter()
        await eventually(lambda: all(table.last_seen > back for table in crowd.tables))
    assert counts.errors["closed with 1012"]
    assert not counts.errors.keys() & {"illegal_move", "not_your_turn", "replaced"}


async def test_clients_move_on_to_another_hub_when_theirs_stops(start_hub, redis_url):
    going, staying = [await start_hub(redis_url) for _ in range(2)]
    async with Crowd(going.url, staying.url) as crowd:
        await crowd.seat(1)
        await going.stop()
        await eventually(lambda: crowd.counts.reconnections == 2)
        crowd.pace(0)
        await eventually(lambda: crowd.counts.moves > 8)
        assert crowd.counts.errors == {"closed with 1012": 2}


@pytest.mark.parametrize(
    ("away", "error"), [(False, "closed with 4001"), (True, "replaced")], ids=["present", "away"]
)
async def test_a_client_whose_seat_was_claimed_anew_stays_away(
    start_hub, sqlite_url, connect, monkeypatch, away, error
):
    server, redials = await start_hub(sqlite_url), []
    async with Crowd(server.url) as crowd:
        await crowd.seat(1)
        table, player = crowd.tables[0], crowd.tables[0].players[1]
        monkeypatch.setattr(player, "_after", lambda wait, action: redials.append(action))
        if away:
            player.drop("cut")
            await eventually(lambda: redials)
        newer = await connect(server, token=player._reconnection.hello["token"])
        await newer.ok("join", room=table.room)
        if away:
            redials.pop()()
        await eventually(lambda: crowd.counts.errors[error])
        assert not redials and not player.present


async def test_a_refused_move_is_made_again_on_the_same_connection(start_hub, sqlite_url):
    async with (
        Meddler(await start_hub(sqlite_url)) as meddler,
        Crowd(meddler.url) as crowd,
    ):
        await crowd.seat(1)

        def spoil_the_first(request):
            spoilt = request["type"] == "move" and len(meddler.sent("move")) == 1
            return {**request, "move": "nonsense"} if spoilt else request

        meddler.up = spoil_the_first
        crowd.pace(0)
        await eventually(lambda: crowd.counts.moves > 8)
        assert (crowd.counts.errors, crowd.counts.reconnections) == ({"illegal_move": 1}, 0)


async def test_a_move_that_falls_due_during_a_reconnect_waits_for_the_seat(hub, monkeypatch):
    async with Crowd(hub.url) as crowd:
        await crowd.seat(1)
        counts, player = crowd.counts, crowd.tables[0]._turn.player
        send = player.send

        def due_just_before_joining(request):
            if request["type"] == "join":
                crowd.pace(0)
            send(request)

        monkeypatch.setattr(player, "send", due_just_before_joining)
        player.drop("cut")
        await eventually(lambda: counts.moves > 8)
        assert counts.errors == {"cut": 1}


async def test_a_limited_address_is_told_the_flag(start_hub, sqlite_url):
    server = await start_hub(sqlite_url, max_per_address=3)
    async with Crowd(server.url) as crowd:
        with pytest.raises(CannotLoad, match="--max-per-address 0"):
            await crowd.seat(1)


def test_ctrl_c_ends_the_command_early_with_its_report(hub):
    command = [*BELOTE, "load", hub.http_url, "--tables", "2", "--spectators", "3", "--json"]
    command += ["--think", "0", "--seconds", "100", "--codec", "MsgPack"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as load:
        progress = next(line for line in load.stderr if "moves/s" in line)
        load.send_signal(signal.SIGINT)
        report = json.load(load.stdout)
    assert progress.startswith("11 of 11 clients in")
    assert (report["tables"], report["spectators"], report["errors"]) == (2, 3, {})
    assert report["seconds"] < 100
    assert load.returncode == (1 if report["unanswered"] else 0)


def test_no_hub_is_said_at_once():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{ours.getsockname()[1]}"
        result = subprocess.run([*BELOTE, "load", place], capture_output=True, text=True)
    assert result.returncode == 1
    assert f"no hub at ws://{place}/ws: cannot connect: Connection refused" in result.stderr


@pytest.mark.parametrize(
    "flag", ["--think=nan", "--think=inf", "--think=0.0001", "--seconds=nan", "--tables=0"]
)
def test_a_senseless_number_is_refused(flag):
    result = CliRunner().invoke(app, ["load", "ftp://", flag])
    assert result.exit_code == 2


def test_percentiles_are_never_rounded_down():
    histogram = Histogram()
    for milliseconds in range(1, 1001):
        histogram.add(milliseconds / 1000)
    assert 0.5 <= histogram.percentile(50) <= 0.506
    assert 0.99 <= histogram.percentile(99) <= 1 == histogram.worst


@pytest.mark.parametrize(
    ("own_cpu", "own_lag", "p99", "blamed"),
    [(0.95, 1, 50, True), (0.3, 40, 50, True), (0.3, 40, 900, False), (0.3, 1.5, 2, False)],
)
def test_it_says_when_it_was_itself_the_bottleneck(own_cpu, own_lag, p99, blamed):
    figures = dict.fromkeys(Report.__slots__, 1) | {"errors": {}, "p99_ms": p99}
    report = Report(**figures | {"own_cpu": own_cpu, "own_lag_p99_ms": own_lag})
    assert ("itself a bottleneck" in report.text()) == blamed


@pytest.mark.parametrize("piece", [1, 7, 100_000])
def test_messages_are_read_however_the_bytes_are_cut(piece):
    class Owner(list):
        on_message = list.append

        def on_open(self): ...

        def on_bytes(self, count): ...

    medium = b"m" * 300
    stream = b"HTTP/1.1 101 Switching Protocols\r\n\r\n\x81\x01a\x82\x7e\x01\x2c" + medium
    stream += b"\x01\x01b\x80\x01c\x81\x7f" + (3).to_bytes(8) + b"end"
    ours = LoadSocket(heard := Owner(), b"")
    for at in range(0, len(stream), piece):
        ours.data_received(stream[at : at + piece])
    assert heard == [b"a", medium, b"bc", b"end"]


def test_websockets_reads_what_the_clients_end_writes():
    server = ServerProtocol(state=State.OPEN)
    server.send_ping(b"there?")
    ClientParser(None, None, server.receive_data).feed(b"".join(server.data_to_send()))
    messages = [b"m" * size for size in (0, 125, 126, 16_384)]
    server.receive_data(b"".join(client_message(data, binary=True) for data in messages))
    server.receive_data(client_message(b"text", binary=False) + client_ping())
    assert [(frame.opcode.name, frame.data) for frame in server.events_received()] == [
        ("PONG", b"there?"),
        *(("BINARY", data) for data in messages),
        ("TEXT", b"text"),
        ("PING", b""),
    ]
