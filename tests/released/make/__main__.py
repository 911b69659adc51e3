"""Makes fixtures with the released code: `PYTHONPATH=tests python -m released.make PART...`.

The parts are `store`, `transcripts` and `surface`. A new store has new cards and ids, so it needs
new transcripts. Never remake a fixture to get a test to pass: it stands for data that people have.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from released import release

if not sys.argv[1:] or not set(sys.argv[1:]) <= {"store", "transcripts", "surface"}:
    sys.exit(__doc__)
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    release.unpack(folder)
    # The release's own test helpers come with it.
    environment = release.environment(folder, folder / "belote_hub/tests", release.ROOT / "tests")
    for part in sys.argv[1:]:
        command = [sys.executable, "-m", f"released.make.{part}"]
        subprocess.run(command, env=environment, cwd=folder, check=True)
