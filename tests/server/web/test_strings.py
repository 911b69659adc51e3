"""Every language has every string, every string is used, and every code of the hub has one."""

import json
import re
from dataclasses import replace
from typing import get_args

import pytest

from belote_hub.bots.advice import REASONS, parameters
from belote_hub.protocol.base import BoardKind
from belote_hub.protocol.contest_shapes import Entry, Odd, Pairing, Ranking
from belote_hub.protocol.errors import Code
from belote_hub.protocol.requests import Phrase
from belote_hub.rules.cards import TRUMPS
from belote_hub.rules.counting import Item, Why
from belote_hub.rules.game import WhyStopped
from belote_hub.rules.options import (
    CHOICES,
    DEFAULTS,
    PRESET_NAMES,
    PRESETS,
    RANGES,
    nearest_preset,
)
from belote_hub.rules.signals import Signals
from belote_hub.server.table.ranking import RANKED_PRESETS, RANKED_TARGETS
from support.browser import ROOT

WEB = ROOT / "server" / "web"
SOURCE = "".join(p.read_text() for p in WEB.rglob("*.js") if "strings" not in p.parts)


def strings(language):
    text = "".join(path.read_text() for path in (WEB / "strings" / language).glob("*.js"))
    pairs = re.findall(r'^  (".+?"): (".*"),$', text, re.MULTILINE)
    assert len(pairs) == len(dict(pairs)) == text.count('\n  "')
    return {json.loads(key): json.loads(value) for key, value in pairs}


def blanks(text):
    return set(re.findall(r"\{(\w+)\}", text))


def documented_rules():
    table = (ROOT / "client_protocol.md").read_text().split("| rule | broken by |")[1]
    return re.findall(r"^\| `(\w+)`", table.split("\n\n")[0], re.MULTILINE)


ENGLISH = strings("en")
DOORS = set(re.findall(r'^  \w+: \["(\w+)", "[JQK][SHDC]"\]', SOURCE, re.MULTILINE))
GUIDE = (WEB / "guide/guide.js").read_text()
RULE_NAMES = DEFAULTS.keys() - RANGES.keys() - {"variant"}
FINDINGS = dict(
    re.findall(r'^  (\w+): "(\w+)",$', (WEB / "fair/check.js").read_text(), re.MULTILINE)
)
# Each value that differs from a preset that has the option. Declarations rename an auction game.
HOUSE_RULES = {
    f"{name}.{str(value).lower()}"
    for preset in PRESETS.values()
    for name in RULE_NAMES
    for value in CHOICES.get(name, (True, False))
    if name in nearest_preset(replace(preset, **{name: value}))[1]
}
# Keys that the page puts together as it runs: each prefix, with all that may follow it.
FAMILIES = {
    "act": [
        *("mute", "unmute", "remove", "ban", "unban", "name_off", "name_on", "close", "strike"),
        *("notice", "notice_off", "maintenance_on", "maintenance_off", "words"),
        *("link", "enter", "revoke"),
    ],
    "bid.call": ["double", "redouble"],
    "boards.about": get_args(BoardKind),
    "boards.name": ["daily", "week", "wins", "rating"],
    "bot": "0123",
    "contest.about": get_args(Entry),
    "contest.entry": get_args(Entry),
    "door.text": DOORS,
    "door.title": DOORS,
    "error": [code.value for code in Code],
    "explain.tie": ["made", "dedans", "litige"],
    "explain.why": set(get_args(Why)) - {"equal"},
    "fair.finding": FINDINGS,
    "fair.status": FINDINGS.values(),
    "fixture.stopped": set(get_args(WhyStopped)) - {"conceded"},
    "format.name": ["ranking", "pairing", "odd"],
    "format.value": [*get_args(Ranking), *get_args(Pairing), *get_args(Odd)],
    "game.about": PRESETS,
    "game.brief": ["belote", "coinche", "contree"],
    "game.name": PRESETS,
    "house": HOUSE_RULES,
    "kind": ["tierce", "cinquante", "cent", "four"],
    "level": ["random", "beginner", "basic", "expert"],
    "option.help": RULE_NAMES,
    "option.name": RULE_NAMES,
    "option.value": [*CHOICES["tie"], *CHOICES["scoring"], *CHOICES["thrown_in"]],
    "outcome": ["made", "dedans", "litige", "passed", "capot"],
    "phrase": get_args(Phrase),
    "plan.bot": "123",
    "plan.submit": ["solo", "friends", "change"],
    "plan.title": ["solo", "friends", "change"],
    "rank": "789TJQKA",
    "reason": REASONS,
    "rule": documented_rules(),
    "rules.example": re.findall(r'^  "(\w+)": \{"cards"', SOURCE, re.MULTILINE),
    "rules.heading": re.findall(r'\bsection\(\s*"(\w+)"', GUIDE),
    "rules.house": [*RULE_NAMES, "deals"],
    "rules.text": re.findall(r'\btext\("(\w+)"', GUIDE),
    "score.line": set(get_args(Item)) - {"double"},
    "settings.flag": re.findall(r'flag\("(\w+)"\)', SOURCE),
    "signals.about": get_args(Signals),
    "signals.name": get_args(Signals),
    "short": ["NT", "AT"],
    "suit": TRUMPS,
    "word": ["belote", "rebelote"],
}


def test_no_string_is_missing_or_unused():
    assert set(re.findall(r"`([a-z][\w.]*)\.\$\{", SOURCE)) - {"belote.1"} == set(FAMILIES)
    groups = "|".join({key.partition(".")[0] for key in ENGLISH})
    used = set(re.findall(rf'"((?:{groups})\.[\w.]+)"', SOURCE))
    used |= set(re.findall(r'\bt\("([^"]+)"', SOURCE))
    used |= {f"{prefix}.{member}" for prefix, members in FAMILIES.items() for member in members}
    assert used == set(ENGLISH)


@pytest.mark.parametrize("language", ["fr", "tr", "fa"])
def test_a_translation_has_the_same_strings_blanks_and_paragraphs(language):
    def shapes(texts):
        return {key: (bool(text), blanks(text), text.count("\n")) for key, text in texts.items()}

    assert shapes(strings(language)) == shapes(ENGLISH)


def test_the_boards_name_the_ranked_targets():
    for board in ("week", "wins"):
        about = ENGLISH[f"boards.about.{board}"]
        assert f"Belote to {' or '.join(map(str, RANKED_TARGETS))}," in about
        for game in RANKED_PRESETS:
            assert re.search(rf"{PRESET_NAMES[game]}\D+ {PRESETS[game].target}\.", about)


def test_a_reason_uses_what_the_coach_gives_it():
    """But for the bid itself, which the hint has just named."""
    wanted = {code: set(parameters(code)) - {"value"} for code in REASONS}
    for code in ("outbid", "game_at_stake"):
        wanted[code].remove("trump")
    assert {code: blanks(ENGLISH[f"reason.{code}"]) for code in REASONS} == wanted
