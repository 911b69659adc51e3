"""Records the release's public names and command line, and what it makes of a saved record."""

import json
import subprocess
import sys

from belote_hub.server.cli.main import app
from released import surface
from released.release import FIXTURES, PROGRAMS
from support.hub_process import BELOTE

described = surface.names() | surface.command_line(app)
lines = [f"{json.dumps(name)}: {json.dumps(about)}" for name, about in described.items()]
(FIXTURES / "surface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")

for name, command in {
    "every_rule.txt": [sys.executable, PROGRAMS / "every_rule.py"],
    "replay.json": [*BELOTE, "replay", "--json"],
}.items():
    (FIXTURES / name).write_bytes(subprocess.check_output([*command, FIXTURES / "record.json"]))
