import pytest
from msgspec.structs import replace

from belote_hub.rules import Options
from belote_hub.server.table import playing, seating, starting
from belote_hub.server.table.agenda import Action, next_due
from belote_hub.server.table.changes import Moved
from belote_hub.server.table.state import Settings, with_sitter
from belote_hub.server.timings import Timings
from support.tables import SCENE, evening, opened

DRAW = starting.Draw("game", "secret", "key")


def duty_of(table, pace=1):
    return next_due(table, SCENE, Timings(), pace)


def test_a_bot_pauses_as_long_over_a_forced_card_as_over_a_choice():
    pauses = {}
    for table, _, _ in evening(opened(), 1):
        if table.deal and table.deal.trick and table.sitter(table.turn).level:
            pauses.setdefault(len(table.deal.legal) == 1, set()).add(
                duty_of(table).at - table.since
            )
    assert pauses[True] == pauses[False] == {900}


def test_the_pace_scales_a_bots_pause_and_leaves_the_clock_alone():
    tables = [table for table, _, _ in evening(opened(), 1) if table.deal and table.deal.trick]
    bots = next(table for table in tables if table.turn == 1)
    persons = next(t for t in tables if t.turn == 0 and t.deadline and not t.sitter(0).stand_in)
    assert [duty_of(bots, pace).at - bots.since for pace in (0, 2)] == [0, 1800]
    assert [duty_of(persons, pace).at - persons.since for pace in (0, 2)] == [30_000, 30_000]


def test_a_solo_game_waits_for_ready_and_friends_only_for_a_pause():
    table = next(table for table, _, _ in evening(opened(), 1) if 0 in table.awaiting)
    assert duty_of(table) == (table.since + 15_000, Action.DEAL, None)
    seats = (table.seats[0], table.seats[1], table.seats[1], table.seats[3])
    assert duty_of(replace(table, seats=seats, match=replace(table.match, solo=True))) is None


@pytest.mark.parametrize(
    ("options", "settings", "people", "ranked"),
    [
        ({}, {}, 1, True),
        ({"target": 1500, "declarations": False}, {}, 2, True),
        ({"target": 500}, {}, 1, False),
        ({"tie": "made"}, {}, 1, False),
        ({"undertrump": False}, {}, 1, False),
        ({}, {"bots": ("expert", "basic", "expert", "expert")}, 1, False),
        ({}, {"bots": ("basic",) * 4}, 4, True),
        ({}, {"coach": True}, 2, False),
        ({}, {"coach": True}, 1, True),
        ({}, {"clock": 10}, 4, True),
        ({}, {"clock": 9}, 4, False),
    ],
)
def test_which_games_are_ranked(options, settings, people, ranked):
    table = replace(opened(), options=Options(**options))
    for player in "bcd"[: people - 1]:
        table = seating.sit(table, player, player, None).apply(table, 0)
    presence = SCENE._replace(online=frozenset("abcd"))
    assert starting.start(table, Settings(**settings), DRAW, presence, 0).match.ranked == ranked


def test_a_bots_seed_is_new_for_each_move_and_knows_nothing_of_the_secret():
    tables = [t for t, c, _ in evening(opened(), 1, games=1) if isinstance(c, Moved)]
    assert len({playing.bot_seed(table) for table in tables}) == len(tables)
    other = next(t for t, c, _ in evening(opened(), 2) if isinstance(c, Moved))
    assert other.deal.deck != tables[0].deal.deck
    assert playing.bot_seed(other) == playing.bot_seed(tables[0])


@pytest.mark.parametrize(
    ("absence", "gone"),
    [
        ({}, ()),
        ({"left": True}, (2,)),
        ({"player": "newcomer"}, (2,)),
        ({"stand_in": True, "timeouts": 2}, (2,)),
        ({"stand_in": True}, ()),
    ],
)
def test_who_is_gone_at_the_last_card(absence, gone):
    table = next(t for t, c, _ in evening(opened(target=1), 1) if c.apply(t, 0).phase == "over")
    seats = with_sitter(table.match.players, 2, replace(table.match.players[2], **absence))
    table = replace(table, seats=seats)
    move = playing.bot_move(table, table.deal.legal[0], timed_out=False, paced=True)
    assert move.apply(table, 0).match.gone == gone


def test_nobody_is_put_in_a_ranked_game_that_they_did_not_choose():
    *_, (table, _, _) = evening(opened(), 1, games=1)
    table = replace(table, options=Options(), seats=table.match.players)

    def ranked(table, online="ab"):
        presence = SCENE._replace(online=frozenset(online))
        return starting.start(table, table.settings, DRAW, presence, 0).match.ranked

    assert ranked(table)
    assert not ranked(table, online="a")
    public = replace(table, settings=Settings("public", 30))
    assert not ranked(public)
    assert ranked(replace(public, rematch=(2,)))
