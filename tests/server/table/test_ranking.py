import pytest
from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules import Options
from belote_hub.server.community.days import Day
from belote_hub.server.table import absence, latecomers, playing, ranking, seating, starting
from belote_hub.server.table.state import Settings, with_sitter
from belote_hub.server.table.stored_rules import StoredOptions
from support.tables import RANDOMNESS, dealt, evening, online, opened, seated, started

DAY = Day(22_000, "ab" * 32, "key", 1, StoredOptions())


def is_ranked(table, here="abcd"):
    return started(table, here).match.ranked


def ended(table, **changes):
    return replace(started(table).match, ended=1000, **changes)


@pytest.mark.parametrize(("target", "ranked"), [(500, False), (1000, True), (1500, True)])
def test_the_target_is_1000_or_1500(target, ranked):
    assert is_ranked(seated("a", options=Options(target=target))) == ranked


def test_tie_and_undertrump_are_the_defaults():
    assert not is_ranked(seated("a", options=Options(tie="made")))
    assert not is_ranked(seated("a", options=Options(undertrump=False)))


def test_declarations_may_be_off():
    assert is_ranked(seated("ab", options=Options(declarations=False)))


def test_the_bots_that_are_seated_are_experts():
    assert not is_ranked(seated("a", bots=("expert", "basic", "expert", "expert")))
    assert is_ranked(seated("abcd", bots=("basic",) * 4))


def test_the_coach_is_off_with_several_people_but_may_be_on_alone():
    assert not is_ranked(seated("ab", coach=True))
    assert is_ranked(seated("a", coach=True))


@pytest.mark.parametrize(("clock", "ranked"), [(0, True), (9, False), (10, True)])
def test_a_clock_gives_several_people_at_least_ten_seconds(clock, ranked):
    assert is_ranked(seated("abcd", clock=clock)) == ranked
    assert is_ranked(seated("a", clock=clock))


def test_several_people_are_all_connected():
    assert not is_ranked(seated("ab"), here="a")


@pytest.mark.parametrize(
    ("clock", "ranked"), [(0, False), (9, False), (10, True), (60, True), (61, False)]
)
@pytest.mark.parametrize("players", ["a", "abcd"])
def test_in_a_room_that_was_ever_public_the_clock_is_10_to_60_seconds(players, clock, ranked):
    assert is_ranked(replace(seated(players, clock=clock), policy_name="once_public")) == ranked


def test_the_bots_that_start_names_are_terms_too():
    table = seated("ab", bots=("basic",) * 4)
    start = starting.start(table, Settings(), RANDOMNESS, online("ab"), 0, starter="a")
    assert start.match.unranked == "unasked"


def test_a_stranger_who_is_offline_at_the_start_cannot_lose_or_unrank_the_game():
    match = started(seated("abcd", visibility="public"), here="abd").match
    assert (match.ranked, match.unrated, match.spared) == (True, "offline", (2,))


@pytest.mark.parametrize(
    ("addresses", "rated"),
    [
        ("wxyz", True),
        ("xxxx", True),
        ("xyxz", True),
        ("xyxy", True),
        ("xxxy", False),
        ("xxyz", False),
        ("xyzx", False),
        ("xxyy", False),
    ],
)
def test_opponents_who_share_an_address_unrate_a_strangers_game(addresses, rated):
    presence = online("abcd")._replace(addresses=dict(zip("abcd", addresses, strict=True)))
    match = started(seated("abcd", visibility="public"), presence).match
    assert (match.ranked, ranking.is_rated(match)) == (True, rated)
    assert ranking.is_rated(started(seated("abcd"), presence).match)


def test_a_game_that_starts_by_itself_with_busy_bots_is_unranked():
    table = seated("ab", kind="quick", visibility="public")
    start = starting.start(table, table.settings, RANDOMNESS, online("ab"), 0)
    assert ranking.needs_experts(start.match)
    assert not ranking.with_busy_bots(start).match.ranked


def test_only_a_ranked_game_with_bots_needs_experts():
    assert not ranking.needs_experts(started(seated("abcd")).match)
    assert not ranking.needs_experts(started(seated("ab", coach=True)).match)


def test_bots_hurry_only_in_an_unranked_game_and_never_in_a_daily():
    assert ranking.bots_may_hurry(started(seated("ab", coach=True)))
    assert not ranking.bots_may_hurry(started(seated("ab")))
    assert not ranking.bots_may_hurry(DAY.replay_table("a", "Ana", "game", 0))


def test_a_daily_attempt_is_ranked_and_a_replay_is_not():
    assert DAY.attempt_table("a", "Ana", "game", 0).match.ranked
    assert not DAY.replay_table("a", "Ana", "game", 0).match.ranked


def test_a_daily_in_play_is_unranked_when_its_day_closes_but_not_a_finished_one():
    table = DAY.attempt_table("a", "Ana", "game", 0)
    assert not ranking.after_day_closed(table).apply(table, 0).match.ranked
    assert ranking.after_day_closed(replace(table, match=replace(table.match, ended=1))) is None


def test_a_daily_counts_only_if_it_ends_before_its_day_closes():
    assert ranking.ended_ranked(ended(seated("a")), day_closes=1001)
    assert not ranking.ended_ranked(ended(seated("a")), day_closes=1000)


def test_a_hint_unranks_the_game_once():
    table = dealt(seated("a"), first_turn=0)
    table = playing.hint(table, "a", table.turn_number).apply(table, 0)
    assert not table.match.ranked
    assert playing.hint(table, "a", table.turn_number) is None


def admitted(table, seat, presence):
    presence = presence._replace(asking=frozenset("z"))
    table = latecomers.knock(table, "z", "Zoé", seat, presence).apply(table, 0)
    return latecomers.admit(table, "a", "z", True, presence, long_absent=()).apply(table, 0)


def test_a_lone_player_unranks_their_game_by_giving_a_bots_seat_away():
    assert admitted(started(seated("a")), 2, online("a")).match.unranked == "newcomer"


def test_with_several_people_the_hosts_opponents_can_still_win_and_no_longer_lose():
    match = admitted(started(seated("abc")), 3, online("abc")).match
    assert match.ranked and ranking.won(replace(match, winner=1), 1)
    assert [ranking.is_void(replace(match, winner=0), seat) for seat in range(3)] == [
        False,
        True,
        False,
    ]
    assert not any(ranking.is_void(replace(match, winner=1), seat) for seat in range(3))


def test_taking_a_persons_seat_does_not_unrank_the_game():
    table = started(seated("ab"))
    table = seating.leave(table, "b", online("a")).apply(table, 0)
    assert admitted(table, 1, online("a")).match.ranked


def test_in_a_ranked_game_a_player_has_time_to_come_back_to_their_seat():
    with pytest.raises(Refusal) as refused:
        admitted(started(seated("ab")), 1, online("a")._replace(away_since={"b": 1}))
    assert refused.value.code is Code.NOT_IDLE


def test_only_a_ranked_game_among_four_people_is_rated():
    assert ranking.is_rated(ended(seated("abcd")))
    assert not ranking.is_rated(ended(seated("abc")))
    assert not ranking.is_rated(ended(seated("abcd", coach=True)))


@pytest.mark.parametrize(
    ("absence", "gone"),
    [
        pytest.param({}, (), id="playing"),
        pytest.param({"left": True}, (2,), id="left"),
        pytest.param({"player": "newcomer"}, (2,), id="replaced"),
        pytest.param({"stand_in": True, "timeouts": 2}, (2,), id="two turns by a stand-in"),
        pytest.param({"stand_in": True}, (), id="one card by a stand-in"),
    ],
)
def test_who_is_gone_at_the_last_card(absence, gone):
    table = next(t for t, c, _ in evening(opened(target=1), 1) if c.apply(t, 0).phase == "over")
    seats = with_sitter(table.match.players, 2, replace(table.match.players[2], **absence))
    table = replace(table, seats=seats)
    move = playing.bot_move(table, table.deal.legal[0], timed_out=False, paced=True)
    assert move.apply(table, 0).match.gone == gone


def test_whoever_is_gone_loses_though_their_team_wins():
    match = ended(seated("abcd"), winner=0, gone=(2,))
    assert [ranking.won(match, seat) for seat in range(4)] == [True, False, False, False]
    assert [ranking.winner_for(match, seat) for seat in range(4)] == [0, 0, 1, 0]


def test_a_game_with_no_winner_is_a_loss_only_for_whoever_is_gone():
    match = ended(seated("abcd"), winner=None, gone=(1,))
    assert [ranking.winner_for(match, seat) for seat in range(4)] == [None, 0, None, None]


def abandoned(table, *, walked_away):
    gone = ranking.deserters(table, walked_away=walked_away)
    return ranking.abandoned(replace(table.match, gone=gone), 5)


def test_a_game_that_all_walked_away_from_is_a_ranked_loss_for_all():
    match = abandoned(started(seated("abcd")), walked_away=True)
    assert ranking.is_rated(match)
    assert [ranking.winner_for(match, seat) for seat in range(4)] == [1, 0, 1, 0]


def test_any_other_lost_game_is_void_but_for_whoever_had_left():
    table = started(seated("abcd"))
    assert abandoned(table, walked_away=False) is None
    match = abandoned(seating.leave(table, "b", online("a")).apply(table, 0), walked_away=False)
    assert [ranking.is_void(match, seat) for seat in range(4)] == [True, False, True, True]


def test_a_game_abandoned_alone_is_unranked():
    assert not abandoned(started(seated("a")), walked_away=True).ranked


@pytest.mark.parametrize(("deals_later", "away", "timeouts"), [(0, "", 0), (0, "b", 1), (1, "", 1)])
def test_a_stand_in_that_an_opponent_calls_counts_from_the_next_deal_or_a_long_absence(
    deals_later, away, timeouts
):
    table = dealt(seated("ab"), first_turn=1)
    table = absence.call_stand_in(table, "a", 1, True, online("a"), long_turn=False).apply(table, 0)
    table = replace(table, deal_number=table.deal_number + deals_later)
    move = playing.bot_move(table, "pass", set(away), timed_out=False, paced=False)
    assert move.apply(table, 0).sitter(1).timeouts == timeouts
