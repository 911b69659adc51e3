import random

import msgspec
import pytest

from belote_hub.client.fold import apply_events
from belote_hub.server.table.deal_facts import open_deals
from belote_hub.server.table.events import tell
from belote_hub.server.table.snapshot import snapshot
from support.records import random_options
from support.tables import PRESENCE, evening, opened

VIEWERS = (0, 1, 2, 3, None)


def as_sent(frame):
    return msgspec.json.decode(msgspec.json.encode(frame))


def test_a_snapshot_plus_events_equals_the_next_snapshot_for_every_viewer():
    told = set()
    for seed in range(20):
        first = opened(**random_options(random.Random(seed), target=300).to_dict())
        folded = {seat: as_sent(snapshot(first, PRESENCE, 0, seat, None)) for seat in VIEWERS}
        for seq, (before, change, at) in enumerate(evening(first, seed), 1):
            after = change.apply(before, at)
            public, private = tell(before, after, change, PRESENCE, PRESENCE)
            told |= {event["event"] for event in as_sent(public)}
            for seat, state in folded.items():
                apply_events(state, as_sent({"seq": seq, "events": private.get(seat, public)}))
                assert state == as_sent(snapshot(after, PRESENCE, seq, seat, None))
    assert told >= {"belote", "declared", "declarations", "clock", "seat", "game_over"}


@pytest.mark.parametrize("seed", range(6))
def test_belote_is_said_on_the_first_of_its_cards_and_rebelote_on_the_second(seed):
    for before, change, at in evening(opened(), seed, games=1):
        after = change.apply(before, at)
        events = as_sent(tell(before, after, change, PRESENCE, PRESENCE)[0])
        words = [event["word"] for event in events if event["event"] == "belote"]
        wanted = []
        if events and events[0]["event"] == "card":
            seat, card, trump = events[0]["seat"], events[0]["card"], after.deal.contract.trump
            played = [card for player, card in after.view(None).plays if player == seat]
            royals = {"K" + trump, "Q" + trump}
            if card in royals and royals <= {*played, *after.deal.hands[seat]}:
                wanted = ["rebelote" if royals <= set(played) else "belote"]
        assert words == wanted


@pytest.mark.parametrize("options", [{}, {"variant": "coinche", "no_and_all_trump": True}])
def test_a_finished_game_is_replayed_as_it_was_seen_at_the_table(options):
    seen, auto = [], []
    for before, change, at in evening(opened(deals=3, **options), seed=1, games=1):
        if getattr(change, "auto", False):
            auto.append(len(before.deal.moves))
        table = change.apply(before, at)
        if table.deal is not None and table.deal is not before.deal:
            shown = [as_sent(snapshot(table, PRESENCE, 0, seat, None)) for seat in range(4)]
            if not table.deal.bids:
                hands = [each["hand"] for each in shown]
            if table.turn is None:
                seen.append(shown[0]["deal"] | {"hands": hands, "auto": auto, "claimed": None})
                auto = []
    assert len(seen) > 1
    assert as_sent(open_deals(table.match)) == seen
