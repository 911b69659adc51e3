"""`belote arena` with bots that are commands, each in its real processes."""

import json
import re
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from belote_hub.cli.main import app
from support.hub_process import BELOTE
from support.waiting import PATIENCE, wait_until

ROOT = Path(__file__).parents[2]
READY = """read hello; echo '{"protocol": 1, "rules": 2}'"""
ASKED = f"{READY}; read turn"
# It answers a turn with the first legal move, as people write it and with what the arena ignores.
FIRST_MOVE = r"""
id=${turn#*\"id\":}; move=${turn#*\"legal\":\[}; move=${move%%]*}
printf '\n{"id": %s, "move": %s, "why": "first"}\r\n' "${id%%,*}" "${move%%,*}"
"""
# Each process leaves a child, and a daemon that has neither its parent nor its session.
BREEDS = "sleep 600 & echo $$ $! >> pids; (setsid sleep 600 & echo $! >> pids)"
needs_setsid = pytest.mark.skipif(not shutil.which("setsid"), reason="daemons end only on Linux")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # So that the arena's change to the path is undone.


def arena(*words):
    return CliRunner().invoke(app, ["arena", "--move-time", str(PATIENCE), *words])


def script(text):
    Path("bot.sh").write_text(text)
    return "sh bot.sh"


def plays(before="", after=""):
    return script(f"{before}\n{READY}\nwhile read -r turn; do {FIRST_MOVE} done\n{after}")


def still_running():
    pids = [int(pid) for pid in Path("pids").read_text().split()]
    assert pids
    return [pid for pid in pids if psutil.pid_exists(pid)]


@pytest.mark.parametrize(
    "game",
    ["belote --rule no_and_all_trump,thrown_in=dealer_takes", "coinche --rule no_and_all_trump"],
)
def test_the_javascript_example_beats_random(game):
    bot = shlex.join(["node", str(ROOT / "examples" / "bot.mjs")])
    run = arena(bot, "random", "--deals", "10", "--json", "--game", *game.split())
    result = json.loads(run.stdout)
    assert result["interval"][0] > 0
    assert (result["a"]["timed_by"], result["b"]["timed_by"]) == ("clock", "cpu")


def test_a_process_is_sent_the_documented_lines_and_one_hand_of_each_deal():
    plays(after="printf 'bye\\033[2J\\n' >&2")
    run = arena("sh -c 'tee sent.$$ | sh bot.sh'", "basic", "--deals", "2", "--show-stderr")
    assert run.exit_code == 0 and run.stderr.count("bye\\x1b[2J\n") == 4
    sent = [path.read_text().splitlines() for path in Path().glob("sent.*")]
    page = (ROOT / "docs" / "writing-bots.md").read_text(encoding="utf-8")
    hello, _, turn, _ = re.findall(r"```json\n(.*?)\n```", page, re.DOTALL)[0].splitlines()
    assert [lines[0] for lines in sent] == [hello] * 4
    assert any(turn in lines for lines in sent)
    seats = []
    for lines in sent:
        turns = [json.loads(line) for line in lines[1:]]
        seats += {turn["seat"] for turn in turns}
        assert {turn["deal"]["number"] for turn in turns} == {1}
        for dealer in 0, 1:
            hands = [turn["hand"] for turn in turns if turn["deal"]["dealer"] == dealer]
            assert len(set().union(*hands)) <= 8
            assert [len(hand) for hand in hands].count(8) <= 1
    assert sorted(seats) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{ASKED}; printf '{{'; sleep 600", "gave no answer in 0.05 s (--move-time)"),
        (f"{ASKED}; yes >&2", "gave no answer in 0.05 s (--move-time)"),
        (f"{ASKED}; kill -KILL $$", "was killed by signal 9"),
        (f"{ASKED}; printf '\\033]0;x\\007\\377\\n'", "printed  \\x1b]0;x\\x07�"),
        (f"{ASKED}; yes | tr -d '\\n'", "flooded its output"),
        (f"""{ASKED}; yes '{{"id": 7, "move": "pass"}}'""", "answered id 7 when asked id 1"),
        (f"""{ASKED}; echo '{{"id": 1, "move": "7S"}}'""", "made the illegal move '7S': That card"),
    ],
    ids=["hangs", "logs for ever", "killed", "escapes", "floods", "out of step", "illegal"],
)
def test_a_fault_names_the_bot_the_cause_and_the_position(text, cause):
    limit = ["--move-time", "0.05"] if "no answer" in cause else []
    run = arena(script(text), "basic", *limit)
    assert (run.exit_code, run.stdout) == (1, "")
    assert run.stderr.startswith("belote arena: sh bot.sh ")
    assert cause in run.stderr and "deal 1 of seed 1, as North" in run.stderr
    assert run.stderr.replace("\n", "").isprintable() and len(run.stderr) < 3000


def test_a_death_is_told_with_its_last_words_and_two_ways_to_see_it_again():
    bot = script(f"{ASKED}; seq 100 >&2; printf '\\033[31m%.14s\\n' \"$turn\" >&2; exit 3")
    told = arena("random", bot, "--seed", "7", "--game", "Contrée").stderr
    assert "sh bot.sh ended with exit status 3" in told
    assert '  | 100\n  | \\x1b[31m{"type":"turn"\n' in told and "  | 50\n" not in told
    *_, same_turn, _, same_match = told.splitlines()
    alone = subprocess.run(same_turn, shell=True, capture_output=True, text=True)
    assert alone.returncode == 3 and alone.stderr.endswith('{"type":"turn"\n')
    assert arena(*shlex.split(same_match)[2:]).stderr == told


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["./absent"], 2, "cannot start './absent': No such file"),
        (["./bot.sh"], 2, "cannot start './bot.sh': Permission denied"),
        (["bot.sh"], 2, "bot.sh is a file"),
        (["sh 'bot.sh"], 2, "No closing quotation"),
        (["sh bot.sh 1", "--game", "coinche"], 2, 'answer the hello with "rules": 2'),
        (["sh bot.sh 2"], 1, "on starting, speaks protocol 2"),
        (["sleep 600", "--start-time", "0.1"], 1, "gave no answer in 0.1 s (--start-time)"),
        (["sh bot.sh 1", "--move-time", "nan"], 2, "give seconds"),
    ],
)
def test_a_command_that_cannot_begin_is_told_why(words, status, cause):
    script("""read hello; echo '{"protocol": '$1'}'""")
    run = arena("basic", *words)
    assert (run.exit_code, run.stdout) == (status, "")
    assert cause in run.stderr


@needs_setsid
def test_no_descendant_outlives_a_match():
    assert arena(plays(BREEDS, "sleep 600"), "basic", "--deals", "2").exit_code == 0
    assert not still_running()


@needs_setsid
def test_no_descendant_outlives_a_fault():
    assert arena(script(f"{BREEDS}; exit 1"), "basic").exit_code == 1
    assert not still_running()


@needs_setsid
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_descendant_of_several_jobs_outlives_a_signal(number):
    bot = script(f"{BREEDS}; echo $PPID >> pids; touch started.$$; sleep 600")
    command = [*BELOTE, "arena", bot, "basic", "--jobs", "2", "--start-time", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            wait_until(lambda: len(list(Path().glob("started.*"))) == 2, "both jobs' bots")
        finally:
            process.send_signal(number)
        process.wait(PATIENCE)
        if number == signal.SIGINT:
            assert process.returncode == 130 and not still_running()
        # The workers hold this pipe too, so it ends only once they have.
        assert process.communicate(timeout=PATIENCE)[1] == b""
    wait_until(lambda: all(map(_has_ended, still_running())), "the bots to end")


def _has_ended(pid):
    """A keeper whose parent was killed is a zombie until the system's first process reaps it."""
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
