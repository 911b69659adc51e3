"""The readers of untrusted bytes. Each target returns whether its input was accepted, and lets
out any error that is not documented."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgpack

from belote_hub.protocol.codecs import ALL_REQUESTS, BadFrame, JsonCodec, MsgpackCodec
from belote_hub.protocol.codes import parse_code
from belote_hub.protocol.errors import Refusal
from belote_hub.protocol.names import clean_name
from belote_hub.protocol.replies import ErrorReply, Ok
from belote_hub.rules import IllegalMove, Malformed, Options, parse_move, replay, score_sheet
from belote_hub.rules.fairness import Unproven, verify_decks
from belote_hub.rules.record import dealt_only, read_record
from belote_hub.server.table.setup import patch_options
from support.records import proven_record

_PROTOCOL = Path(__file__).parents[3] / "client_protocol.md"


class Target(NamedTuple):
    read: Callable[[bytes], bool]
    examples: Callable[[], list]
    encode: Callable[[object], bytes]


def _requests():
    """Every example of a request in the protocol's manual."""
    tags = "|".join(kind.__struct_config__.tag for kind in ALL_REQUESTS)
    lines = re.findall(rf'^\{{"type": "(?:{tags})".*\}}$', _PROTOCOL.read_text("utf-8"), re.M)
    return [json.loads(line) for line in lines]


def _records():
    record = proven_record()
    return [record, {**record, "deals": record["deals"][:1]}]


def _frame_reader(codec):
    def read(data):
        try:
            request = codec.decode_request(data)
            texts = [getattr(request, name, None) for name in ("name", "room", "move")]
            for text in filter(None, texts):
                codec.encode({"name": clean_name(text), "room": parse_code(text)})
                with suppress(Malformed):
                    parse_move(text)
            patch_options(Options(), getattr(request, "options", None))
        except Refusal as refusal:
            # The reply quotes the input, and must still be fit to send.
            request_id = refusal.id if isinstance(refusal, BadFrame) else request.id
            codec.encode(ErrorReply.of(refusal).with_id(request_id))
            return False
        codec.encode(Ok().with_id(request.id))
        return True

    return read


def _read_record(data):
    try:
        record = read_record(data)
        with suppress(Unproven):
            verify_decks(*dealt_only(record), record.get("fairness"))
        json.dumps(score_sheet(replay(record)))
    except (Malformed, IllegalMove) as error:
        str(error).encode()
        return False
    return True


def _json(value):
    return json.dumps(value).encode()


def _msgpack(value):
    return msgpack.packb(value, unicode_errors="surrogatepass", default=str)


TARGETS = {
    "json": Target(_frame_reader(JsonCodec()), _requests, _json),
    "msgpack": Target(_frame_reader(MsgpackCodec()), _requests, _msgpack),
    "record": Target(_read_record, _records, _json),
}
