"""The JSON Schema describes what a real hub says and takes, and nothing else."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

from belote_hub.protocol import frames, shapes
from belote_hub.protocol.codecs import BadFrame, JsonCodec
from belote_hub.protocol.events import Event
from belote_hub.rules import DECK
from support.schema import SCHEMA, faults

ROOT = Path(__file__).parents[2]
DEFINITIONS, ANSWERS = SCHEMA["$defs"], SCHEMA["x-answers"]
WHOLE = Draft202012Validator(SCHEMA)


def name_in(reference):
    return reference["$ref"].rpartition("/")[2]


def tags(union):
    return {kind.__struct_config__.tag for kind in get_args(union)}


def told(event):
    return {"type": "events", "room": "K7MQ2X", "seq": 1, "events": [event]}


def check_generated(root):
    command = [sys.executable, root / "scripts" / "generate", "--check"]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_generated_files_are_up_to_date():
    result = check_generated(ROOT)
    assert result.returncode == 0, result.stderr


def test_a_stale_generated_file_is_noticed(tmp_path):
    for folder in "scripts", "protocol", "server/web/net", "server/web/core":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "server/web/net/types.js").write_text("export {};\n")
    result = check_generated(tmp_path)
    assert result.returncode == 1
    assert "types.js" in result.stderr


def test_it_is_a_json_schema_that_describes_each_definition():
    Draft202012Validator.check_schema(SCHEMA)
    assert [
        name for name, definition in DEFINITIONS.items() if "description" not in definition
    ] == []


def test_all_that_a_real_hub_and_its_clients_say_fits(tour):
    asked = {}
    for request, reply in tour.exchanges:
        answers = ANSWERS[request["type"]]
        asked[request["id"]] = answers
        assert faults(request, name_in(answers["request"])) == []
        name = name_in(answers["reply"]) if reply["type"] == "ok" else "ErrorReply"
        assert (faults(reply, name), reply["id"]) == ([], request["id"])
    served = {request["type"] for request, reply in tour.exchanges if reply["type"] == "ok"}
    assert served == set(ANSWERS)

    heard = [f for wire in tour.wires for f in wire.frames if f["type"] not in ("ok", "error")]
    assert {frame["type"] for frame in heard} == tags(frames.PushedFrame)
    assert {event["event"] for event in tour.player.events()} == tags(Event)
    # The validator is slow, so it gets one frame of each outline.
    for frame in {outline(frame): frame for frame in heard}.values():
        assert faults(frame, "HubFrame") == []
        if frame["type"] in tags(frames.ResultFrame):
            later = map(name_in, asked[frame["id"]]["later"])
            assert any(not faults(frame, name) for name in later)


def outline(value):
    """A value's fields and types, without its numbers, texts and lengths."""
    if isinstance(value, dict):
        return frozenset(("card" if key in DECK else key, outline(value[key])) for key in value)
    return frozenset(map(outline, value)) if isinstance(value, list) else type(value)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ({"type": "move", "turn": 1, "move": "TS"}, {"turn": "1"}),
        ({"type": "move", "turn": 1, "move": "TS"}, {"type": "mvoe"}),
        ({"type": "join", "room": "K7MQ2X", "unknown": 1}, {"seat": 4}),
        ({"type": "join", "room": "K7MQ2X"}, {"room": None}),
        ({"type": "create", "settings": {"clock": 600}}, {"settings": {"clock": 601}}),
        ({"type": "create", "settings": {"bots": "basic"}}, {"settings": {"bot": "basic"}}),
        ({"type": "promise", "game": "g", "hash": "a" * 64}, {"hash": "a" * 65}),
        ({"type": "react", "phrase": "wow"}, {"phrase": "anything"}),
    ],
)
def test_the_schema_and_the_hub_refuse_the_same_requests(right, wrong):
    codec = JsonCodec()
    assert WHOLE.is_valid(right)
    codec.decode_request(codec.encode(right))
    assert not WHOLE.is_valid(right | wrong)
    with pytest.raises(BadFrame):
        codec.decode_request(codec.encode(right | wrong))


@pytest.mark.parametrize("options", [{"target": 0}, {"tie": "draw"}, {"trumps": "all"}])
def test_wrong_options_do_not_fit(options):
    assert WHOLE.is_valid({"type": "solo", "options": {"target": 500}})
    assert not WHOLE.is_valid({"type": "solo", "options": options})


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ({"event": "card", "seat": 3, "card": "KH"}, {"card": "1H"}),
        ({"event": "card", "seat": 3, "card": "KH"}, {"seat": 4}),
        ({"event": "card", "seat": 3, "card": "KH", "auto": True}, {"auto": None}),
        ({"event": "card", "seat": 3, "card": "KH"}, {"event": "bid"}),
        ({"event": "clock", "deadline": None}, {"deadline": "soon"}),
        ({"event": "room", "totals": [0, 0]}, {"totals": [0, 0, 0]}),
        ({"event": "room", "fairness": None}, {"fairness": {}}),
    ],
)
def test_a_wrong_event_does_not_fit(right, wrong):
    assert WHOLE.is_valid(told(right))
    assert not WHOLE.is_valid(told(right | wrong))


def test_a_wrong_reply_does_not_fit():
    assert faults({"type": "ok", "now": 1}, "PingReply") == []
    assert faults({"type": "ok"}, "PingReply")
    assert faults({"type": "ok", "now": 1, "id": None}, "PingReply")
    assert not WHOLE.is_valid({"type": "error", "code": "no_such_code", "message": ""})


def test_a_later_hub_may_add_fields_anywhere():
    options = {"target": 1, "declarations": True, "tie": "made", "undertrump": True, "new": 1}
    assert WHOLE.is_valid(told({"event": "room", "options": options, "new": 1}) | {"new": 1})
    closed = {name for name, part in DEFINITIONS.items() if "additionalProperties" in part}
    assert closed == {"OptionsPatch", "SettingsPatch", "FormatPatch"}


def test_a_room_event_can_carry_each_fact_of_a_room_with_its_type():
    def fields(name):
        properties = DEFINITIONS[name]["properties"].items()
        return {key: {**field, "description": ""} for key, field in properties if key != "event"}

    event, snapshot = fields("RoomEvent"), fields("Snapshot")
    assert set(shapes.RoomFacts.__struct_fields__) <= set(event)
    assert event == {name: snapshot[name] for name in event}
