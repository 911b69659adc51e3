"""Both codecs say the same of a struct, as readers that are not ours see it."""

import json

import msgpack
import pytest

from belote_hub.protocol import requests
from belote_hub.protocol.codecs import JsonCodec, MsgpackCodec
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.events import RoomEvent
from belote_hub.protocol.frames import EventsFrame, FailedFrame
from belote_hub.protocol.replies import ErrorReply, Ok


@pytest.fixture(params=[(JsonCodec, json.loads), (MsgpackCodec, msgpack.unpackb)])
def sent(request):
    codec, read = request.param
    return lambda frame: read(codec().encode(frame))


@pytest.mark.parametrize("request_id", [0, "", 1.5, "é", -(2**53)])
def test_any_id_is_repeated(sent, request_id):
    assert sent(Ok().with_id(request_id)) == {"type": "ok", "id": request_id}


def test_a_request_without_an_id_is_answered_without_one(sent):
    assert sent(Ok().with_id(None)) == {"type": "ok"}


def test_a_field_that_became_null_is_sent_and_an_unchanged_one_is_not(sent):
    frame = sent(EventsFrame("K7MQ2X", 3, [RoomEvent(host=None)]))
    assert frame["events"] == [{"event": "room", "host": None}]


def test_a_refusal_names_a_rule_only_if_one_was_broken(sent):
    busy, fields = Refusal(Code.BOTS_BUSY, "Wait"), {"code": "bots_busy", "message": "Wait"}
    assert sent(ErrorReply.of(busy)) == {"type": "error", **fields}
    failed = FailedFrame.of(requests.Hint(turn=1), busy)
    assert sent(failed) == {"type": "failed", "request": "hint", **fields}
    assert sent(ErrorReply.of(Refusal(Code.ILLEGAL_MOVE, "", "overtrump")))["rule"] == "overtrump"
