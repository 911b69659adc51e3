from belote_hub.rules import shuffle
from support.wire import seat_table

NONCES = ["a" * 32, "b" * 32]


async def begin(hub, connect):
    players = [await connect(hub, nonces=True), await connect(hub, nonces=True), await connect(hub)]
    await seat_table(players, start=False)
    await players[0].ok("start", bots="basic")
    game = await players[2].until(lambda: players[2].state["game"])
    return players, game


async def test_nonces_are_promised_then_revealed_and_then_the_deal_comes(hub, connect):
    players, game = await begin(hub, connect)
    first, second, plain = players
    assert plain.state["fairness"]["expected"] == [0, 1]
    promises = [shuffle.promise(nonce) for nonce in NONCES]

    await first.ok("promise", game=game, hash=promises[0])
    await first.ok("promise", game=game, hash=promises[0])
    assert await first.error("promise", game=game, hash=promises[1]) == "bad_nonce"
    assert await first.error("nonce", game=game, nonce=NONCES[0]) == "not_allowed"
    assert await plain.error("promise", game=game, hash=promises[0]) == "too_late"
    await second.ok("promise", game=game, hash=promises[1])

    assert await first.error("nonce", game=game, nonce=NONCES[1]) == "bad_nonce"
    await first.ok("nonce", game=game, nonce=NONCES[0])
    await second.ok("join", room=second.room)
    assert (second.state["deal"], second.state["fairness"]["nonces"]) == (None, [None] * 4)
    await second.ok("nonce", game=game, nonce=NONCES[1])
    await plain.until(lambda: plain.state["deal"])
    assert plain.state["fairness"]["nonces"] == [*NONCES, None, None]
    await second.ok("nonce", game=game, nonce=NONCES[1])


async def test_the_deal_waits_six_seconds_for_a_connected_clients_promise(clock, hub, connect):
    (first, *_), game = await begin(hub, connect)
    await clock.advance(5.8)
    assert first.state["deal"] is None

    await clock.advance(0.2)
    await first.until(lambda: first.state["deal"])
    assert await first.error("promise", game=game, hash="0" * 64) == "too_late"


async def test_after_ten_seconds_a_promise_without_its_nonce_stays_on_show(clock, hub, connect):
    players, game = await begin(hub, connect)
    for player, nonce in zip(players, NONCES, strict=False):
        await player.ok("promise", game=game, hash=shuffle.promise(nonce))
    await clock.advance(9.8)
    assert players[2].state["deal"] is None

    await clock.advance(0.2)
    await players[2].until(lambda: players[2].state["deal"])
    fairness = players[2].state["fairness"]
    assert (fairness["promises"].count(None), fairness["nonces"].count(None)) == (2, 4)
    assert await players[0].error("nonce", game=game, nonce=NONCES[0]) == "too_late"


async def test_a_slow_phone_takes_part_and_one_that_has_gone_is_not_waited_for(clock, hub, connect):
    (slow, gone, plain), game = await begin(hub, connect)
    await clock.advance(4)
    await slow.ok("promise", game=game, hash=shuffle.promise(NONCES[0]))
    await gone.close()
    await slow.until(lambda: slow.state["fairness"]["stage"] == "revealing")
    await clock.advance(4)
    await slow.ok("nonce", game=game, nonce=NONCES[0])
    await plain.until(lambda: plain.state["deal"])
    assert plain.state["fairness"]["nonces"] == [NONCES[0], None, None, None]
