"""What can be shown of the image and the compose file without a Docker engine."""

import json
import re
import shlex
import subprocess
import sys

import typer.main
import yaml
from typer.testing import CliRunner

from belote_hub.cli.main import app
from support.hosting import ROOT, clean_env, free_ports, get
from support.hub_process import BELOTE, HubProcess
from support.images import SVG
from support.process import Process
from support.redis_server import RedisServer
from support.waiting import wait_until

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
CHECK = json.loads(re.search(r"HEALTHCHECK .*?CMD (\[.*?\])\n", DOCKERFILE, re.DOTALL)[1])


def test_only_the_proxy_can_be_reached_and_everything_comes_back():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    for name in ("hub", "redis"):
        assert all(
            COMPOSE["networks"][network]["internal"] for network in SERVICES[name]["networks"]
        )
    assert not set(SERVICES["proxy"]["networks"]) & set(SERVICES["redis"]["networks"])
    assert {service["restart"] for service in SERVICES.values()} == {"unless-stopped"}
    assert "docker.sock" not in str(COMPOSE)
    assert re.findall(r"^USER (\d+)", DOCKERFILE, re.MULTILINE) == ["10001"]


def test_every_variable_is_one_that_the_hub_reads():
    known = {option.envvar for option in typer.main.get_command(app).commands["serve"].params}
    known.add("BELOTE_PORT_FROM")
    assert {*SERVICES["hub"]["environment"], *re.findall(r"BELOTE_\w+", DOCKERFILE)} <= known


def test_its_redis_keeps_a_write_through_a_kill_and_the_health_check_follows_it(tmp_path):
    settings = shlex.split(re.sub(r"\$\{\w+:-(\w+)\}", r"\1", SERVICES["redis"]["command"]))[1:]
    with RedisServer(tmp_path, *settings) as store, HubProcess(store.url) as hub:

        def healthy():
            env = clean_env(BELOTE_PORT=str(hub.port))
            return subprocess.run([sys.executable, *CHECK[1:]], env=env).returncode == 0

        assert healthy()
        with store.client() as redis:
            assert redis.config_get("maxmemory-policy") == {"maxmemory-policy": "noeviction"}
            assert redis.info()["maxmemory"] == 2**30
            redis.set("move", "JH")
            store.kill()
            wait_until(lambda: not healthy(), "the check to fail")
            store.start()
            assert wait_until(lambda: redis.get("move"), "the write") == b"JH"
        wait_until(healthy, "the check to pass")


def test_the_image_serves_a_files_hub_on_a_hosts_port_beside_a_kubernetes_service(
    tmp_path, redis_url
):
    (tmp_path / "logo.svg").write_bytes(SVG)
    (tmp_path / "belote.toml").write_text(
        f"store = '{redis_url}'\nworkers = 2\nname = 'Le Club'\nlogo = 'logo.svg'\n"
        "public-url = 'https://club.example'\n"
    )
    [port] = free_ports(1)
    env = clean_env(**dict(re.findall(r"^ +(BELOTE_\w+)=(\S+)", DOCKERFILE, re.MULTILINE))) | {
        "BELOTE_HOST": "127.0.0.1",
        "BELOTE_CONFIG": str(tmp_path / "belote.toml"),
        "BELOTE_PORT": "tcp://127.0.0.1:80",
        "PORT": str(port),
    }
    _, *arguments = json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
    hub = Process(tmp_path / "hub.log")
    try:
        assert hub.launch([*BELOTE, *arguments], re.compile("processes: +2").search, env), (
            hub.output
        )
        assert subprocess.run([sys.executable, *CHECK[1:]], env=env).returncode == 0
        page = get(port, "/")[1]
        assert "<title>Le Club</title>" in page
        assert get(port, "/" + re.search(r'"icon" href="(.*?)"', page)[1]) == (200, SVG.decode())
        flags = ["admin", "link", "--config", env["BELOTE_CONFIG"]]
        assert CliRunner().invoke(app, flags).output.startswith("https://club.example/#admin=")
    finally:
        hub.kill()
