"""The library and the page both fold a real hub's events into that hub's next snapshot.

To record the transcripts again: RECORD_TRANSCRIPTS=1 pytest tests/protocol/test_schema.py
"""

import copy
import json
import subprocess
from pathlib import Path
from typing import get_args

import pytest

from belote_hub.client.fold import apply_events
from belote_hub.protocol.events import Event

HERE = Path(__file__).parent


@pytest.fixture(params=["player", "spectator"])
def transcript(request):
    lines = (HERE / "transcripts" / f"{request.param}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def python_fold(frames):
    """The state just before each snapshot but the first."""
    states = []
    for frame in copy.deepcopy(frames):
        if frame["type"] == "events":
            apply_events(states[-1], frame)
        else:
            states.append(frame)
    return states[:-1]


def javascript_fold(frames):
    command = ["node", HERE / "fold.mjs"]
    return json.loads(subprocess.check_output(command, input=json.dumps(frames).encode()))


def snapshots(frames):
    return [frame for frame in frames if frame["type"] == "snapshot"]


def events(frames):
    return [event for frame in frames for event in frame.get("events", ())]


def as_recorded(frames):
    return frames


def with_unknown_events(frames):
    """Each has the fields of a real event, which a careless fold would act on."""
    for frame in frames:
        if frame["type"] == "events":
            frame["events"] += [{**event, "event": "later"} for event in frame["events"]]
    return frames


def with_unknown_fields(frames):
    """As a later hub might send them: in the events, and where those lead in its snapshots."""
    parts = events(frames)
    contracts = [event for event in parts if event["event"] == "contract"]
    for snapshot in snapshots(frames):
        parts += [snapshot, snapshot["turn"], *snapshot["seats"], *snapshot["sheet"]]
        if deal := snapshot["deal"]:
            parts += [deal, deal["declarations"], *deal["bids"], *deal["belote"]]
            parts += [*deal["tricks"], *deal["trick"]]
            contracts += [deal] if deal["trump"] else []
    for part in filter(None, parts):
        part["later"] = {"values": [1]}
    for contract in contracts:
        contract["doubled"] = True
    return frames


@pytest.mark.parametrize("fold", [python_fold, javascript_fold])
@pytest.mark.parametrize("variant", [as_recorded, with_unknown_events, with_unknown_fields])
def test_a_snapshot_and_its_events_fold_to_the_next_snapshot(transcript, variant, fold):
    frames = variant(transcript)
    for folded, sent in zip(fold(frames), snapshots(frames)[1:], strict=True):
        assert folded == sent


def test_a_transcript_has_every_event_before_its_last_snapshot(transcript):
    assert transcript[-1]["type"] == "snapshot"
    kinds = {kind.__struct_config__.tag for kind in get_args(Event)}
    assert {event["event"] for event in events(transcript)} == kinds
    assert any("auto" in event for event in events(transcript))
