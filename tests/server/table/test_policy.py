import pytest
from msgspec.structs import replace

from belote_hub.protocol.errors import Refusal
from belote_hub.protocol.requests import Configure, SettingsPatch
from belote_hub.server.table import absence, seating, setup, starting
from belote_hub.server.table.agenda import Action, next_due
from belote_hub.server.timings import DAY, HOUR, Timings
from support.tables import DRAW, online, seated, started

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
    return starting.start(over(table), table.settings, DRAW, online("a"), 0)


@pytest.mark.parametrize(
    ("action", "kinds"),
    [
        (lambda t: seating.sit(over(t), "b", "Bo", None), "solo friends public quick"),
        (lambda t: seating.watch(t, "b", 0, giving_up_seat=False), "solo friends public quick"),
        (lambda t: setup.require_host(t, "a"), "solo friends public daily"),
        (lambda t: configured(t, coach=True), "solo friends public"),
        (start_again, "solo friends public"),
        (lambda t: starting.vote_rematch(over(t), "a", DRAW.game), "solo friends public quick"),
        (lambda t: absence.pause(started(t), "a", True), "solo friends"),
        (lambda t: absence.call_stand_in(started(t), "a", 0, True, online("a"), 0), "solo friends"),
        (lambda t: absence.knock(started(t), "b", "Bo", 1, online("a")), "solo friends"),
    ],
    ids=["sit", "watch", "host", "configure", "start", "rematch", "pause", "stand-in", "knock"],
)
def test_what_each_kind_of_table_allows(action, kinds):
    def allows(table):
        try:
            action(table)
        except Refusal:
            return False
        return True

    assert [kind for kind, table in TABLES.items() if allows(table)] == kinds.split()


def test_alone_at_a_private_table_one_has_the_coach_but_never_in_a_daily():
    assert [kind for kind, t in TABLES.items() if started(t).match.coach] == ["solo", "friends"]


def test_only_strangers_lose_their_seat_by_being_offline_between_games():
    def unseats(table):
        table = replace(table, seats=seated("ab").seats)
        due = next_due(table, online("a")._replace(away_since={"b": 0}), Timings(), 1)
        return due is not None and due.action is Action.UNSEAT

    assert [kind for kind, table in TABLES.items() if unseats(table)] == ["public", "quick"]


@pytest.mark.parametrize("kind", ["solo", "friends"])
def test_the_hosts_choice_of_visibility_changes_the_policy(kind):
    def facts(table):
        return table.policy.listed, table.policy.life(Timings()), table.settings.clock

    public = configured(TABLES[kind], visibility="public")
    assert facts(public) == (True, HOUR, 30)
    assert facts(configured(public, clock=0, coach=True)) == (True, HOUR, 30)
    assert facts(configured(public, visibility="private")) == (False, 7 * DAY, 0)


def test_the_policy_decides_and_not_the_label():
    table = replace(TABLES["daily"], policy=TABLES["friends"].policy)
    assert seating.free_seats(table) == [1, 2, 3]
    assert started(table).match.fairness.label == DRAW.game
