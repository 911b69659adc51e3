import asyncio
import socket
from contextlib import asynccontextmanager
from functools import partial

from belote_hub.server.net.outbox import Outbox


@asynccontextmanager
async def pipe():
    """A transport, and the reader at its other end."""
    near, far = socket.socketpair()
    loop = asyncio.get_running_loop()
    transport, _ = await loop.create_connection(asyncio.Protocol, sock=near)
    reader, writer = await asyncio.open_connection(sock=far)
    try:
        yield transport, reader
    finally:
        transport.close()
        writer.close()


async def test_a_connection_that_closed_meanwhile_costs_the_others_nothing():
    outbox = Outbox()
    async with pipe() as (leaver, unread), pipe() as (stayer, reader):
        outbox.write_soon(stayer, b"1")
        outbox.write_soon(leaver, b"2")
        outbox.write_soon(stayer, b"3")
        leaver.close()
        assert await reader.readexactly(2) == b"13"
        assert await unread.read() == b""


async def test_a_player_does_not_wait_for_a_crowd():
    outbox = Outbox()
    async with pipe() as (transport, reader):
        for _ in range(100):
            outbox.flush_later(partial(outbox.write_soon, transport, b"s"))
        outbox.write_soon(transport, b"P")
        written = await reader.readexactly(101)
    assert written.count(b"s") == 100 and written.index(b"P") == 0


async def test_a_client_that_stops_sending_still_gets_its_reply(hub, connect):
    wire = await connect(hub)
    reply = wire.expect_reply()
    await wire.socket.send('{"type": "ping"}')
    wire.socket.transport.write_eof()
    assert (await reply)["type"] == "ok"


async def test_closing_a_connection_whose_client_has_just_gone_is_no_error(hub, connect):
    wire = await connect(hub)
    [session] = hub.hub.sessions
    # The hub has not noticed yet, so its close frame is answered with a reset.
    wire.socket.transport.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
    session.link.close(1012, "This hub is stopping")
    assert not hub.hub.sessions
