"""Installs the frameworks, and a Node that they support, into the ignored `.peers/`."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from benchmarks.rig.processes import ROOT, Failed

INSTALLED = ROOT / ".peers" / "frameworks"
_SOURCE = ROOT / "benchmarks" / "peers"
_OWN_NODE = ROOT / ".peers" / "node"
_OLDEST_NODE = 22
"""That Colyseus supports."""


def node() -> Path:
    own = _OWN_NODE / "bin" / "node"
    return own if own.exists() else Path(shutil.which("node") or own)


def _node_version() -> str:
    if not node().exists():
        return "0"
    return subprocess.check_output([node(), "--version"], text=True).strip().removeprefix("v")


def install() -> dict[str, str]:
    """Returns the versions."""
    if int(_node_version().partition(".")[0]) < _OLDEST_NODE:
        if not shutil.which("micromamba"):
            raise Failed(f"the peers need Node {_OLDEST_NODE} or later, or micromamba to fetch it")
        command = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(_OWN_NODE)]
        command += ["--override-channels", "--channel", "conda-forge", "nodejs=24"]
        subprocess.run(command, check=True)
    shutil.copytree(_SOURCE, INSTALLED, dirs_exist_ok=True)
    wanted, stamp = (_SOURCE / "package.json").read_text(), INSTALLED / "installed.json"
    if not stamp.exists() or stamp.read_text() != wanted:
        env = {**os.environ, "PATH": f"{node().parent}{os.pathsep}{os.environ['PATH']}"}
        command = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(command, cwd=INSTALLED, env=env, check=True)
        stamp.write_text(wanted)
    return {"node": _node_version(), **json.loads(wanted)["dependencies"]}
