"""The examples in docs/rules.md are true."""

import json
import re
from pathlib import Path

from typer.testing import CliRunner

from belote_hub.cli.main import app

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
RECORD, SHEET, AS_JSON, REFUSAL, PROGRAM = re.findall(r"```\w+\n(.*?)```", PAGE, re.S)


def test_the_record_replays_as_shown():
    assert CliRunner().invoke(app, ["replay"], input=RECORD).stdout == SHEET
    result = CliRunner().invoke(app, ["replay", "--json"], input=RECORD)
    assert json.loads(result.stdout) == json.loads(AS_JSON)


def test_the_refusal_reads_as_shown():
    result = CliRunner().invoke(app, ["replay"], input=RECORD.replace("7D AD", "7D AH"))
    assert result.stderr.replace("standard input", "game.json") == REFUSAL


def test_the_program_plays_a_game():
    names = {}
    exec(PROGRAM, names)
    assert max(names["game"].totals) >= 500
