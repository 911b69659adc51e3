"""Coinche and house rules through the library."""

import asyncio
import random
from dataclasses import astuple, replace

import pytest

from belote_hub import rules
from belote_hub.client import Client, HubError
from belote_hub.rules import Options

CONTREE = Options.preset("contree")


async def four_at_a_table(hub, client, options):
    players = [await client(hub.url, rules=2) for _ in range(4)]
    room = (await players[0].create(options)).room
    for player in players[1:]:
        await player.join(room)
    await players[0].start()
    return players


def views_with_a_choice(record):
    whole = rules.replay(record)
    game = rules.Game(whole.options, whole.first_dealer)
    for deal in whole.deals:
        game = game.deal(deal.deck)
        for move in deal.moves:
            if game.legal != ("pass",):
                yield astuple(game.view(game.turn))
            game = game.play(move)


@pytest.mark.parametrize(
    ("options", "favourite"),
    [
        (Options.preset("coinche", deals=4, no_and_all_trump=True), "bid:80:AT"),
        (Options.preset("contree", deals=2, thrown_in="same_dealer", scoring="bid_only"), "double"),
        (Options(deals=2, no_and_all_trump=True, thrown_in="same_dealer", capot=162), "take:NT"),
        (Options(target=200, thrown_in="dealer_takes", rounding=True, safe_belote=False), "pass"),
    ],
)
async def test_views_scores_and_the_check_of_the_deals_follow_the_options(
    hub, client, options, favourite
):
    players, rng, seen = await four_at_a_table(hub, client, options), random.Random(1), []

    def choose(view):
        seen.append(astuple(view))
        if "pass" in view.legal and not players[view.seat].table.sheet:
            return "pass"  # The first deal is thrown in, where the options allow it.
        if favourite in view.legal:
            return favourite
        return "pass" if view.terms and "pass" in view.legal else rng.choice(view.legal)

    tables = await asyncio.gather(*(player.play(choose) for player in players))
    record = await players[0].record()
    game = rules.replay(record)
    assert game.options == options
    assert seen == list(views_with_a_choice(record))
    await players[0].configure(Options())
    for player, table in zip(players, tables, strict=True):
        await player.wait_for(lambda table: table.options == Options())
        assert (table.sheet, table.winner) == (game.scores, game.winner)
        assert astuple(table.view) == astuple(game.view(table.seat))
        assert await player.verify()


async def test_a_client_is_kept_from_coinche_unless_its_caller_says_rules_2(hub, client):
    host, old, new = await client(hub.url), await client(hub.url), await client(hub.url, rules=2)
    room = (await host.create(CONTREE, visibility="public")).room
    await old.create(Options(target=500))
    assert await old.list_rooms() == []
    with pytest.raises(HubError, match="upgrade") as refusal:
        await old.join(room)
    assert refusal.value.code == "unsupported"
    assert [each["room"] for each in await new.list_rooms()] == [room]
    assert (await new.join(room)).options == CONTREE
    with pytest.raises(ValueError, match="rules 1 to 2"):
        Client(hub.url, rules=3)


async def test_a_seated_host_who_passes_new_options_knows_them_from_then_on(hub, client):
    ana = await client(hub.url)
    table = await ana.create()
    await ana.configure({"variant": "Coinche"})
    assert table.options == Options(variant="coinche")
    ana._channel.drop()
    await ana.configure(coach=True)
    assert (ana.table.seat, ana.table.options.variant) == (0, "coinche")


async def test_a_whole_options_puts_back_every_default(hub, client):
    ana = await client(hub.url)
    table = await ana.create(replace(CONTREE, deals=3))
    await ana.configure(Options(target=700))
    assert table.options == Options(target=700)


async def test_coinche_has_a_rating_of_its_own(hub, client):
    ana = await client(hub.url)
    assert (await ana.board("rating_coinche"))["top"] == []
    assert (await ana.profile())["rating_coinche"] is None
