"""The code of the first release, taken from this repository's history."""

import os
import subprocess
from pathlib import Path

COMMIT = "3caca06"
HERE = Path(__file__).parent
FIXTURES = HERE / "fixtures"
ROOT = HERE.parents[1]


class NoHistory(Exception):
    """This copy of the project does not hold the release's commit."""


def unpack(folder):
    """Write the release's files to `folder/belote_hub`, where Python can import them."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        reason = archive.stderr.decode().strip()
        raise NoHistory(f"this copy's history lacks the released commit {COMMIT} ({reason})")
    package = folder / "belote_hub"
    package.mkdir()
    subprocess.run(["tar", "-x", "-C", package], input=archive.stdout, check=True)
    # A regular package comes before the installed one, which is a namespace package.
    (package / "__init__.py").touch()


def environment(*folders):
    """For a Python process that looks in these folders first."""
    paths = [*map(str, folders), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
