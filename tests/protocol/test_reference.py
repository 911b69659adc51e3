"""`client_protocol.md` and the code must agree on every request, frame, event and code."""

import inspect
import json
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from belote_hub.protocol import events, frames, requests
from belote_hub.protocol.answers import ANSWERS
from belote_hub.protocol.codecs import ALL_REQUESTS, JsonCodec
from belote_hub.protocol.errors import BadToken, Close, Code
from belote_hub.server.hub.handlers.routes import ROUTES
from support.schema import faults

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "client_protocol.md").read_text()


def split(text, marks):
    return dict(re.findall(rf"^{marks} `?(.+?)`?\n(.*?)(?=^{marks} |\Z)", text, re.M | re.S))


CHAPTERS = split(REFERENCE, "##")
REQUESTS, FRAMES, EVENTS = (
    split(CHAPTERS[name], "###") for name in ("Requests", "Frames from the hub", "Events")
)


def examples(text):
    blocks = "".join(re.findall(r"```json\n(.*?)```", text, re.S))
    return [json.loads(item) for item in re.split(r"^(?=\{)", blocks, flags=re.M) if item]


def first_column(text):
    return re.findall(r"^\| `(\w+)` \|", text, re.M)


def tag(kind):
    return kind.__struct_config__.tag


def test_the_same_requests_are_documented_and_served():
    assert sorted(REQUESTS) == sorted(map(tag, ALL_REQUESTS)) == sorted(map(tag, ROUTES))


@pytest.mark.parametrize("kind", ALL_REQUESTS, ids=tag)
def test_a_request_has_its_fields_and_a_valid_example(kind):
    text = REQUESTS[tag(kind)]
    line = re.match(r"\s*(?:No fields|Fields: (.*?))\.\s", text, re.S)[1] or ""
    fields = [field for field in msgspec.structs.fields(kind) if field.name != "id"]
    wanted = {field.encode_name + ("" if field.required else "?") for field in fields}
    assert set(re.findall(r"`(\w+\??)`", line)) == wanted
    request, reply, *refusals = examples(text)
    assert isinstance(JsonCodec().decode_request(json.dumps(request).encode()), kind)
    assert faults(request, "Request") == []
    assert faults(reply, ANSWERS[kind].reply.__name__) == []
    assert [fault for refusal in refusals for fault in faults(refusal, "ErrorReply")] == []


def test_the_same_frames_are_documented():
    assert sorted(FRAMES) == sorted(map(tag, get_args(frames.PushedFrame)))
    for name, text in [*FRAMES.items(), ("error", CHAPTERS["Errors"])]:
        [example] = examples(text)
        assert (example["type"], faults(example, "HubFrame")) == (name, [])


def test_the_same_events_are_documented():
    assert sorted(EVENTS) == sorted(map(tag, get_args(events.Event)))
    for name, text in [*EVENTS.items(), ("room", CHAPTERS["Fair deals"])]:
        [example] = examples(text)
        assert (example["event"], faults(example, "Event")) == (name, [])


def test_the_same_codes_are_documented_and_each_is_used():
    assert sorted(first_column(CHAPTERS["Errors"])) == sorted(Code)
    assert sorted(map(int, first_column(CHAPTERS["Connecting"]))) == sorted(Close)
    source = "".join(path.read_text() for path in (ROOT / "server").rglob("*.py"))
    source += inspect.getsource(BadToken)
    unused = {code for code in Code if f"Code.{code.name}" not in source}
    assert unused == set(re.findall(r"`(\w+)` \| Only from older hubs", CHAPTERS["Errors"]))


def test_the_same_settings_and_phrases_are_documented():
    assert sorted(first_column(REQUESTS["create"])) == sorted(
        requests.SettingsPatch.__struct_fields__
    )
    assert set(re.findall(r"`(\w+)`", REQUESTS["react"])) == {"phrase", *get_args(requests.Phrase)}
