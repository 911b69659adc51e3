"""`client_protocol.md` and the code must agree on every request, frame, event and code."""

import asyncio
import json
import re
from pathlib import Path
from typing import get_args, get_type_hints

import msgspec
import pytest

from belote_hub.protocol import events, frames, requests
from belote_hub.protocol.codecs import ALL_REQUESTS, JsonCodec
from belote_hub.protocol.errors import Close, Code
from belote_hub.server.hub.handlers.routes import ROUTES
from support.wire import seat_table

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "client_protocol.md").read_text()


def split(text, marks):
    return dict(re.findall(rf"^{marks} `?(.+?)`?\n(.*?)(?=^{marks} |\Z)", text, re.M | re.S))


CHAPTERS = split(REFERENCE, "##")
REQUESTS, FRAMES, EVENTS = (
    split(CHAPTERS[name], "###") for name in ("Requests", "Frames from the hub", "Events")
)
EVENT_TYPES = {kind.__struct_config__.tag: kind for kind in get_args(events.Event)}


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
    request, reply, *_ = examples(text)
    assert isinstance(JsonCodec().decode_request(json.dumps(request).encode()), kind)
    assert reply["type"] == "ok"


def test_the_same_frames_are_documented():
    assert sorted(FRAMES) == sorted(map(tag, get_args(frames.RoomFrame | frames.ResultFrame)))
    for name, text in FRAMES.items():
        assert examples(text)[0]["type"] == name


def test_the_same_events_are_documented_with_the_same_fields():
    assert sorted(EVENTS) == sorted(EVENT_TYPES)
    for name, kind in EVENT_TYPES.items():
        example = examples(EVENTS[name])[0]
        assert example["event"] == name
        assert msgspec.json.decode(msgspec.json.encode(msgspec.convert(example, kind))) == example


def test_the_same_codes_are_documented_and_each_is_used():
    assert sorted(first_column(CHAPTERS["Errors"])) == sorted(Code)
    assert sorted(map(int, first_column(CHAPTERS["Connecting"]))) == sorted(Close)
    source = "".join(path.read_text() for path in (ROOT / "server").rglob("*.py"))
    assert {name for name in Code.__members__ if f"Code.{name}" not in source} == set()


def test_the_same_settings_and_phrases_are_documented():
    assert sorted(first_column(REQUESTS["create"])) == sorted(
        requests.SettingsPatch.__struct_fields__
    )
    assert set(re.findall(r"`(\w+)`", REQUESTS["react"])) == {"phrase", *get_args(requests.Phrase)}


async def test_a_real_game_has_the_documented_shapes(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    players = [await connect(hub), await connect(hub)]
    room = await seat_table(players, target=500)
    await asyncio.gather(*(player.play() for player in players))
    player = players[0]
    listing = (await player.ok("peek", room=room))["listing"]
    await player.ok("join", room=room)

    documented = examples(FRAMES["snapshot"])[0]
    assert set(player.state) == set(documented)
    for name in ("deal", "options", "settings"):
        assert set(player.state[name]) == set(documented[name])
    assert set(player.greeting) == set(examples(REQUESTS["hello"])[1]) - {"id"}
    assert set(listing) == set(examples(REQUESTS["peek"])[1]["listing"])
    assert set(player.state["fairness"]) == set(examples(CHAPTERS["Fair deals"])[0]["fairness"])
    for event in player.events():
        kind = EVENT_TYPES[event["event"]]
        msgspec.convert(event, kind)
        allowed = documented if event["event"] == "room" else get_type_hints(kind)
        assert set(event) <= {"event", *allowed}
