"""The readers of untrusted bytes. Each target returns whether its input was accepted, and lets
out any error that is not documented."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgpack

from belote_hub.protocol.chat import MAX_LINE
from belote_hub.protocol.codecs import ALL_REQUESTS, BadFrame, JsonCodec, MsgpackCodec
from belote_hub.protocol.codes import parse_code, parse_contest
from belote_hub.protocol.contests import ContestCreate
from belote_hub.protocol.errors import Refusal
from belote_hub.protocol.names import clean_name
from belote_hub.protocol.replies import ErrorReply, Ok
from belote_hub.rules import (
    DECK,
    Game,
    IllegalMove,
    Malformed,
    Options,
    parse_move,
    replay,
    score_sheet,
)
from belote_hub.rules.fairness import Unproven, verify_decks
from belote_hub.rules.record import dealt_only, read_record
from belote_hub.server.contest import log as contest_log
from belote_hub.server.contest.changes import Created
from belote_hub.server.contest.setup import new_contest
from belote_hub.server.table.setup import patch_options
from support.records import proven_record

_PROTOCOL = Path(__file__).parents[3] / "client_protocol.md"


class Target(NamedTuple):
    read: Callable[[bytes], bool]
    examples: Callable[[], list]
    encode: Callable[[object], bytes]


def _requests():
    """Every example of a request in the protocol's manual, and some for Coinche."""
    tags = "|".join(kind.__struct_config__.tag for kind in ALL_REQUESTS)
    lines = re.findall(rf'^\{{"type": "(?:{tags})".*\}}$', _PROTOCOL.read_text("utf-8"), re.M)
    coinche = Options.preset("coinche", deals=4).to_dict(every=True)
    bids = Game(Options.preset("coinche")).deal(DECK).legal
    return [
        *map(json.loads, lines),
        {"type": "create", "options": coinche},
        {"type": "contest_create", "name": "Coinche", "options": coinche, "format": {"rounds": 3}},
        *({"type": "move", "turn": 1, "move": bid} for bid in (bids[1], bids[-1])),
    ]


def _records():
    records = [proven_record(), proven_record(game="coinche")]
    return [*records, *({**record, "deals": record["deals"][:1]} for record in records)]


def _read_texts(request):
    """What the hub makes of the words in a request. It must be fit to send."""
    fields = ("name", "room", "move", "contest", "text", "title", "reason")
    for text in filter(None, (getattr(request, field, None) for field in fields)):
        with suppress(Malformed):
            parse_move(text)
        line = clean_name(text, MAX_LINE)
        assert len(line) <= MAX_LINE and "\n" not in line
        yield [clean_name(text), line, parse_code(text), parse_contest(text)]


def _store_contest(request):
    """A contest that is accepted must be read back as it was made."""
    contest = new_contest("boss", "Boss", request)
    entry = contest_log.pack(contest_log.body_for(1, contest, Created(), 0))
    assert contest_log.rebuild([entry]) == contest


def _frame_reader(codec):
    def read(data):
        try:
            request = codec.decode_request(data)
            codec.encode({"texts": list(_read_texts(request))})
            patch_options(Options(), getattr(request, "options", None))
            if isinstance(request, ContestCreate):
                _store_contest(request)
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
