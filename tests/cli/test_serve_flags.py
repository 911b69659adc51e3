"""From flags and variables to the hub's configuration."""

import os
import re

import pytest
import typer.main
from typer.testing import CliRunner

from belote_hub.cli import serve
from belote_hub.cli.hosting import running, workers
from belote_hub.cli.hosting.logs import LogFormat
from belote_hub.cli.main import app
from support.hosting import ROOT

REDIS = "redis://127.0.0.1:1"

SETTINGS = [
    ("host", " [::1] ", "host", "::1"),
    ("host", " ", "host", "127.0.0.1"),
    ("port", "9000", "port", 9000),
    ("store", " sqlite:///x.db ", "store", "sqlite:///x.db"),
    ("pace", "0.5", "pace", 0.5),
    ("max-per-address", "0", "max_per_address", 0),
    ("public-url", "HTTPS://Club.example/belote", "public_url", "https://club.example/belote/"),
    ("public-url", "club.example", "public_url", "https://club.example/"),
    ("public-url", "192.168.1.5:8765", "public_url", "http://192.168.1.5:8765/"),
    ("allow-origin", "http://a.example, *", "allow_origins", ("http://a.example/", "*")),
    ("trusted-proxy", "10.1.2.3/8,::1", "trusted_proxies", ("10.0.0.0/8", "::1/128")),
    ("workers", "3", "count", 3),
    ("workers", "Auto", "count", 6),
    ("workers", "0", "count", 6),
    ("bot-workers", "5", "bot_workers", 5),
    ("metrics-port", "9100", "metrics_port", 9100),
    ("metrics-host", "0.0.0.0", "metrics_host", "0.0.0.0"),
    ("log-format", "JSON", "log_format", LogFormat.JSON),
]


@pytest.fixture
def invoke(monkeypatch):
    """Runs the command up to where it would serve, on a machine of six cores."""
    seen = {}

    async def record(launch, count=1, _=None):
        fields = {name: getattr(launch.config, name) for name in launch.config.__slots__}
        seen.update(fields | {name: getattr(launch, name) for name in launch.__slots__})
        seen["count"] = count

    monkeypatch.setattr(running, "run_hub", lambda launch, _: record(launch))
    monkeypatch.setattr(workers, "run_workers", record)
    monkeypatch.setattr(serve, "configure_logging", lambda _: None)
    monkeypatch.setattr(serve, "_cores", lambda: 6)
    for name in [name for name in os.environ if name.startswith("BELOTE_")]:
        monkeypatch.delenv(name)

    def run(*flags, **env):
        return CliRunner().invoke(app, ["serve", *flags], env=env), seen

    return run


def variable(flag):
    return "BELOTE_" + flag.upper().replace("-", "_")


def all_flags():
    return {option.opts[0][2:] for option in typer.main.get_command(app).commands["serve"].params}


@pytest.mark.parametrize(("flag", "text", "field", "value"), SETTINGS)
def test_a_flag_and_its_variable_mean_the_same(invoke, flag, text, field, value):
    assert invoke(f"--{flag}", text, BELOTE_STORE=REDIS)[1].pop(field) == value
    assert invoke(**{"BELOTE_STORE": REDIS, variable(flag): text})[1][field] == value


def test_every_flag_is_tried_here_and_listed_in_the_manual():
    assert {flag for flag, *_ in SETTINGS} == all_flags()
    manual = (ROOT / "docs/hosting.md").read_text()
    assert set(re.findall(r"^\| `--([a-z-]+)", manual, re.MULTILINE)) == all_flags()


def test_by_default_nothing_is_public_and_an_empty_variable_is_no_variable(invoke):
    _, seen = invoke(**{variable(flag): "" for flag in all_flags()})
    assert (seen["host"], seen["port"], seen["metrics_port"]) == ("127.0.0.1", 8765, None)
    assert (seen["count"], seen["bot_workers"], seen["trusted_proxies"]) == (1, 3, ())
    assert seen["store"].startswith("sqlite:///")


def test_a_flag_beats_its_variable_and_a_list_may_be_repeated(invoke):
    flags = ["--port", "1", "--trusted-proxy", "10.0.0.1", "--trusted-proxy", "10.0.0.2"]
    _, seen = invoke(*flags, BELOTE_PORT="2")
    assert (seen["port"], seen["trusted_proxies"]) == (1, ("10.0.0.1/32", "10.0.0.2/32"))


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--public-url ftp://club.example", "--public-url takes a web address"),
        ("--public-url redis://:sesame@club.example", "--public-url takes a web address"),
        ("--allow-origin https://club.example:port", "--allow-origin takes a web address"),
        ("--trusted-proxy caddy", "not 'caddy'"),
        ("--pace inf", "--pace takes a number"),
        ("--workers many", "or auto, not 'many'"),
        ("--workers -1", "or auto, not '-1'"),
        ("--workers 100000", "up to 256"),
        ("--workers 2", "--workers needs --store redis://"),
        ("--workers auto --store sqlite:///x.db", "--workers needs --store redis://"),
        (f"--workers 2 --store {REDIS} --metrics-port 65535", "--metrics-port is too high"),
    ],
)
def test_a_bad_value_gets_one_line(invoke, flags, said):
    result, seen = invoke(*flags.split())
    assert (result.exit_code, seen) == (1, {})
    [line] = result.stderr.splitlines()
    assert said in line and "sesame" not in line


@pytest.mark.parametrize(
    "flags", ["--port 65536", "--pace -1", "--pace nan", "--bot-workers 0", "--log-format x"]
)
def test_a_value_out_of_range_names_its_flag(invoke, flags):
    result, seen = invoke(*flags.split())
    assert (result.exit_code, seen) == (2, {})
    assert flags.split()[0] in re.sub(r"\x1b\[[\d;]*m", "", result.stderr)
