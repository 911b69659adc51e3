import itertools
import json
import random
import re
import secrets

import pytest

from belote_hub.rules import DECK, Deal, shuffle
from belote_hub.server.hub import randomness
from belote_hub.server.table.starting import Randomness
from support.records import random_move, random_options
from support.wire import make_moves, seat_table, whose_turn

# South leads and takes hearts. Everybody follows to two rounds of spades. East's tierce loses to
# South's cinquante, and North has belote.
HANDS = {
    0: "AS TS 7H 8H 9H TH 7C 7D",
    1: "7S 8S 8D 9D TD JH AC QC",
    2: "9S JS KH QH AD JD KC 9C",
    3: "QS KS AH QD KD 8C TC JC",
}
MOVES = "take:H AS 7S 9S QS TS 8S JS KS"


def deck_for(hands):
    """With West dealing, and South taking the turned card."""
    cards = {seat: hand.split() for seat, hand in hands.items()}
    first = [cards[seat][:3] for seat in range(4)] + [cards[seat][3:5] for seat in range(4)]
    return tuple(itertools.chain(*first, *(cards[seat][5:] for seat in range(4))))


def swapped(*pairs):
    other = dict(pairs) | {b: a for a, b in pairs}
    return tuple(other.get(card, card) for card in deck_for(HANDS))


# For each viewer, a deck that differs only in cards they never see, and in nothing announced.
SWAPS = {
    "player": swapped(("AC", "KC"), ("JH", "AH"), ("QH", "QC"), ("9C", "AD")),
    "spectator": swapped(("7D", "AD"), ("JH", "AH"), ("QH", "QC")),
}


async def frames_seen(hub, connect, monkeypatch, deck, viewer):
    monkeypatch.setattr(shuffle, "shuffled_deck", lambda seed, index: deck)
    monkeypatch.setattr(shuffle, "first_dealer", lambda seed: 3)
    monkeypatch.setattr(
        randomness, "new_randomness", lambda: Randomness("game", secrets.token_hex(32), "key")
    )
    players = [await connect(hub, name=f"P{seat}") for seat in range(4)]
    # The spectator is East on a second connection, who must learn nothing more that way.
    watcher = await connect(hub, token=players[1].token)
    room = await seat_table(players, start=False, visibility="public")
    await watcher.ok("watch", room=room)
    me = players[0] if viewer == "player" else watcher
    await me.until(lambda: me.state["spectators"] == 1)
    me.frames.clear()

    await players[0].ok("start")
    for move in MOVES.split():
        mover = await whose_turn(players)
        await me.until(lambda mover=mover: me.state["seq"] == mover.state["seq"])
        for card in ("AC", "KC", "JH"):
            await me.ask("move", turn=mover.my_turn["number"], move=card)
        await me.ask("peek", room=room)
        await me.ok("join" if viewer == "player" else "watch", room=room)
        await mover.move(lambda legal, move=move: move)
    await me.until(lambda: len(me.state["deal"]["tricks"]) == 2)
    listed = [entry for entry in (await me.ok("list"))["rooms"] if entry["room"] == room]

    text = json.dumps([me.frames[:-1], listed]).replace(room, "ROOM")
    text = text.replace(me.state["link_key"], "KEY")
    for seat, player in enumerate(players):
        text = text.replace(player.player, f"PLAYER{seat}")
    return text.replace(me.state["fairness"]["commitment"], "COMMITMENT")


@pytest.mark.parametrize("viewer", SWAPS)
async def test_with_unseen_cards_swapped_the_frames_are_the_same(hub, connect, monkeypatch, viewer):
    deck, other = deck_for(HANDS), SWAPS[viewer]
    hands = Deal.start(deck, 3).play("take:H").hands
    assert [sorted(hand) for hand in hands] == [sorted(hand.split()) for hand in HANDS.values()]
    first = await frames_seen(hub, connect, monkeypatch, deck, viewer)
    assert '"declarations", "team": 0' in first
    assert first == await frames_seen(hub, connect, monkeypatch, other, viewer)
    # The comparison does see a difference in cards that the viewer has seen.
    assert first != await frames_seen(hub, connect, monkeypatch, swapped(("9H", "9D")), viewer)


@pytest.mark.parametrize("seed", range(6))
async def test_no_frame_holds_a_card_before_the_viewer_may_know_it(company, seed):
    rng = random.Random(seed)
    options = random_options(rng, variant=("classic", "coinche")[seed % 2], target=5000, deals=0)
    *players, spectator = [await company.guest(rules=2) for _ in range(5)]
    await spectator.ok("watch", room=await seat_table(players, options=options.to_dict()))

    def choose(legal):
        """The first to speak bids, so that the deal is not thrown in."""
        return random_move(rng, legal if spectator.state["deal"]["bids"] else legal[1:])

    await spectator.until(lambda: spectator.state["deal"])
    while len(spectator.state["deal"]["tricks"]) < 7:
        await make_moves(players, 1, choose)
        await spectator.until(lambda: spectator.state["seq"] == players[0].state["seq"])
        deal = spectator.state["deal"]
        shown = (deal["declarations"] or {"shown": []})["shown"]
        public = {deal["upcard"], *(card for item in shown for card in item["cards"])}
        hidden = {card for player in players for card in player.state["hand"]} - public
        for viewer in (*players, spectator):
            told = set(re.findall(r'"(\w\w)"', json.dumps(viewer.frames))) & set(DECK)
            assert told & hidden == set(viewer.state["hand"]) - public
            assert viewer.state["fairness"]["secret"] is None


async def test_tokens_are_stored_only_as_hashes(start_hub, redis_url, shared_redis, connect):
    guest = await connect(await start_hub(redis_url), name="Findable")
    await seat_table([guest])
    with shared_redis.client() as redis:
        redis.config_set("rdbcompression", "no")
        stored = b"".join(key + (redis.dump(key) or b"") for key in redis.scan_iter())
    assert b"Findable" in stored
    assert guest.token.encode() not in stored
