"""What can be shown of the image and the compose file without a Docker engine."""

import json
import re
import shlex
import subprocess
import sys

import typer.main
import yaml

from belote_hub.cli.main import app
from support.hosting import ROOT, clean_env
from support.hub_process import HubProcess
from support.redis_server import RedisServer
from support.waiting import wait_until

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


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
    assert {*SERVICES["hub"]["environment"], *re.findall(r"BELOTE_\w+", DOCKERFILE)} <= known


def test_its_redis_keeps_a_write_through_a_kill_and_the_health_check_follows_it(tmp_path):
    check = json.loads(re.search(r"HEALTHCHECK .*?CMD (\[.*?\])\n", DOCKERFILE, re.DOTALL)[1])
    settings = shlex.split(re.sub(r"\$\{\w+:-(\w+)\}", r"\1", SERVICES["redis"]["command"]))[1:]
    with RedisServer(tmp_path, *settings) as store, HubProcess(store.url) as hub:

        def healthy():
            env = clean_env(BELOTE_PORT=str(hub.port))
            return subprocess.run([sys.executable, *check[1:]], env=env).returncode == 0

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
