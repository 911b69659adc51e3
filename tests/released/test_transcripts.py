"""Today's hub, on the store that the release wrote, answers as the released hub did."""

import pytest

from released import transcripts
from released.comparing import ANY_TEXT, differences

NAMES = sorted(path.stem for path in transcripts.FOLDER.glob("*.jsonl"))

# From the released client_protocol.md.
REQUESTS = """hello create solo quick list peek join watch configure start move ready rematch record
    leave pause stand_in remove knock admit react hint promise nonce daily day board profile game
    review export transfer redeem delete_profile qr ping"""
FRAMES = "ok error snapshot events matched hint progress review failed verdict left"
EVENTS = """room seat deal turn clock bid contract card belote declared trick declarations score
    game_over reaction thinking"""


@pytest.mark.parametrize(("store", "codec"), [("sqlite", "json"), ("redis", "msgpack")])
@pytest.mark.parametrize("name", NAMES)
async def test_the_answers_are_the_released_ones(
    name, store, codec, open_fixture, fixed_bots, request
):
    # It is a sweep that closes a deleted profile's other connections.
    hub = await open_fixture(request.getfixturevalue(f"{store}_url"), sweeps=name == "profiles")
    async with transcripts.party_at(hub.url, codec) as party:
        await transcripts.replay(name, party)


async def test_a_client_that_offers_no_subprotocol_gets_json(open_fixture, sqlite_url):
    hub = await open_fixture(sqlite_url)
    async with transcripts.party_at(hub.url, codec=None) as party:
        await transcripts.replay("newcomers", party)


def test_the_transcripts_hold_every_released_request_frame_and_event():
    steps = [step for name in NAMES for step in transcripts.read(name)]
    frames = [frame for step in steps for got in step["frames"].values() for frame in got]
    events = [event for frame in frames for event in frame.get("events", [])]
    granted = {
        step["sends"]["type"]
        for step in steps
        if any(frame["type"] == "ok" for frame in step["frames"][step["who"]])
    }
    assert granted == set(REQUESTS.split())
    assert {frame["type"] for frame in frames} == {*FRAMES.split(), "(closed)"}
    assert {event["event"] for event in events} == set(EVENTS.split())
    for kind, field in [("turn", "legal"), ("bid", "auto"), ("card", "auto")]:
        assert {field in event for event in events if event["event"] == kind} == {True, False}
    for kind, field in [("ok", "id"), ("error", "id"), ("error", "rule")]:
        assert {field in frame for frame in frames if frame["type"] == kind} == {True, False}


@pytest.mark.parametrize(
    ("released", "today", "allowed"),
    [
        ({"seat": 1}, {"seat": 1, "new": 2}, True),
        ({"room": ANY_TEXT}, {"room": "K7MQ2X"}, True),
        ({"room": ANY_TEXT}, {"room": None}, False),
        ({"deadline": None}, {}, False),
        ({"deadline": None}, {"deadline": 0}, False),
        ({"seat": 1}, {"seat": True}, False),
        ({"seat": 1}, {"seat": 1, "legal": None}, False),
        ({"hand": ["AH"]}, {"hand": ["AH", "7S"]}, False),
        ({"bids": [{"move": "pass"}]}, {"bids": [{"move": "take:H"}]}, False),
        ({"record": {"options": {}}}, {"record": {"options": {"new": 1}}}, False),
    ],
)
def test_only_a_new_field_is_no_difference(released, today, allowed):
    assert (list(differences(released, today)) == []) is allowed
