"""Plain HTTP on the hub's port, as bytes on a socket."""

import asyncio
import json
import time
from email import message_from_bytes
from email.utils import parsedate_to_datetime

from belote_hub.server.net.origins import origin_of
from belote_hub.server.net.request_head import MAX_HEAD


async def ask(hub, request, *headers, body=b""):
    """The status, the headers, and all that follows them."""
    reader, writer = await asyncio.open_connection("127.0.0.1", hub.port)
    lines = (f"{request} HTTP/1.1", "Host: club.example", *headers, "", "")
    writer.write("\r\n".join(lines).encode() + body)
    head, _, rest = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    status, _, fields = head.partition(b"\r\n")
    return int(status.split()[1]), message_from_bytes(fields), rest


async def test_every_request_is_answered_as_http_says(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    fitting = "a=" + "x" * (MAX_HEAD - len("GET / HTTP/1.1\r\nHost: club.example\r\nCookie: a="))
    upgrade = (
        "Upgrade: websocket",
        "Connection: Upgrade",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {'A' * 22}==",
    )
    for expected, request, headers, body in (
        (200, "GET /", [f"Cookie: {fitting}"], b""),
        (431, "GET /", [f"Cookie: {fitting}x"], b""),
        (431, "HEAD /", [f"Cookie: {fitting * 20}"], b""),
        (431, "GET /", ["A: b"] * 200, b""),
        (405, "POST /", ["Content-Length: 300000"], bytes(300_000)),
        (405, "POST /ws", ["Transfer-Encoding: chunked"], b"1\r\na\r\n0\r\n\r\n"),
        (405, "HEAD /ws", [], b""),
        (400, "GET /ws", [*upgrade, "Content-Length: 2"], b"hi"),
        (400, "GET /", ["no colon"], b""),
        (200, "HEAD /healthz", [], b""),
        (404, "GET /nothing", [], b""),
    ):
        status, answer, rest = await ask(hub, request, *headers, body=body)
        assert status == expected, request
        assert len(rest) == (0 if request.startswith("HEAD") else int(answer["Content-Length"]))
        [date] = answer.get_all("Date")
        assert abs(parsedate_to_datetime(date).timestamp() - time.time()) < 600
    await connect(hub, headers={"Cookie": "a=" + "x" * 20_000})


async def test_the_hub_says_how_it_sees_the_asker_but_names_no_proxy(start_hub, redis_url):
    direct = await start_hub(redis_url)
    behind = await start_hub(redis_url, trusted_proxies=("127.0.0.1",))

    async def seen(hub, *headers, origin="https://club.example"):
        return json.loads((await ask(hub, f"GET /seen?origin={origin}", *headers))[2])

    forwarded = "X-Forwarded-For: 192.0.2.1, 203.0.113.7"
    assert await seen(behind, forwarded, "X-Forwarded-Proto: https") == {
        "address": "203.0.113.7",
        "own_address": False,
        "forwarded": "believed",
        "https": True,
        "host": "club.example",
        "origin_allowed": True,
        "public_url": None,
    }
    for hub, headers, address, verdict in (
        (direct, [], "127.0.0.1", "none"),
        (direct, [forwarded], None, "ignored"),
        (behind, [], None, "none"),
        (behind, ["Forwarded: for=203.0.113.7"], None, "unreadable"),
    ):
        said = await seen(hub, *headers, origin="https://other.example")
        assert (said["address"], said["forwarded"]) == (address, verdict)
        assert said["own_address"] and not said["origin_allowed"] and not said["https"]


async def test_an_answered_socket_stops_counting_at_once(start_hub, sqlite_url):
    hub, writers = await start_hub(sqlite_url, max_per_address=1), []
    for _ in range(hub.hub.services.limits.sockets._most + 1):
        reader, writer = await asyncio.open_connection("127.0.0.1", hub.port)
        writers.append(writer)
        writer.write(b"GET /healthz HTTP/1.1\r\n\r\n")
        assert (await reader.read()).endswith(b"ok\n")
    for writer in writers:
        writer.close()


def test_a_host_too_long_to_exist_is_not_converted():
    assert origin_of("https://" + "é" * 200).startswith("https://xn--")
    assert origin_of("https://" + "".join(map(chr, range(0x4E00, 0x5E00)))) == ""
    assert origin_of("https://" + "\u3316" * 100) == ""
