import asyncio
import subprocess

import pytest

from belote_hub.server.store.interface import CannotOpen, Unavailable
from belote_hub.server.store.opening import default_url, is_shared, open_store, redacted
from belote_hub.server.store.redis.url import parse
from support.redis_server import RedisServer, free_port
from support.store_logs import Listener, write_log
from support.waiting import eventually


async def refusal(url):
    with pytest.raises(CannotOpen) as caught:
        await open_store(url)
    line = str(caught.value)
    assert "\n" not in line
    assert "hunter" not in line
    return line


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("redis://host:1/2", "redis://host:1/2"),
        ("redis://:hunter2@host", "redis://:***@host"),
        ("rediss://ann:hun@ter/2?#@host", "rediss://ann:***@host"),
        ("redis://hunter2@host", "redis://***@host"),
        ("redis://host?password=hunter2&db=1", "redis://host?password=***"),
        ("redis://host?password=hun@ter", "redis://***"),
        (
            "redis+sentinel://:a@h/m?sentinel_password=b",
            "redis+sentinel://:***@h/m?sentinel_password=***",
        ),
        ("ann:hunter2@host", "ann:***@host"),
        ("sqlite:///ann@home.db", "sqlite:///ann@home.db"),
    ],
)
def test_no_password_is_shown(url, shown):
    assert redacted(url) == shown


def test_only_redis_is_shared():
    assert all(
        map(is_shared, ["redis://h", " REDISS://h", "redis+cluster://h", "rediss+sentinel://h/m"])
    )
    assert not is_shared("sqlite:///redis.db")


def test_a_url_names_hosts_login_and_database():
    target = parse("redis+sentinel://ann:p%2F@ss@a,[::1]:7/main/3?sentinel_password=a+b")
    assert target.seeds == (("a", 26379), ("::1", 7))
    assert (target.service, target.login.db) == ("main", 3)
    assert (target.login.username, target.login.password) == ("ann", "p/@ss")
    assert target.sentinel_login.password == "a+b"
    assert parse("redis://:[a#b+]@host").login.password == "[a#b+]"
    assert parse("redis://:body@host?password=a#b=%26").login.password == "a#b=&"
    assert parse("rediss://host?ssl_check_hostname=").login.tls.check_hostname


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("", "looks like"),
        ("postgres://ann:hunter2@host", "looks like"),
        ("sqlite://belote.db", "looks like"),
        ("sqlite:///", "name a file"),
        ("sqlite:///a.db?synchronous=off", "full or normal"),
        ("redis://:hunter/2@host", "%2F"),
        ("redis://:hunter2@host:99999", "port from 1"),
        ("redis://host/one", "must be a number"),
        ("redis://host?db=-1", "must be a number"),
        ("redis://host?replicas=all", "replicas must be a number"),
        ("redis://host:0", "port from 1"),
        ("redis://[::1", "expected HOST"),
        ("redis://host?socket_timeout=1", "unknown option"),
        ("rediss://host?ssl_ca_certs=", "cannot read ssl_ca_certs"),
        ("redis://host?pasword=1", "unknown option"),
        ("redis://host?ssl_ca_certs=ca.pem", "rediss"),
        ("rediss://host?ssl_ca_certs=no/such.pem", "cannot read ssl_ca_certs"),
        ("redis+sentinel://host", "name the primary"),
    ],
)
async def test_a_bad_url_is_refused_before_any_connection(url, why):
    assert why in await refusal(url)


async def test_sqlite_paths_and_private_permissions(tmp_path, monkeypatch, connect):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    for url in [
        "sqlite:///a b?.db",
        f"sqlite:///{tmp_path}/x/b.db",
        "sqlite:///~/c.db",
        default_url(),
    ]:
        await (await connect(url)).put("k", b"v")
    [default] = (tmp_path / "home").rglob("belote.db")
    for path in [tmp_path / "a b?.db", tmp_path / "x/b.db", tmp_path / "home/c.db", default]:
        assert path.stat().st_mode & 0o777 == 0o600
    assert default.parent.stat().st_mode & 0o777 == 0o700
    assert "folder" in await refusal("sqlite:///x")


async def test_something_else_on_the_port_is_refused():
    async def answer(reader, writer):
        await reader.read(1)
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as web:
        port = web.sockets[0].getsockname()[1]
        assert "not a Redis server" in await refusal(f"redis://127.0.0.1:{port}")


async def test_a_newer_format_in_redis_is_refused_untouched(server):
    server.client().set("belote:format", 2)
    assert "format 2" in await refusal(server.url)
    assert server.client().keys() == [b"belote:format"]
    assert server.client().get("belote:format") == b"2"
    assert "not in a cluster" in await refusal(server.url.replace("redis", "redis+cluster"))
    assert "out of range" in await refusal(server.url + "/99")


async def test_passwords_and_the_documented_acl(server, connect):
    rules = "on >a/b ~belote:* &belote:* +@all -@dangerous"
    server.client().execute_command("ACL", "SETUSER", "hub", *rules.split())
    server.client().config_set("requirepass", "secret")
    place = f"127.0.0.1:{server.port}"
    assert "needs a password" in await refusal(server.url)
    assert "wrong user name or password" in await refusal(f"redis://:hunter2@{place}")
    writer = await connect(f"redis://hub:a%2Fb@{place}/3")
    for url in (f"redis://:secret@{place}/3", f"redis://hub@{place}?db=3&password=a/b"):
        await (await connect(url)).follow(url, listener := Listener())
        entries = await write_log(writer, url)
        assert await eventually(lambda listener=listener: listener.entries) == entries


async def test_tls_checks_the_certificate(tmp_path, connect, monkeypatch):
    cert, key, port = tmp_path / "cert.pem", tmp_path / "key.pem", free_port()
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    command = [
        *request.split(),
        "-addext",
        "subjectAltName=IP:127.0.0.1",
        "-out",
        cert,
        "-keyout",
        key,
    ]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
    tls = [
        "--tls-port",
        port,
        "--tls-cert-file",
        cert,
        "--tls-key-file",
        key,
        "--tls-ca-cert-file",
        cert,
    ]
    with RedisServer(tmp_path, *tls) as server:
        files = f"?ssl_ca_certs={cert}&ssl_certfile={cert}&ssl_keyfile={key}"
        assert "not trusted" in await refusal(f"rediss://127.0.0.1:{port}")
        assert "mismatch" in await refusal(f"rediss://localhost:{port}{files}")
        assert "TLS" in await refusal(f"redis://127.0.0.1:{port}")
        writer = await connect(f"rediss://127.0.0.1:{port}{files}")
        reader = await connect(f"rediss://localhost:{port}{files}&ssl_check_hostname=false")
        await reader.follow("room", listener := Listener())
        entries = await write_log(writer, "room")
        assert await eventually(lambda: listener.entries) == entries

        other = tmp_path / "other.pem"
        command = [*request.split(), "-out", other, "-keyout", tmp_path / "other.key"]
        await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
        monkeypatch.setenv("SSL_CERT_FILE", str(cert))  # The system now trusts the server.
        ours = f"rediss://127.0.0.1:{port}?ssl_certfile={cert}&ssl_keyfile={key}"
        await connect(ours)
        assert "not trusted" in await refusal(f"{ours}&ssl_ca_certs={other}")

        server.kill()
        with pytest.raises(Unavailable):
            await writer.read("room")
