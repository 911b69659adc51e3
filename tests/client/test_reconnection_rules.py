"""The decisions that the library and the load tool share. Nothing here touches a socket."""

import pytest

from belote_hub.client import reconnection
from belote_hub.client.reconnection import Reconnection, backoff


@pytest.fixture
def waits_count_rounds(monkeypatch):
    """The wait before the first round is 1, before the second 2, and so on."""
    monkeypatch.setattr(reconnection, "backoff", lambda rounds: rounds + 1)


def test_waits_are_spread_out_and_grow_to_a_bound():
    first, late = ([backoff(failures) for _ in range(500)] for failures in (0, 10_000))
    assert len(set(first)) == 500
    assert 0.2 < max(first) <= 0.25
    assert 4 < max(late) <= 5


def test_the_address_that_was_lost_comes_last_and_each_round_has_one_wait(waits_count_rounds):
    client = Reconnection("abc", {})
    tries = [(client.lost(None, now=0), client.address) for _ in range(5)]
    assert tries == [(1, "b"), (0, "c"), (0, "a"), (2, "b"), (0, "c")]


@pytest.mark.parametrize(
    ("close_code", "lasted", "waits"),
    [(None, 0.1, [1, 1, 1]), (1012, 60, [1, 1, 1]), (1012, 0.1, [1, 2, 3]), (4001, 60, [None] * 3)],
    ids=["a bad line", "restarts", "a hub that only sends clients on", "replaced"],
)
def test_the_wait_after_a_connection_that_worked(waits_count_rounds, close_code, lasted, waits):
    client = Reconnection("a", {})
    for wait in waits:
        client.succeeded(now=0)
        assert client.lost(close_code, now=lasted) == wait
