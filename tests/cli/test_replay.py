import codecs
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from belote_hub.cli.main import app
from support.records import cases

CASE = cases("scores")[0]
TEXT = json.dumps(CASE["record"], indent=2)
DEAL = CASE["record"]["deals"][0]


def replay(data, *flags):
    return CliRunner().invoke(app, ["replay", *flags], input=data)


def respelt(change, **more):
    deals = [{name: change(text) for name, text in DEAL.items()}]
    return json.dumps({**CASE["record"], "deals": deals, **more}, ensure_ascii=False)


def test_the_score_sheet_of_a_file(tmp_path):
    (tmp_path / "partie é.json").write_text(respelt(str, options={"target": 100}))
    result = replay(None, str(tmp_path / "partie é.json"))
    assert result.exit_code == 0
    assert result.stdout.splitlines()[-3:] == [
        "   1  East   hearts    made       33   129    33   129",
        "",
        "East-West win, 129 to 33.",
    ]


@pytest.mark.parametrize("case", cases("scores"), ids=lambda case: case["name"])
def test_both_forms_of_every_case(case):
    data, expected = json.dumps(case["record"]), case["expected"]
    over = expected["winner"] is not None
    assert json.loads(replay(data, "--json").stdout) == expected | {"over": over}
    rows = replay(data).stdout.splitlines()[4:-2]
    for row, deal in zip(rows, expected["deals"], strict=True):
        assert row.split()[3:8] == [deal["outcome"], *map(str, deal["scored"] + deal["totals"])]
        assert ("capot" in row) == (deal["capot"] is not None)


SAVED = {
    "byte-order mark": codecs.BOM_UTF8 + TEXT.encode(),
    "UTF-16": TEXT.encode("utf-16"),
    "Windows-1252": respelt(str, note="chez Hélène").encode("cp1252"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "lower case": respelt(str.lower),
    "tens": respelt(lambda text: text.replace("T", "10")),
    "symbols": respelt(lambda text: text.translate(str.maketrans("SHDC", "♠♥♦♣"))),
    "spaces": respelt(lambda text: f" {text} ".replace(" ", " \xa0 ").replace(":", " : ")),
    "commas": respelt(lambda text: text.replace(" ", ", ")),
    "lists": respelt(str.split),
    "wrapped line": TEXT.replace("take:H ", "take:H\n\t"),
    "code fence": f"```json\n{TEXT}\n```\n",
    "numbers with a point": respelt(str, version=1.0, options={"target": 1000.0}),
    "unknown fields": respelt(str, players=["Ana"]),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_record_as_people_save_it(data):
    assert json.loads(replay(data, "--json", "-").stdout) == CASE["expected"] | {"over": False}


BROKEN = [
    (b"", "it is empty"),
    (TEXT[:-9], "not JSON"),
    (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
    ("[1]", "a JSON object"),
    ("[" * 100_000, "nested too deeply"),
    (" " * (1 << 20) + TEXT, "larger than 1 MiB"),
    ("{}", "not a game record"),
    (respelt(str, version=2), "this program reads version 1"),
    (respelt(str, first_dealer=True), '"first_dealer" must be a seat'),
    (respelt(str, deals=[7]), "deal 1: a deal is an object"),
    (respelt(lambda text: 7), 'deal 1: "deck" must be text'),
    (TEXT.replace("QC KD", "KD KD"), "deal 1: the deck has KD twice and lacks QC"),
    (TEXT.replace("7D AD", "7D TH"), "deal 1, move 4 ('TH' by East): That card is not in your"),
    (TEXT.replace("pass", r"\u001b[2J\u009b\u202e"), r"'\x1b[2J\x9b\u202e' is not a move"),
    (respelt(str, options={"\x1b]0;x\x07": 1}), r"unknown option '\x1b]0;x\x07'"),
]


@pytest.mark.parametrize(("data", "cause"), BROKEN, ids=[cause for _, cause in BROKEN])
def test_a_bad_record_gets_one_printable_line(data, cause):
    result = replay(data)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert result.stderr.removesuffix("\n").isprintable()


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    assert "no\\x1b.json: No such file" in replay(None, str(tmp_path / "no\x1b.json")).stderr
    assert f"{tmp_path}: Is a directory" in replay(None, str(tmp_path)).stderr


def test_endless_input_is_refused():
    with open("/dev/zero", "rb") as endless:
        command = [sys.executable, "-m", "belote_hub.cli.main", "replay"]
        result = subprocess.run(command, stdin=endless, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert result.stderr == "belote: standard input: the record is larger than 1 MiB\n"
