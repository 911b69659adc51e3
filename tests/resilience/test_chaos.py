"""Short chaos runs with real processes, and proof that the checker can fail."""

import asyncio
import copy
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from belote_hub.server.hub.rooms.table_log import log_name
from belote_hub.server.table import log
from support.chaos.chat import check_chat
from support.chaos.checker import check
from support.chaos.run import Plan, run
from support.chaos.tails import End, LostTail
from support.chaos.witness import cards_named

pytestmark = pytest.mark.real_timeouts

SHORT = {"target": 200, "gap": 0.2, "longest": 2, "patience": 120}


def test_no_game_is_harmed_and_each_check_would_have_noticed():
    report = asyncio.run(run(Plan(tables=10, faults=7, pairs=2, deals=1, **SHORT)))

    assert report.findings == []
    assert len(report.faults) == 7 and report.playing_at_last_fault
    # One run serves for all of these: each would cost another if it were a test of its own.
    four_people = report.evidence[0]
    for kind, tamper in TAMPERING:
        tamper(evidence := copy.deepcopy(four_people))
        assert kind in {finding.kind for finding in check(evidence)}, tamper.__name__
    assert [game.options.variant for game in report.contest.games.values()] == ["coinche"]
    for kind, tamper in CHAT_TAMPERING:
        tamper(chat := copy.deepcopy(report.chats[0]))
        assert kind in {finding.kind for finding in check_chat(chat)}, tamper.__name__
    check_the_excuses(four_people)


def check_the_excuses(evidence):
    """A tail excuses the move that it held, if that was acknowledged in time and never promised."""
    acknowledge_another_move(evidence)
    ack, name = evidence.testimonies[0].acks[0], log_name(evidence.room)
    held = End(0, (ack.deal, ack.index)), End(0, (ack.deal, ack.index + 1))
    tail = LostTail(began=ack.at - 9, promoted=ack.at, logs={name: held})
    earlier, pause = ack.at - 5, (ack.at - 6, ack.at)

    def is_excused(**changes):
        evidence.tails = [replace(tail, **changes)]
        [finding] = check(evidence)
        return finding.excused

    assert is_excused()
    assert not is_excused(replicated=True)
    assert not is_excused(logs={name: (held[1], End(0, (ack.deal, 99)))})
    assert not is_excused(promoted=earlier)
    assert is_excused(promoted=earlier, pauses=[(ack.hub, *pause)])
    assert not is_excused(promoted=earlier, pauses=[("another hub", *pause)])


def test_a_cluster_loses_only_what_a_lost_primary_had_not_replicated():
    report = asyncio.run(run(Plan(tables=6, faults=2, pairs=0, cluster=True, **SHORT)))

    assert report.findings == []
    assert set(report.faults) == {"migrate_slots", "lose_primary"}


def test_the_checker_fails_without_the_compare_and_set():
    hub = [sys.executable, str(Path(__file__).with_name("hub_without_compare_and_set.py"))]

    def kinds_found(seed):
        plan = Plan(tables=2, faults=0, pairs=0, target=1, patience=2 * 2**seed, seed=seed)
        return {finding.kind for finding in asyncio.run(run(plan, command=hub)).findings}

    # It takes two hubs writing at the same instant, which only a stalled machine prevents.
    assert any({"fork", "differ"} & kinds_found(seed) for seed in range(5))


def table_of(evidence):
    return log.rebuild([entry.data for entry in evidence.entries])


def change_last_sight(evidence, **fields):
    sights = evidence.testimonies[0].sights
    sights[-1] = sights[-1]._replace(**fields)


def acknowledge_another_move(evidence):
    acks = evidence.testimonies[0].acks
    acks[0] = acks[0]._replace(move="take:S" if acks[0].move == "pass" else "pass", ok=True)


def play_a_move_on_other_cards(evidence):
    acks = evidence.testimonies[0].acks
    acks[-1] = acks[-1]._replace(after=("other", *acks[-1].after[1:]))


def acknowledge_a_move_twice(evidence):
    evidence.testimonies[0].acks.append(evidence.testimonies[0].acks[0])


def store_a_move_that_nobody_sent(evidence):
    evidence.testimonies[0].offered.pop()


def show_one_viewer_other_totals(evidence):
    change_last_sight(evidence, totals=(1, 1))


def show_one_viewer_another_deadline(evidence):
    change_last_sight(evidence, rest="other")


def show_everybody_other_moves(evidence):
    for testimony in evidence.testimonies:
        testimony.sights[:] = [s._replace(moves=f"pass {s.moves}") for s in testimony.sights]


def show_a_neighbours_hand(evidence):
    mine, theirs = (
        next(sight for sight in testimony.sights if sight.cards)
        for testimony in evidence.testimonies[:2]
    )
    evidence.testimonies[0].sights.append(mine._replace(cards=theirs.cards))


def tell_the_secret_early(evidence):
    evidence.testimonies[0].hashes.add(table_of(evidence).match.fairness.secret)


def store_an_entry_twice(evidence):
    evidence.entries.append(evidence.entries[-1])


def never_settle(evidence):
    last = evidence.entries[0]
    body = log.unpack(last.data)
    evidence.entries[:] = [last._replace(data=log.pack(log.Body(0, log.Opened(), body.checkpoint)))]


def answer_internal(evidence):
    evidence.testimonies[0].errors.append("internal")


TAMPERING = [
    ("lost", acknowledge_another_move),
    ("lost", play_a_move_on_other_cards),
    ("twice", acknowledge_a_move_twice),
    ("twice", store_a_move_that_nobody_sent),
    ("differ", show_one_viewer_other_totals),
    ("differ", show_one_viewer_another_deadline),
    ("differ", show_everybody_other_moves),
    ("leak", show_a_neighbours_hand),
    ("leak", tell_the_secret_early),
    ("fork", store_an_entry_twice),
    ("unfinished", never_settle),
    ("error", answer_internal),
]


def drop_a_line(chat):
    chat.lines.clear()


def store_a_line_twice(chat):
    chat.lines.append(chat.lines[0])


def keep_a_line_from_a_follower(chat):
    chat.talks[1].shown.clear()


def show_a_player_an_aside(chat):
    chat.lines[0]["aside"] = True
    chat.talks[0].heard_at[chat.lines[0]["text"]] = 0


CHAT_TAMPERING = [
    ("chat lost", drop_a_line),
    ("chat twice", store_a_line_twice),
    ("chat unheard", keep_a_line_from_a_follower),
    ("chat leak", show_a_player_an_aside),
]


def test_a_token_that_spells_a_card_is_no_leak():
    assert cards_named({"token": "7C-x", "unknown": [{"field": "take AH"}]}) == "AH"
