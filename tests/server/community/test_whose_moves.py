"""A review charges nobody with a stand-in's moves, or with another player's."""

import pytest

from belote_hub.server.community import analysis


@pytest.fixture
def judged(monkeypatch):
    """The deal and index of each move that the coach is asked about."""
    asked = []

    def judge(decision):
        asked.append((decision.deal, decision.index_in_deal))
        return analysis.Mark(*asked[-1], decision.played, decision.played, 0, {}, (), None)

    monkeypatch.setattr(analysis, "judge", judge)
    return asked


async def review(player, game, judged, **fields):
    judged.clear()
    player.frames.clear()
    await player.ok("review", game=game, **fields)
    return (await player.frame("review"))["seat"], list(judged)


async def test_a_stand_ins_moves_are_marked_and_not_judged(company, judged):
    [ana] = await company.table(1)
    await company.play_a_move([ana])
    await company.ok(ana, "stand_in", seat=0)
    await ana.until(lambda: ana.state["phase"] == "over")
    game, by_bot = ana.state["game"], [event for event in ana.events() if event.get("auto")]
    shown = await ana.ok("game", game=game, replay=True)
    skipped = {
        (n, i) for n, deal in enumerate(shown["record"]["deals"], 1) for i in deal.get("auto", ())
    }
    assert len(skipped) == len(by_bot) == sum(len(deal["auto"]) for deal in shown["replay"]) >= 7
    _, moves = await review(ana, game, judged)
    assert len(moves) <= 1 and not skipped.intersection(moves)


async def test_a_latecomer_and_the_player_before_each_get_their_own_moves(company, judged):
    ana, ben = players = await company.table(2, target=1000)
    while not (ben.my_turn and len(ben.my_turn["legal"]) > 1):
        await company.play_a_move(players)
    await company.play_a_move(players)
    await company.ok(ben, "leave")
    zoe = await company.guest()
    await zoe.ok("knock", room=ana.room, seat=1)
    await ana.ok("admit", player=zoe.player)
    await zoe.ok("join", room=ana.room)
    await company.finish([ana, zoe])
    game = ana.state["game"]
    [joined] = (await ana.ok("game", game=game))["summary"]["seats"][1]["joined"]
    _, before = await review(ben, game, judged)
    seat, after = await review(zoe, game, judged)
    assert seat == 1 and max(before) < (joined["deal"], joined["index"]) <= min(after)
