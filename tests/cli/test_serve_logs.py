import json
import subprocess
import sys

import pytest

from belote_hub.cli.hosting.logs import MAX_UNWRITTEN

SCRIPT = """
import asyncio, logging, sys
from belote_hub.cli.hosting.logs import LogFormat, configure_logging

def slip(*cards):
    raise KeyError(cards)

async def forgotten():
    slip("JH")

async def main():
    asyncio.get_running_loop().call_soon(slip, "JH")
    asyncio.ensure_future(forgotten())
    await asyncio.sleep(0)

configure_logging(LogFormat(sys.argv[1]), 2)
log = logging.getLogger("belote_hub.test")
log.info('a "b"\\nlevel=error \\x1b[2J', extra={"room": "ABC234"})
try:
    slip("JH")
except KeyError:
    log.exception("It failed")
asyncio.run(main())
"""


def logged(form):
    done = subprocess.run(
        [sys.executable, "-P", "-c", SCRIPT, form], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stderr.splitlines()


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_record_is_one_plain_line_and_no_exception_shows_its_cards(form):
    lines = logged(form)
    assert len(lines) == 4
    assert all(line.isprintable() and "JH" not in line for line in lines)
    assert all("KeyError" in line and "<string>:6" in line for line in lines[1:])
    if form == "text":
        assert ' level=info worker=2 room="ABC234" message="a \\"b\\"\\nlevel' in lines[0]
    else:
        assert list(json.loads(lines[0])) == ["time", "level", "worker", "room", "message"]


def test_a_log_that_nobody_reads_holds_nothing_up_and_its_backlog_is_bounded():
    script = f"""if True:
        import logging
        from belote_hub.cli.hosting.logs import LogFormat, configure_logging
        configure_logging(LogFormat.TEXT)
        for number in range({2 * MAX_UNWRITTEN}):
            logging.warning("%100d", number)
        print("done", flush=True)
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-P", "-c", script], text=True, **pipes) as process:
        assert process.stdout.readline() == "done\n"
        lines = process.stderr.readlines()
    assert MAX_UNWRITTEN <= len(lines) < 2 * MAX_UNWRITTEN
