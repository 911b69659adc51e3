from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from belote_hub.rules import replay
from belote_hub.server.formats import NewerFormat
from belote_hub.server.table import log
from belote_hub.server.table.changes import Change, Moved, Unranked
from belote_hub.server.table.result import Result
from support.tables import evening, opened

# Written by format 1, one entry a line. It must open in every later release: never regenerate it.
FORMAT_1 = Path(__file__).with_name("format-1.hex")


def test_a_trimmed_log_always_rebuilds_the_table_and_stays_short():
    kept = []
    for seq, (before, change, at) in enumerate(evening(opened(target=600), 1), 1):
        body = log.body_for(seq, before, change, at)
        kept = [*([] if body.checkpoint else kept), log.pack(body)]
        assert len(kept) <= log.CHECKPOINT_EVERY
        assert log.rebuild(kept) == change.apply(before, at)
    assert seq > 2 * log.CHECKPOINT_EVERY


def test_a_log_of_format_1_opens_whole():
    entries = [bytes.fromhex(line) for line in FORMAT_1.read_text().split()]
    bodies = [log.unpack(entry) for entry in entries]
    assert {type(body.change) for body in bodies} == set(get_args(Change))
    table = log.rebuild(entries)
    assert (table.code, table.phase, table.rematch) == ("K7MQ2X", "over", (0,))
    assert [sitter.name for sitter in table.seats] == ["Ana", "Bot East", "Bé", "Bot West"]
    assert replay(Result.of(table).record(with_secret=True)).totals == table.match.standing()[0]
    assert table.match.standing()[0] == (167, 339)
    for place, body in enumerate(bodies):
        if body.checkpoint:
            assert log.rebuild(entries[place:]) == table


def test_a_stored_move_is_applied_even_if_todays_rules_forbid_it():
    table = next(t for t, _, _ in evening(opened(), 1) if t.deal and t.deal.forbidden)
    card = next(iter(table.deal.forbidden))
    after = log.rebuild([log.pack(log.Body(0, Moved(card), log.Checkpoint.of(table)))])
    assert after.deal.moves[-1] == card


def test_a_stored_score_stands_even_if_todays_rules_differ():
    table, move, at = next(s for s in evening(opened(), 1) if getattr(s[1], "ending", None))
    score = move.ending.score._replace(totals=(1, 2))
    after = replace(move, ending=replace(move.ending, score=score)).apply(table, at)
    assert after.match.standing()[0] == (1, 2)


def test_a_newer_format_is_told_from_damage():
    entry = log.pack(log.Body(0, Unranked()))
    with pytest.raises(NewerFormat):
        log.rebuild([b"\x03" + entry[1:]])
    for damaged in (b"", b"junk", entry[:-1], entry):
        with pytest.raises(log.Unreadable):
            log.rebuild([damaged])
