"""The README's examples run, and the docs' links lead somewhere."""

import asyncio
import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from belote_hub.server.hub.config import DEFAULT_PORT
from support.hub_process import BELOTE

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text()
PAGES = [ROOT / "README.md", ROOT / "client_protocol.md", *sorted((ROOT / "docs").glob("*.md"))]
PRINTS = {"play": "Your hand", "replay": "win", "arena": "Margin +"}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.S)


def commands():
    return [shlex.split(line, comments=True) for line in "".join(blocks("sh")).splitlines()]


def test_the_tour_of_the_rules():
    failed, tried = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert (failed, tried) == (0, 4)


async def test_the_client_example_plays_a_game(start_hub, sqlite_url):
    hub = await start_hub(sqlite_url, pace=0.001)
    (code,) = blocks("python")
    code = code.replace(f":{DEFAULT_PORT}", f":{hub.port}")
    printed = await asyncio.to_thread(subprocess.check_output, [sys.executable, "-P", "-c", code])
    assert max(map(int, re.findall(rb"\d+", printed))) >= 1000


@pytest.mark.parametrize("words", [w for w in commands() if w[0] == "belote"], ids=lambda w: w[1])
def test_a_belote_command(words):
    done = subprocess.run(
        [*BELOTE, *words[1:]], cwd=ROOT, input="", capture_output=True, text=True, check=True
    )
    assert PRINTS[words[1]] in done.stdout


def test_the_scripts_are_there_and_ci_runs_the_test_command():
    scripts = [words[0] for words in commands() if words[0] != "belote"]
    assert scripts == ["scripts/run", "scripts/test"]
    assert all((ROOT / script).stat().st_mode & 0o100 for script in scripts)
    assert "scripts/test" in (ROOT / ".ci/run").read_text()


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    slugs = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
    return {*slugs, *(f"{slug}-1" for slug in slugs if slugs.count(slug) > 1)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
    assert page.name == "README.md" or page.name in README
