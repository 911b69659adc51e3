"""The examples of docs/writing-bots.md, run as a reader would run them."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "writing-bots.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def folder(tmp_path):
    for name, source in zip(("mybot.py", "challenge.py"), blocks("python"), strict=True):
        (tmp_path / name).write_text(source)
    return tmp_path


def test_the_example_bot_rates_as_the_page_says(folder):
    program, *arguments = blocks("sh")[0].split()
    command = os.path.join(os.path.dirname(sys.executable), program), *arguments
    printed = subprocess.check_output(command, cwd=folder, text=True)

    def without_times(text):
        return re.sub(r"[\d.]+ ms", "", text).split()

    assert without_times(printed) == without_times(blocks("text")[0])


async def test_the_example_bot_finishes_a_game_on_a_hub(folder, start_hub, sqlite_url):
    hub = await start_hub(sqlite_url)
    command = sys.executable, "challenge.py", hub.url
    printed = await asyncio.to_thread(subprocess.check_output, command, cwd=folder, text=True)
    assert max(map(int, re.findall(r"\d+", printed))) >= 300
