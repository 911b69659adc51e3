"""Giving a game up."""

import copy

import pytest

from belote_hub.client import Client
from belote_hub.rules import replay
from belote_hub.rules.fairness import verify_decks
from belote_hub.rules.record import dealt_only
from support.wire import make_moves, seat_table, whose_turn


@pytest.fixture
async def players(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    players = [await connect(hub) for _ in range(4)]
    await seat_table(players, target=1000)
    return players


async def concede(player, **fields):
    await player.ok("concede", game=player.state["game"], **fields)
    await player.ok("ping")


async def finish_deal(players):
    scored = len(players[0].state["sheet"])
    while len(players[0].state["sheet"]) == scored:
        await make_moves(players, 1)


async def test_the_team_ahead_loses_once_both_agree(players):
    while max(players[0].state["totals"]) < 500:
        await finish_deal(players)
    deals = len(players[0].state["sheet"])
    await make_moves(players, 3)
    totals = players[0].state["totals"]
    team = totals.index(max(totals))
    first, partner, opponent = players[team], players[team + 2], players[1 - team]
    await concede(first)
    await concede(opponent)
    await concede(first)
    assert (first.state["phase"], first.state["conceding"]) == ("playing", [team, 1 - team])
    await concede(partner)
    stopped = {"why": "conceded", "winner": 1 - team}
    over = await opponent.until(lambda: opponent.events("game_over"))
    assert (over[0]["stopped"], over[0]["winner"], over[0]["totals"]) == (stopped, 1 - team, totals)
    await concede(partner)

    record = (await first.ok("record", room=first.room))["record"]
    game = replay(record)
    assert (record["stopped"], len(record["deals"])) == (stopped, deals)
    assert (game.over, game.winner, list(game.totals)) == (True, 1 - team, totals)
    for player in players:
        profile = await player.ok("profile")
        won = player.state["seat"] % 2 != team
        assert (profile["played"], profile["ranked_wins"]) == (1, won)
        assert (profile["games"][0]["rating_change"] > 0, profile["games"][0]["stopped"]) == (
            won,
            stopped,
        )
        folded = copy.deepcopy(player.state)
        await player.ok("join", room=player.room)
        assert player.state == folded and (folded["deal"], folded["hand"]) == (None, [])

    for player in players:
        await player.ok("rematch", game=record["game"])
    await whose_turn(players)
    await first.until(lambda: first.state["deal"])
    assert (first.state["stopped"], first.state["conceding"]) == (None, [])


async def test_an_offer_ends_with_a_no_with_the_deal_or_when_the_partner_leaves(players):
    south, east, north, _ = players
    await concede(south)
    await concede(east, on=False)
    assert east.state["conceding"] == [0]
    await concede(north, on=False)
    assert north.state["conceding"] == []
    await concede(south)
    await finish_deal(players)
    assert south.state["conceding"] == []
    await concede(south)
    await north.ok("leave")
    await south.until(lambda: not south.state["conceding"])
    await concede(south)
    assert (south.state["phase"], south.state["winner"]) == ("over", 1)


async def test_a_partner_who_is_only_offline_must_still_agree(players):
    south, _, north, _ = players
    await north.cut()
    await south.until(lambda: not south.state["seats"][2]["online"])
    await south.ok("stand_in", seat=2)
    await concede(south)
    assert south.state["phase"] == "playing"


async def test_conceding_while_an_opponent_is_away_gives_them_no_loss(players):
    south, east, north, _ = players
    await east.ok("leave")
    await concede(south)
    await concede(north)
    await north.ok("game", game=north.state["game"])
    assert (await east.ok("profile"))["won"] == 1


async def test_an_early_concession_costs_the_losers_and_earns_the_winners_no_rank(players):
    await finish_deal(players)
    for player in players[::2]:
        await concede(player)
    await players[0].ok("game", game=players[0].state["game"])
    loser, winner = [await player.ok("profile") for player in players[:2]]
    assert (loser["played"], loser["won"]) == (1, 0) and loser["games"][0]["rating_change"] < 0
    assert (winner["won"], winner["ranked_wins"], winner["games"][0]["rating_change"]) == (
        1,
        0,
        None,
    )


async def test_a_game_conceded_in_its_first_deal_is_proved(start_hub, sqlite_url):
    hub = await start_hub(sqlite_url)
    async with Client(hub.url) as client:
        for _ in range(3):
            table = await client.solo(bots="basic")
            await client.wait_for(lambda table: table.legal)
            await client.concede()
            assert (table.winner, table.drawn) == (1, False) and await client.verify()
            record = await client.record()
            verify_decks(*dealt_only(record), record["fairness"])
        found = await client.game()
        assert (found["summary"]["won"], found["summary"]["abandoned"]) == (False, False)
        assert (await client.review())["decisions"] == 0
        await client.rematch()
        await client.wait_for(lambda table: table.legal)
        await client.concede()
        assert await client.verify()
