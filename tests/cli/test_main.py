import subprocess
import sys
from importlib.metadata import version

from typer.testing import CliRunner

from belote_hub.cli.main import app


def test_version():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"belote-hub {version('belote-hub')}\n"


def test_starting_loads_nothing_heavy():
    code = "import sys, belote_hub.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "numpy", "redis", "websockets", "openskill"}.intersection(loaded)
