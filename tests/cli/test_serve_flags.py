"""From flags, variables and the file to the hub's configuration."""

import codecs
import json
import os
import re
import shutil

import pytest
import typer.main
from typer.testing import CliRunner

from belote_hub.cli import serve
from belote_hub.cli.hosting import running, workers
from belote_hub.cli.hosting.config_file import READERS
from belote_hub.cli.hosting.logs import LogFormat
from belote_hub.cli.main import app
from belote_hub.server.hub.branding import MAX_LOGO_BYTES, Logo
from support.hosting import ROOT
from support.images import SVG, png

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
    ("name", " Le  Club ", "name", "Le Club"),
    ("logo", "logo.png", "logo", Logo(SVG, "svg")),
    ("welcome", "Hello,\r\n\r\n  all", "welcome", "Hello,\nall"),
    ("contact", "ana@club.example", "contact", "ana@club.example"),
    ("default-game", "Contrée", "default_game", "contree"),
    ("passphrase", "open sesame", "passphrase", "open sesame"),
]


@pytest.fixture
def invoke(monkeypatch, tmp_path):
    """Runs the command up to where it would serve, on a machine of six cores."""
    seen = {}

    async def record(launch, count=1, _=None):
        fields = {name: getattr(launch.config, name) for name in launch.config.__slots__}
        seen.update(fields | {name: getattr(launch, name) for name in launch.__slots__})
        branding = launch.config.branding
        seen.update({name: getattr(branding, name) for name in branding.__slots__}, count=count)

    monkeypatch.setattr(running, "run_hub", lambda launch, _: record(launch))
    monkeypatch.setattr(workers, "run_workers", record)
    monkeypatch.setattr(serve, "configure_logging", lambda _: None)
    monkeypatch.setattr(serve, "_cores", lambda: 6)
    for name in [name for name in os.environ if name.startswith("BELOTE_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "logo.png").write_bytes(SVG)

    def run(*flags, **env):
        return CliRunner().invoke(app, ["serve", *flags], env=env), seen

    return run


@pytest.fixture
def with_file(invoke, tmp_path):
    """As `invoke`, with a file in another folder than the current one."""
    (folder := tmp_path / "club").mkdir()

    def run(content, *flags, **env):
        data = content.encode() if isinstance(content, str) else content
        (folder / "belote.toml").write_bytes(data)
        return invoke(*flags, BELOTE_CONFIG="club/belote.toml", **env)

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
    assert {flag for flag, *_ in SETTINGS} == all_flags() - {"config"} == set(READERS)
    manual = (ROOT / "docs/configuring.md").read_text()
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
        ("--trusted-proxy redis://:sesame@club.example", "--trusted-proxy takes an address"),
        ("--logo missing.png", "--logo cannot be read from missing.png: No such file"),
        ("--default-game tarot", "--default-game takes one of belote, "),
        ("--passphrase=", "--passphrase is blank"),
        ("--config missing.toml", "missing.toml: No such file"),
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


def test_the_file_means_what_the_flags_do(invoke, with_file, tmp_path):
    (tmp_path / "logo.png").rename(tmp_path / "club/logo.png")
    numbers = ("port", "pace", "max-per-address", "bot-workers", "metrics-port")
    settings = {flag: rest for flag, *rest in SETTINGS if flag != "store"}
    lines = [
        f"{k} = {text if k in numbers else json.dumps(text)}" for k, (text, *_) in settings.items()
    ]
    _, seen = with_file("\n".join([*lines, f"store = '{REDIS}'"]))
    assert seen.items() >= {field: value for _, field, value in settings.values()}.items()
    assert "sesame" not in repr(seen["config"])


def test_a_flag_beats_its_variable_which_beats_the_file(with_file):
    file = "port = 1\npace = 1\nname = 'File'\ntrusted-proxy = ['10.0.0.1', '10.0.0.2']"
    _, seen = with_file(file, "--port", "3", BELOTE_PORT="2", BELOTE_PACE="2", BELOTE_NAME="")
    assert (seen["port"], seen["pace"], seen["name"]) == (3, 2, "File")
    assert seen["trusted_proxies"] == ("10.0.0.1/32", "10.0.0.2/32")
    assert with_file(file, "--trusted-proxy", "::1")[1]["trusted_proxies"] == ("::1/128",)


def test_a_file_is_read_as_windows_saves_it_and_its_paths_start_beside_it(with_file, tmp_path):
    text = "name = 'Café'\r\nstore = 'sqlite:///data/hub.db?backups=off'\r\n"
    for data in (codecs.BOM_UTF8 + text.encode(), text.encode("utf-16")):
        _, seen = with_file(data)
        assert seen.pop("name") == "Café"
        assert seen.pop("store") == f"sqlite:///{tmp_path}/club/data/hub.db?backups=off"


def test_the_example_works_as_it_is_and_has_every_setting(with_file, tmp_path):
    example = (ROOT / "deploy/belote.example.toml").read_text()
    _, seen = with_file(example)
    assert (seen["name"], seen["host"], seen["passphrase"]) == (
        "Belote du Vendredi",
        "127.0.0.1",
        None,
    )
    whole = re.sub(r"^#(?=\w)", "", example, flags=re.MULTILINE)
    assert set(re.findall(r"^([\w-]+) = ", whole, re.MULTILINE)) == set(READERS)
    shutil.copy(tmp_path / "logo.png", tmp_path / "club")
    assert with_file(whole)[1]["default_game"] == "coinche"


MISTAKES = {
    "passphrase = sesame": "text goes in quotes",
    'passphrase = "sesame': "a quote is not closed",
    "passphrase = 'sesame": "a quote is not closed",
    "passphrase = 'sesame\nname = 'Club'": "a quote is not closed",
    'passphrase = """sesame\n\n': "a quote is not closed",
    "passphrase = “sesame”": "write straight quotes",
    "passphrase = 'l'sesame'": "text with a quote or an apostrophe",
    "store = 'sqlite:///a.db?backups=of'": "store is wrong: backups must be daily or off",
    "store = 'redis://:sesame@host:port'": "store is wrong",
    "pace = 0,5": "a number looks like",
    "trusted-proxy = ['::1' '::2']": "a list needs commas",
    "passphrase: sesame": 'a line looks like name = "value"',
    "passphrase = ['sesame']": "passphrase takes text",
    "passphrase = ' '": "passphrase is blank",
    f"passphrase = '{'sesame' * 20}'": "passphrase takes at most 100 characters",
    "pasphrase = 'sesame'": "there is no setting 'pasphrase': did you mean passphrase?",
    "BELOTE_PUBLIC_URL = 'x'": "there is no setting 'BELOTE_PUBLIC_URL': did you mean public-url?",
    "zzz = 1": "there is no setting 'zzz': `belote serve --help` lists them",
    "welcome = 'Again'": "this is set twice",
    "[hub]\nport = 1": "this file has no [sections]",
    "port = '80'": "port takes a whole number from 0 to 65535, without quotes",
    "port = 65536": "port takes a whole number",
    "bot-workers = true": "bot-workers takes a whole number of 1 or more",
    "pace = nan": "pace takes a number",
    "workers = 'many'": "workers takes a number up to 256",
    "workers = 2": "workers needs --store redis://",
    "log-format = 'xml'": "log-format takes text or json",
    "store = 'postgres://:sesame@db'": "store takes a URL like",
    "public-url = 'redis://:sesame@db'": "public-url takes a web address",
    "trusted-proxy = [\n'::1',\n'caddy']": "trusted-proxy takes an address",
    "default-game = 'tarot'": "default-game takes one of",
    f"name = '{'x' * 41}'": "name takes at most 40 characters",
    r'name = "\u001b[2J"': "name has a control character",
    r'logo = "C:\Users\logo.png"': "text with a backslash goes in single quotes",
    r'logo = "C:\temp\new.png"': "logo has a backslash",
    "logo = 'logo.png'": "logo cannot be read from",
    "logo = 'belote.toml'": "logo takes a PNG",
    "logo = 'big.png'": "logo is over 256 KB",
    "name = 'Caf\udce9'": "this is not UTF-8",
}


def test_a_mistake_in_the_file_names_its_line_and_no_secret(tmp_path, monkeypatch, with_file):
    # Building the command takes longer than reading a file.
    command = typer.main.get_command(app)
    monkeypatch.setattr(typer.testing, "_get_command", lambda _: command)
    (tmp_path / "club/big.png").write_bytes(png(1, 1) + bytes(MAX_LOGO_BYTES))
    before = '# port = 1\nwelcome = """\nport = 2\n"""\n'
    for mistake, said in MISTAKES.items():
        text = f'{before}{mistake}\nhost = "::1"\n'
        result, seen = with_file(text.replace("\n", "\r\n").encode(errors="surrogateescape"))
        assert (result.exit_code, seen) == (1, {}), mistake
        [line] = result.stderr.splitlines()
        assert line.startswith(f"belote: club/belote.toml, line 5: {said}"), (mistake, line)
        assert "sesame" not in line


def test_a_platforms_variables_are_not_taken_for_the_operators(invoke, with_file):
    links = {
        "BELOTE_PORT": "tcp://10.0.0.11:80",
        "BELOTE_METRICS_PORT": "udp://[fd00::1]:9100",
        "BELOTE_NAME": "/web/belote",
        "PORT": "5000",
    }
    _, seen = invoke(**links)
    assert (seen["port"], seen["metrics_port"], seen["name"]) == (8765, None, "Belote Hub")
    assert with_file("port = 1", **links)[1]["port"] == 1
    assert with_file("port = 1", **links, BELOTE_PORT_FROM="PORT")[1]["port"] == 5000
    assert invoke(PORT="5000", BELOTE_PORT="2", BELOTE_PORT_FROM="PORT")[1]["port"] == 2
    # Any other setting with such a name could be set by a Service too.
    assert {flag for flag in all_flags() if re.search("port|service|tcp|udp", flag)} == {
        "port",
        "metrics-port",
    }
