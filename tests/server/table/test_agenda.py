from msgspec.structs import replace

from belote_hub.server.table import playing
from belote_hub.server.table.agenda import Action, next_due
from belote_hub.server.table.changes import Moved
from belote_hub.server.timings import Timings
from support.tables import PRESENCE, SAME_CLOCK, evening, opened


def due_at(table, pace=1):
    return next_due(table, PRESENCE, SAME_CLOCK, Timings(), pace)


def test_a_bot_pauses_as_long_over_a_forced_card_as_over_a_choice():
    pauses = {}
    for table, _, _ in evening(opened(), 1):
        if table.deal and table.deal.trick and table.sitter(table.turn).level:
            pauses.setdefault(len(table.deal.legal) == 1, set()).add(
                due_at(table).at - table.turn_began
            )
    assert pauses[True] == pauses[False] == {900}


def test_the_pace_scales_a_bots_pause_and_leaves_the_clock_alone():
    tables = [table for table, _, _ in evening(opened(), 1) if table.deal and table.deal.trick]
    bots = next(table for table in tables if table.turn == 1)
    persons = next(t for t in tables if t.turn == 0 and t.deadline and not t.sitter(0).stand_in)
    assert [due_at(bots, pace).at - bots.turn_began for pace in (0, 2)] == [0, 1800]
    assert [due_at(persons, pace).at - persons.since for pace in (0, 2)] == [30_000, 30_000]


def test_a_solo_game_waits_for_ready_and_friends_only_for_a_pause():
    table = next(table for table, _, _ in evening(opened(), 1) if 0 in table.awaiting)
    assert due_at(table) == (table.since + 15_000, Action.DEAL, None)
    seats = (table.seats[0], table.seats[1], table.seats[1], table.seats[3])
    assert due_at(replace(table, seats=seats, match=replace(table.match, solo=True))) is None


def test_a_bots_seed_is_new_for_each_move_and_knows_nothing_of_the_secret():
    tables = [t for t, c, _ in evening(opened(), 1, games=1) if isinstance(c, Moved)]
    assert len({playing.bot_seed(table) for table in tables}) == len(tables)
    other = next(t for t, c, _ in evening(opened(), 2) if isinstance(c, Moved))
    assert other.deal.deck != tables[0].deal.deck
    assert playing.bot_seed(other) == playing.bot_seed(tables[0])
