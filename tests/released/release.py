"""The code of the first release, taken from this repository's history."""

import asyncio
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

COMMIT = "3caca06"
HERE = Path(__file__).parent
FIXTURES = HERE / "fixtures"
PROGRAMS = HERE / "programs"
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


@asynccontextmanager
async def python(*arguments, env=None):
    """A Python process, which does not outlive the block. Its errors go to the test's output."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def run(*arguments, env=None):
    """What a Python program prints. It must succeed."""
    async with python(*arguments, env=env) as process:
        printed = (await process.communicate())[0].decode()
    assert process.returncode == 0, printed
    return printed


def environment(*folders):
    """For a Python process that looks in these folders first."""
    paths = [*map(str, folders), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
