import zlib
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from belote_hub.rules import replay
from belote_hub.server.formats import NewerFormat, Unreadable
from belote_hub.server.table import changes, log, playing
from belote_hub.server.table.changes import (
    Change,
    Claimed,
    Closed,
    Conceding,
    Ending,
    FixtureChanged,
    Moved,
    Renamed,
    Stopped,
    Undone,
    Unranked,
    Waiting,
)
from belote_hub.server.table.result import Result
from belote_hub.server.table.state import Checkpoint, Fixture, Substitute
from support.community import played_game
from support.tables import dealt, evening, opened, seated

# Written by format 1, one entry a line. It must open in every later release: never regenerate it.
FORMAT_1 = [
    bytes.fromhex(line) for line in Path(__file__).with_name("format-1.hex").read_text().split()
]


def rewritten(entry, edit):
    """The entry, in its own format, after `edit` has changed its plain `[time, change, table]`."""
    checksummed = entry[0] > 1
    plain = msgspec.msgpack.decode(entry[5 if checksummed else 1 :])
    edit(plain)
    body = msgspec.msgpack.encode(plain)
    return entry[:1] + (zlib.crc32(body).to_bytes(4) if checksummed else b"") + body


def in_format_1(table):
    """Without what only its entries can tell, and not its checkpoints."""
    played = tuple(replace(deal, auto=()) for deal in table.match.played)
    return replace(table, terms=0, auto=(), match=replace(table.match, played=played))


def test_a_trimmed_log_always_rebuilds_the_table_and_stays_short():
    kept = []
    for seq, (before, change, at) in enumerate(evening(opened(target=600), 1), 1):
        body = log.body_for(seq, before, change, at)
        kept = [*([] if body.checkpoint else kept), log.pack(body)]
        assert len(kept) <= log.CHECKPOINT_EVERY
        assert log.rebuild(kept) == change.apply(before, at)
    assert seq > 2 * log.CHECKPOINT_EVERY


def test_every_kind_of_change_is_read_as_it_was_written():
    made = [
        Unranked("hint"),
        Renamed("a", "Anaïs"),
        Claimed(("JH", "7H"), Ending(played_game().match.played[0].score, (0,), False, None)),
        Undone(5, unranks=True),
        Closed(),
        Conceding((1,)),
        Waiting(("a",), True, 120_000),
        FixtureChanged(
            Fixture("P4XW7D", 1, 2, 3, True, ("a",), (0,), (Substitute(0, 1, "b", "Bé"),))
        ),
        Stopped("conceded", 0, (2,)),
        *(change for _, change, _ in evening(opened(target=300), 1)),
    ]
    assert set(map(type, made)) == set(get_args(Change))
    assert [log.unpack(log.pack(log.Body(0, change))).change for change in made] == made


def test_a_log_of_format_1_opens_whole():
    table = log.rebuild(FORMAT_1)
    assert (table.code, table.phase, table.rematch) == ("K7MQ2X", "over", (0,))
    assert [sitter.name for sitter in table.seats] == ["Ana", "Bot East", "Bé", "Bot West"]
    assert replay(Result.of(table).record(with_secret=True)).totals == table.match.standing()[0]
    assert table.match.standing()[0] == (167, 339)
    for place, entry in enumerate(FORMAT_1):
        if log.unpack(entry).checkpoint:
            assert in_format_1(log.rebuild(FORMAT_1[place:])) == in_format_1(table)


def test_a_log_of_format_1_can_go_on_in_todays_format_from_any_entry():
    table, todays = log.rebuild(FORMAT_1), [log.pack(log.unpack(entry)) for entry in FORMAT_1]
    assert 1 not in {entry[0] for entry in todays}
    for place in range(len(FORMAT_1)):
        assert log.rebuild(FORMAT_1[:place] + todays[place:]) == table


@pytest.mark.parametrize(
    ("kind", "visibility", "expected"),
    [
        ("friends", "private", "friends"),
        ("friends", "public", "public"),
        ("solo", "private", "friends"),
        ("solo", "public", "public"),
        ("quick", "public", "quick"),
        ("daily", "private", "daily"),
    ],
)
def test_a_table_of_format_1_gets_the_policy_of_its_kind(kind, visibility, expected):
    def edit(plain):
        plain[2][0]["kind"], plain[2][0]["settings"]["visibility"] = kind, visibility

    assert log.rebuild([rewritten(FORMAT_1[0], edit)]).policy_name == expected


def test_a_table_that_was_made_public_in_format_1_has_a_public_policy():
    place = next(place for place, entry in enumerate(FORMAT_1) if b"configure" in entry)
    public = rewritten(FORMAT_1[place], lambda plain: plain[1][2].update(visibility="public"))
    assert log.rebuild([*FORMAT_1[:place], public]).policy_name == "public"
    assert log.rebuild([*FORMAT_1[:place], public, FORMAT_1[place]]).policy_name == "once_public"


def test_a_stored_move_is_applied_even_if_todays_rules_forbid_it():
    table = next(t for t, _, _ in evening(opened(), 1) if t.deal and t.deal.forbidden)
    card = next(iter(table.deal.forbidden))
    after = log.rebuild([log.pack(log.Body(0, Moved(card), Checkpoint.of(table)))])
    assert after.deal.moves[-1] == card


def test_a_stored_score_stands_even_if_todays_rules_differ():
    table, move, at = next(s for s in evening(opened(), 1) if getattr(s[1], "ending", None))
    score = move.ending.score._replace(totals=(1, 2))
    after = replace(move, ending=replace(move.ending, score=score)).apply(table, at)
    assert after.match.standing()[0] == (1, 2)


def test_a_judged_move_is_not_made_again_unless_the_deal_is_another(monkeypatch):
    table, other = dealt(seated("a"), first_turn=0), dealt(seated("a"), first_turn=1)
    move = playing.move(table, "a", table.turn_number, "pass", True)
    assert move.apply(other, 0).turn == 2
    monkeypatch.delattr(changes, "advance")
    assert move.apply(table, 0).turn == 1


ENTRY = log.pack(log.Body(0, Moved("pass"), Checkpoint.of(dealt(seated("a"), first_turn=0))))


@pytest.mark.parametrize(
    "edit",
    [
        pytest.param(lambda plain: plain.append(1), id="entry's element"),
        pytest.param(lambda plain: plain[1].extend([None] * 4), id="change's element"),
        pytest.param(lambda plain: plain.__setitem__(1, ["undo"]), id="change"),
        pytest.param(lambda plain: plain[2].update(kind="tournament"), id="kind"),
        pytest.param(lambda plain: plain[2].update(colour="green"), id="table's field"),
        pytest.param(lambda plain: plain[2]["options"].update(jokers=2), id="option"),
        pytest.param(lambda plain: plain[2].update(policy_name="cup"), id="policy"),
        pytest.param(lambda plain: plain[1].__setitem__(1, "coinche"), id="move"),
        pytest.param(lambda plain: plain[2]["seats"][1].update(level="wizard"), id="level"),
    ],
)
def test_anything_unknown_in_an_entry_is_newer(edit):
    with pytest.raises(NewerFormat):
        log.rebuild([rewritten(ENTRY, edit)])


def test_an_unknown_field_is_newer_in_format_1_too():
    with pytest.raises(NewerFormat):
        log.unpack(rewritten(FORMAT_1[0], lambda plain: plain[2][0].update(colour="green")))


def test_a_later_format_is_newer():
    with pytest.raises(NewerFormat):
        log.unpack(bytes([ENTRY[0] + 1]) + b"anything")


def test_one_wrong_bit_after_the_format_is_damage():
    for place in range(1, len(ENTRY)):
        with pytest.raises(Unreadable):
            log.unpack(ENTRY[:place] + bytes([ENTRY[place] ^ 1]) + ENTRY[place + 1 :])


@pytest.mark.parametrize(
    "first", [b"", b"junk", ENTRY[:-1], log.pack(log.Body(0, Unranked()))], ids=len
)
def test_a_log_that_does_not_begin_with_a_whole_checkpoint_is_damaged(first):
    with pytest.raises(Unreadable):
        log.rebuild([first])
