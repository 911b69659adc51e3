import asyncio
import json
import resource
import subprocess

import typer.main
from typer.testing import CliRunner

from belote_hub.cli.main import app
from support.caddy import adapted, caddy, find
from support.hosting import clean_env, free_ports
from support.hub_process import BELOTE


async def doctor(*flags):
    """Each check's finding by name. The exit status must agree with them."""
    arguments = ["doctor", "--json", *map(str, flags)]
    done = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
    report = json.loads(done.stdout)
    must_change = any(check["verdict"] == "change" for check in report["checks"])
    assert (done.exit_code, report["ok"]) == (int(must_change), not must_change)
    return {c["check"]: f"{c['verdict']}: {c['found']} {c['fix']}" for c in report["checks"]}


def test_it_takes_and_refuses_what_serve_does():
    commands = typer.main.get_command(app).commands
    serve, ours = ({(*o.opts, o.envvar) for o in commands[n].params} for n in ("serve", "doctor"))
    assert ours == serve | {("--json", None)}
    refused = CliRunner().invoke(app, ["doctor", "--workers", "2", "--store", "sqlite:///no.db"])
    assert refused.exit_code == 1 and "--workers needs --store redis" in refused.stderr


def test_a_line_for_each_check_from_a_file_and_variables(tmp_path):
    [port] = free_ports(1)
    (tmp_path / "hub.toml").write_text(f'port = {port}\ntrusted-proxy = ["0.0.0.0/0"]\n')
    done = subprocess.run(
        [*BELOTE, "doctor", "--config", tmp_path / "hub.toml"],
        env=clean_env(BELOTE_STORE=f"redis://:hunter2@127.0.0.1:{port}"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1024)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (1, "")
    store, hub, headers, origin, files, _, summary = done.stdout.splitlines()
    assert store.startswith("CHANGE   store") and "refused" in store and "hunter2" not in store
    assert hub.startswith("advice   hub") and str(port) in hub
    assert headers.startswith("CHANGE") and origin.startswith("skipped")
    assert files.startswith("CHANGE") and "1,024" in files and "LimitNOFILE" in files
    assert summary == "3 things must change. 1 check could not be made."


async def test_a_sqlite_file_is_examined_and_left_as_it_was(sqlite_url, tmp_path, start_hub):
    flags, path = ("--store", sqlite_url, "--port", 0), tmp_path / "hub.db"
    assert "does not exist" in (await doctor(*flags))["store"]
    assert list(tmp_path.iterdir()) == []
    await (await start_hub(sqlite_url)).stop()
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    found = await doctor(*flags)
    assert found["store"].startswith("ok") and found["backups"].startswith("ok")
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before
    path.chmod(0o644)
    assert "chmod" in (await doctor(*flags))["store"]


async def test_good_and_bad_proxies(start_hub, redis_url, tmp_path, monkeypatch):
    port, plain, unused = free_ports(3)
    site = f"https://localhost:{port}"
    good = await start_hub(redis_url, public_url=f"{site}/good/", trusted_proxies=("127.0.0.1",))
    unaware = await start_hub(redis_url)
    config = adapted("prefix.Caddyfile")
    find(config, "host")[:] = ["localhost"]
    routes = find(find(config, "handle"), "routes")

    def route(name, hub_port, *dropped, usual=routes[-1]):
        added = json.loads(json.dumps(usual).replace("/belote", f"/{name}"))
        find(added, "upstreams")[0]["dial"] = f"127.0.0.1:{hub_port}"
        find(added, "request")["delete"] = dropped
        routes.append(added)

    route("good", good.port)
    route("unaware", unaware.port)
    route("bare", good.port, "X-Forwarded-For", "Upgrade")
    route("dead", unused)

    def visit(url, *more):
        return doctor("--store", redis_url, "--port", good.port, "--public-url", url, *more)

    with caddy(config, tmp_path, port, plain):
        assert "is not trusted" in (await visit(f"{site}/good/"))["public address"]
        monkeypatch.setenv("SSL_CERT_FILE", str(next(tmp_path.rglob("root.crt"))))
        found = await visit(f"{site}/good/")
        for check in ("store", "hub", "public address", "proxy headers", "origin"):
            assert found[check].startswith("ok"), found
        found = await visit(f"{site}/good/", "--allow-origin", "https://friend.example")
        assert found["origin"].endswith("--allow-origin https://friend.example")
        found = await visit(f"{site}/unaware/")
        assert found["proxy headers"].endswith("--trusted-proxy 127.0.0.1")
        assert found["origin"].endswith(f"--public-url {site}/unaware/")
        found = await visit(f"{site}/bare/")
        assert "set X-Forwarded-For" in found["proxy headers"]
        assert "pass upgrades on" in found["origin"]
        assert "finds no hub" in (await visit(f"{site}/dead/"))["public address"]
        assert "redirects" in (await visit(f"http://localhost:{plain}/good/"))["public address"]
    assert "Start the proxy" in (await visit(f"{site}/good/"))["public address"]
