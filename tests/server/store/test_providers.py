"""Redis as others set it up: their URLs, certificates, access rules and eviction policies."""

import re
import ssl
import subprocess

import pytest

from belote_hub.server.store.checkup import examine
from belote_hub.server.store.interface import CannotOpen
from belote_hub.server.store.opening import is_shared, open_store, redacted
from belote_hub.server.store.redis.url import parse
from support.hosting import ROOT
from support.redis_cluster import lone_cluster
from support.redis_sentinel import Sentinel
from support.redis_server import RedisServer, free_port
from support.store_logs import Listener, write_log
from support.waiting import eventually


def documented_rules(server):
    page = (ROOT / "docs/stores.md").read_text()
    return re.search(rf"^\| {server} \| `(.*)` \|$", page, re.M)[1].replace("\\|", "|").split()


async def verdicts(url):
    return {each.check: each.verdict for each in await examine(url) if each.verdict != "ok"}


async def assert_they_share(writer, reader):
    await reader.follow("room", listener := Listener())
    entries = await write_log(writer, "room")
    assert await eventually(lambda: listener.entries) == entries


@pytest.mark.parametrize("form", ["://h/2", "+sentinel://a,b/main", "+cluster://a,b"])
def test_valkey_is_another_name_for_redis(form):
    assert is_shared(f"valkey{form}") and is_shared(f"valkeys{form}")
    assert parse(f"valkey{form}") == parse(f"redis{form}")
    assert parse(f"valkeys{form}").login.tls.check_hostname


async def test_a_unix_socket(tmp_path_factory, connect):
    folder = tmp_path_factory.mktemp("unix")
    path = folder / "a@b.sock"
    with RedisServer(folder, "--unixsocket", path, "--requirepass", "hunter2") as server:
        writer = await connect(f"unix://{path}?db=2&password=hunter2")
        url = f"valkey+unix://:hunter2@{str(path).replace('@', '%40')}?db=2"
        await assert_they_share(writer, await connect(url))
        assert server.client(password="hunter2", db=2).exists("belote:log:{room}")
        assert "hunter2" not in redacted(url)
    for url, why in [
        (f"unix://{folder}/none", "/none: No such file"),
        ("unix://run/redis.sock", "whole path"),
        ("unix://", "whole path"),
        ("unix:///a?ssl_cert_reqs=none", "rediss"),
        ("rediss://127.0.0.1?ssl_cert_reqs=", "required or none"),
    ]:
        with pytest.raises(CannotOpen, match=why):
            await open_store(url)


@pytest.fixture
def certificates(tmp_path, monkeypatch):
    """An authority, and a certificate that it has signed, in the current folder."""
    monkeypatch.chdir(tmp_path)
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for rest in (
        "-subj /CN=authority -out ca.pem -keyout ca.key",
        "-subj /CN=redis -out own.pem -keyout own.key -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{request} {rest}".split(), check=True, capture_output=True)
    return tmp_path


def tls_settings(folder, port):
    return [
        *("--tls-port", port, "--tls-auth-clients", "no", "--tls-ca-cert-file", folder / "ca.pem"),
        *("--tls-cert-file", folder / "own.pem", "--tls-key-file", folder / "own.key"),
    ]


async def test_a_cluster_and_a_sentinel_over_tls(certificates, tmp_path, connect):
    node, primary, watcher = free_port(), free_port(), free_port()
    monitor = f"sentinel monitor main 127.0.0.1 {primary} 1\n"
    with (
        lone_cluster(tmp_path / "node", *tls_settings(certificates, node), "--tls-cluster", "yes"),
        RedisServer(tmp_path / "primary", *tls_settings(certificates, primary)),
        Sentinel(tmp_path / "sentinel", monitor, *tls_settings(certificates, watcher)),
    ):
        for place in (f"cluster://127.0.0.1:{node}", f"sentinel://127.0.0.1:{watcher}/main"):
            url = f"rediss+{place}?ssl_ca_certs=ca.pem"
            await assert_they_share(await connect(url), await connect(url))
            with pytest.raises(CannotOpen, match="not trusted"):
                await open_store(f"rediss+{place}")


async def test_a_plain_authority_and_an_unchecked_certificate(
    certificates, tmp_path, connect, monkeypatch, caplog
):
    def as_from_python_3_13(make=ssl.create_default_context, **options):
        context = make(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
    port = free_port()
    tls = tls_settings(certificates, port)
    with RedisServer(tmp_path, *tls):
        url = f"valkeys://127.0.0.1:{port}"
        checked = await connect(f"{url}?ssl_ca_certs=ca.pem", exclusive=True)
        assert caplog.messages == []
        unchecked = await connect(f"{url}?ssl_cert_reqs=none", exclusive=True)
        [warning] = caplog.messages
        assert "certificate is not checked" in warning
        await assert_they_share(checked, unchecked)
        for value in ("required", "optional", "CERT_REQUIRED"):
            with pytest.raises(CannotOpen, match="not trusted"):
                await open_store(f"{url}?ssl_cert_reqs={value}")


async def test_the_documented_rules_for_a_sentinel_and_its_primary(server, tmp_path, connect):
    server.client().execute_command("ACL SETUSER hub on >a", *documented_rules("Redis"))
    settings = (
        f"sentinel monitor main 127.0.0.1 {server.port} 1\n"
        f"user default off\nuser finder on >b {' '.join(documented_rules('A sentinel'))}\n"
    )
    with Sentinel(tmp_path / "sentinel", settings) as sentinel:
        url = f"valkey+sentinel://hub:a@127.0.0.1:{sentinel.port}/main"
        with pytest.raises(CannotOpen, match="sentinel_password"):
            await open_store(url)
        url += "?sentinel_username=finder&sentinel_password=b"
        await assert_they_share(await connect(url), await connect(url))
        assert "skipped" not in (await verdicts(url)).values()


async def test_a_hub_warns_of_eviction_even_where_config_is_forbidden(tmp_path, start_hub, caplog):
    managed = ("--maxmemory-policy", "volatile-lru", "--rename-command", "CONFIG", "")
    with RedisServer(tmp_path, *managed) as server:
        await (await start_hub(server.url)).stop()
        [warning] = caplog.messages
        assert "volatile-lru" in warning and "noeviction" in warning
        assert (await verdicts(server.url))["eviction"] == "change"

        caplog.clear()
        server.client().execute_command("ACL SETUSER default -info")
        await (await start_hub(server.url)).stop()
        [warning] = caplog.messages
        assert "+info" in warning


async def test_a_checkup_follows_the_settings_and_writes_nothing(server):
    redis, url = server.client(), server.url
    assert await verdicts(url) == {"persistence": "change", "memory": "advice"}
    redis.execute_command("CONFIG SET appendonly yes maxmemory 100mb")
    assert await verdicts(url) == {"persistence": "advice"}
    redis.config_set("appendfsync", "always")
    assert await verdicts(url) == {}
    redis.config_set("maxmemory", 1)
    assert await verdicts(url) == {"store": "change", "memory": "change"}
    redis.config_set("maxmemory", "100mb")
    redis.execute_command("ACL SETUSER default resetchannels")
    assert "&belote:*" in (await examine(url))[0].fix
    assert server.client().info()["rdb_changes_since_last_save"] == 0


async def test_every_primary_of_a_cluster_is_asked(empty_url, quiet_cluster):
    url, last = empty_url("cluster"), quiet_cluster.primaries[-1]
    last.ask("CONFIG", "SET", "maxmemory-policy", "allkeys-lfu")
    try:
        assert (await verdicts(url))["eviction"] == "change"
    finally:
        last.ask("CONFIG", "SET", "maxmemory-policy", "noeviction")
