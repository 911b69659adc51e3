"""The files in deploy/ and the manual's snippet, run by a real proxy in front of real hubs."""

import asyncio
import http.client
import re
import socket
from contextlib import closing
from urllib.parse import urljoin, urlsplit

import pytest
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import InvalidStatus

from belote_hub.client import Client
from support.caddy import adapted, caddy, find, name_server
from support.hosting import connected, foursome, free_ports, get, play_solo
from support.nginx import nginx
from support.waiting import eventually
from support.wire import Wire


def balancing(site, resolver, hub_port):
    config = adapted("Caddyfile", BELOTE_SITE=site)
    upstreams = find(config, "dynamic_upstreams")
    assert (upstreams["name"], upstreams["port"]) == ("hub", "8765")
    upstreams |= {"port": str(hub_port), "resolver": {"addresses": [resolver]}}
    return config


async def fetch(port, path, tls=None):
    def ask():
        if tls is None:
            connection = http.client.HTTPConnection("localhost", port, timeout=30)
        else:
            connection = http.client.HTTPSConnection("localhost", port, timeout=30, context=tls)
        with closing(connection):
            connection.request("GET", path)
            response = connection.getresponse()
            body = response.read().decode(errors="replace")
            return response.status, response.headers.get("Location"), body

    return await asyncio.to_thread(ask)


async def test_a_game_survives_a_rolling_restart_and_a_new_hub(start_hub, redis_url, tmp_path):
    port, spare, hub_port = free_ports(3)
    hosts = ["127.0.0.2", "127.0.0.3"]

    def start(host):
        return start_hub(redis_url, host=host, port=hub_port, trusted_proxies=("127.0.0.0/8",))

    hubs = [await start(host) for host in hosts]
    with (
        name_server("hub", hosts) as resolver,
        caddy(balancing(":8765", resolver, hub_port), tmp_path, port, spare),
    ):
        address = f"http://127.0.0.1:{port}"
        async with foursome([await connected(address) for _ in range(4)]) as game:
            assert all(hub.hub.sessions for hub in hubs)
            for place, host in enumerate(hosts):
                await game.advance(5)
                await hubs[place].stop()
                # The name server still lists it, so the proxy has to pass over it.
                for _ in range(4):
                    assert await asyncio.to_thread(get, port, "/healthz") == (200, "ok\n")
                await game.advance(5)
                hubs[place] = await start(host)

            newcomer = await start("127.0.0.4")
            hosts[:] = ["127.0.0.4"]
            for hub in hubs:
                await hub.stop()
            await game.finish()
            assert len(newcomer.hub.sessions) == 4


async def test_a_domain_brings_https_and_hubs_see_the_true_address(start_hub, sqlite_url, tmp_path):
    port, plain = free_ports(2)
    hub = await start_hub(sqlite_url, trusted_proxies=("127.0.0.1",))
    with (
        name_server("hub", ["127.0.0.1"]) as resolver,
        caddy(balancing("localhost", resolver, hub.port), tmp_path, port, plain) as tls,
    ):
        status, location, _ = await fetch(plain, "/")
        assert status == 308 and location.startswith("https://localhost")
        assert await fetch(port, "/healthz", tls) == (200, None, "ok\n")
        assert (await fetch(port, "/metrics", tls))[0] == 404
        async with open_socket(
            f"wss://localhost:{port}/ws",
            sock=socket.create_connection(("127.0.0.1", port), source_address=("127.0.0.9", 0)),
            ssl=tls,
            origin=f"https://localhost:{port}",
            additional_headers={"X-Forwarded-For": "127.0.0.77"},
        ):
            [session] = await eventually(lambda: hub.hub.sessions)
            assert session.link.address == "127.0.0.9"


async def test_under_a_prefix_with_the_host_rewritten(start_hub, sqlite_url, tmp_path, monkeypatch):
    port, plain = free_ports(2)
    origin = f"https://localhost:{port}"
    site = f"{origin}/belote/"
    hub = await start_hub(sqlite_url, public_url=site, trusted_proxies=("127.0.0.1",))
    config = adapted("prefix.Caddyfile")
    find(config, "host")[:] = ["localhost"]
    find(config, "upstreams")[0]["dial"] = f"127.0.0.1:{hub.port}"
    with caddy(config, tmp_path, port, plain) as tls:
        assert (await fetch(port, "/belote", tls))[:2] == (302, "/belote/")
        status, _, page = await fetch(port, "/belote/", tls)
        links = re.findall(r'<(?:script|link)\b[^>]*\b(?:src|href)="([^"]+)"', page)
        assert status == 200 and links
        for link in links:
            assert urljoin(site, link).startswith(site)
            assert (await fetch(port, urlsplit(urljoin(site, link)).path, tls))[0] == 200, link

        assert (await fetch(port, "/belote/schema.json", tls))[0] == 200

        monkeypatch.setenv("SSL_CERT_FILE", str(next(tmp_path.rglob("root.crt"))))
        socket_url = f"wss://localhost:{port}/belote/ws"
        await (await Wire.open(socket_url, origin=origin)).close()
        with pytest.raises(InvalidStatus, match="403"):
            await Wire.open(socket_url, origin="https://other.example")
        async with Client(site) as host:
            table = await host.create()
            assert host.invite == f"{site}#room={table.room}&key={table.snapshot['link_key']}"
            async with Client(host.invite) as friend:
                assert (await friend.join()).room == table.room
        await play_solo(site)


async def test_the_manuals_nginx_snippet_needs_no_public_url(start_hub, sqlite_url, tmp_path):
    [port] = free_ports(1)
    hub = await start_hub(sqlite_url, trusted_proxies=("127.0.0.1",))
    with nginx(tmp_path, port, hub.port):
        origin = f"http://localhost:{port}"
        assert (await fetch(port, "/belote"))[:2] == (301, f"{origin}/belote/")
        assert (await fetch(port, "/belote/"))[0] == 200
        url = f"ws://localhost:{port}/belote/ws"
        forged = {"X-Forwarded-For": "192.0.2.1"}
        via = {"host": "127.0.0.1", "local_addr": ("127.0.0.9", 0), "proxy": None}
        async with open_socket(url, origin=origin, additional_headers=forged, **via):
            [session] = hub.hub.sessions
            assert session.link.address == "127.0.0.9"
        with pytest.raises(InvalidStatus, match="403"):
            await Wire.open(url, origin="https://other.example")
        async with Client(f"{origin}/belote/") as player:
            assert (await player.create()).seat == 0
