from typing import get_args

import pytest
from msgspec import UNSET, msgpack, to_builtins
from msgspec.structs import replace

from belote_hub.protocol.allowances import Allowance, allows
from belote_hub.protocol.errors import Refusal
from belote_hub.protocol.requests import Configure, SettingsPatch
from belote_hub.protocol.shapes import Listing
from belote_hub.server.table import absence, latecomers, log, policy, seating, setup, starting
from belote_hub.server.table.agenda import Action, next_due
from belote_hub.server.table.changes import Opened
from belote_hub.server.table.events import tell_differences
from belote_hub.server.table.snapshot import room_listing, snapshot
from belote_hub.server.timings import DAY, HOUR, Timings
from support.tables import RANDOMNESS, SAME_CLOCK, online, seated, started

TABLES = {
    "solo": seated("a", kind="solo", clock=30),
    "friends": seated("a", clock=30),
    "public": seated("a", visibility="public"),
    "quick": seated("a", kind="quick", visibility="public"),
    "daily": seated("a", kind="daily", clock=30),
}


def over(table):
    table = started(table)
    return replace(table, match=replace(table.match, ended=1, settled=True))


def configured(table, **settings):
    return setup.configure(table, "a", Configure(settings=SettingsPatch(**settings))).apply(
        table, 0
    )


def start_again(table):
    setup.require_host(table, "a")
    return starting.start(over(table), table.settings, RANDOMNESS, online("a"), 0)


@pytest.mark.parametrize(
    ("action", "kinds"),
    [
        (lambda t: seating.sit(over(t), "b", "Bo", seating.Arrival()), "solo friends public quick"),
        (lambda t: seating.watch(t, "b", 0, giving_up_seat=False), "solo friends public quick"),
        (lambda t: setup.require_host(t, "a"), "solo friends public daily"),
        (lambda t: configured(t, coach=True), "solo friends public"),
        (start_again, "solo friends public"),
        (
            lambda t: starting.vote_rematch(over(t), "a", RANDOMNESS.game, None),
            "solo friends public quick",
        ),
        (lambda t: absence.pause(started(t), "a", True, None, 0), "solo friends"),
        (
            lambda t: absence.call_stand_in(started(t), "a", 0, True, online("a"), long_turn=False),
            "solo friends",
        ),
        (lambda t: latecomers.knock(started(t), "b", "Bo", 1, online("a")), "solo friends"),
        (lambda t: latecomers.reserve(started(t), "b", "Bo", None), "public quick"),
    ],
    ids=[
        "sit",
        "watch",
        "host",
        "configure",
        "start",
        "rematch",
        "pause",
        "stand-in",
        "knock",
        "reserve",
    ],
)
def test_what_each_kind_of_table_allows(action, kinds):
    def succeeds(table):
        try:
            action(table)
        except Refusal:
            return False
        return True

    assert [kind for kind, table in TABLES.items() if succeeds(table)] == kinds.split()


def test_alone_at_a_private_table_one_has_the_coach_but_never_in_a_daily():
    assert [kind for kind, t in TABLES.items() if started(t).match.coach] == ["solo", "friends"]


def test_only_strangers_lose_their_seat_by_being_offline_between_games():
    def unseats(table):
        table = replace(table, seats=seated("ab").seats)
        due = next_due(table, online("a")._replace(away_since={"b": 0}), SAME_CLOCK, Timings(), 1)
        return due is not None and due.action is Action.UNSEAT

    assert [kind for kind, table in TABLES.items() if unseats(table)] == ["public", "quick"]


@pytest.mark.parametrize("kind", ["solo", "friends"])
def test_the_hosts_choice_of_visibility_changes_the_policy(kind):
    def facts(table):
        return (
            table.policy.listed,
            table.policy.life(Timings(), playing=False),
            table.settings.clock,
        )

    public = configured(TABLES[kind], visibility="public")
    assert facts(public) == (True, HOUR, 30)
    assert facts(configured(public, clock=0, coach=True)) == (True, HOUR, 30)
    assert facts(configured(public, visibility="private")) == (False, 7 * DAY, 0)


@pytest.mark.parametrize("name", ["quick", "daily"])
@pytest.mark.parametrize("visibility", ["private", "public"])
def test_any_other_policy_is_kept_whatever_the_visibility(name, visibility):
    assert policy.with_visibility(name, visibility) == name


def test_a_stored_table_follows_its_policy_as_the_code_has_it_today(monkeypatch):
    assert set(policy.POLICIES) == set(get_args(policy.PolicyName))
    stored = [log.pack(log.body_for(1, TABLES[kind], Opened(), 0)) for kind in ("solo", "daily")]
    monkeypatch.setitem(policy.POLICIES, "daily", replace(TABLES["daily"].policy, listed=True))
    assert [log.rebuild([entry]).policy.listed for entry in stored] == [False, True]


@pytest.mark.parametrize("kind", TABLES)
def test_clients_work_out_the_same_for_a_hub_that_does_not_say_what_is_allowed(kind):
    table, presence = TABLES[kind], online("a")
    later = "reserve", "undo", "concede", "chat", "chat_after_game"  # That hub has none of these.
    for shown in snapshot(table, presence, 1, 0, 1), room_listing(table, presence):
        frame = to_builtins(shown)
        said = [what for what in frame.pop("allows") if what not in later]
        assert [what for what in get_args(Allowance) if allows(frame, what)] == said


def test_clients_go_by_what_the_hub_says_is_allowed_and_not_by_the_label():
    table = replace(TABLES["daily"], policy_name="friends")
    assert allows(to_builtins(snapshot(table, online("a"), 1, 0, 1)), "rematch")


def test_a_room_event_says_what_is_allowed_once_the_visibility_changes():
    private, presence = TABLES["friends"], online("a")
    public = configured(private, visibility="public")
    [event] = tell_differences(private, presence, public, presence)
    assert " ".join(event.allows) == (
        "invite configure rematch own_secret reserve concede chat_after_game"
    )


@pytest.mark.parametrize("said", [{}, {"allows": ["invite", "sing"]}], ids=["older", "newer"])
def test_another_releases_listing_is_passed_on_as_it_is(said):
    stored = to_builtins(replace(room_listing(TABLES["public"], online("a")), allows=UNSET)) | said
    listing = msgpack.decode(msgpack.encode(stored), type=Listing)
    assert msgpack.decode(msgpack.encode(listing)) == msgpack.decode(msgpack.encode(stored))


def test_the_policy_decides_and_not_the_label():
    table = replace(TABLES["daily"], policy_name="friends")
    assert seating.free_seats(table) == [1, 2, 3]
    assert started(table).match.fairness.label == RANDOMNESS.game
