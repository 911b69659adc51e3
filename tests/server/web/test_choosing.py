"""Choosing a game and its house rules, and seeing them before sitting down."""

import random
import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from belote_hub.rules.options import CHOICES, DEFAULTS, PRESETS, Options, nearest_preset
from belote_hub.server.table.ranking import _has_standard_rules
from support.browser import BRISK
from support.browser_community import as_player, store_game
from support.community import played_game, use_quick_experts
from support.records import random_options

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_page_and_python_agree_on_a_games_name_and_whether_it_is_ranked(call):
    values = {"target": (500, 1000, 1500, 2000), "deals": (0, 1, 12), **CHOICES}
    rng = random.Random(1)
    cases = [random_options(rng) for _ in range(200)] + [
        replace(preset, **{name: value})
        for preset in PRESETS.values()
        for name in DEFAULTS
        for value in values.get(name, (True, False))
    ]
    script = "args.map((each) => [m.nearestPreset(each), m.canBeRanked(each), m.everyOption(each)])"
    found = await call("core/games.js", script, *(options.to_dict() for options in cases))
    for options, (nearest, ranked, every) in zip(cases, found, strict=True):
        game, changed = nearest_preset(options)
        assert nearest == {"game": game, "changed": list(changed)}
        assert ranked == _has_standard_rules(options)
        assert every == options.to_dict(every=True)


def last_options(visitor, request):
    return Options.from_dict(visitor.requests(request)[-1]["options"])


async def test_home_keeps_a_released_browsers_options_and_plays_the_chosen_game(hub, visit):
    released = {"target": 500, "declarations": False, "tie": "made", "undertrump": True}
    me = await visit(hub.http_url, {"options": released, "houseRules": {"sets": [7, {"name": 1}]}})
    await expect(me(".play-now")).to_contain_text("Belote · to 500 · House rules")
    await me("[value=belote]").press("ArrowRight")
    await me.page.keyboard.press("ArrowRight")
    await expect(me(".daily-tile")).to_contain_text("Classic Belote")
    await me.page.reload()
    await me.button("Play now").click()
    await expect(me(".hand .card")).to_have_count(8)
    assert last_options(me, "solo") == PRESETS["contree"]

    await me.page.go_back()
    await expect(me(".resumable .game")).to_have_text("Contrée · to 2000")
    await me("[value=belote]").check()
    await me.button("Play now").click()
    await me(".table").wait_for()
    assert last_options(me, "solo") == Options(**released)
    # A hub from before Coinche refuses an option that it does not know.
    assert me.requests("solo")[-1]["options"].keys() <= released.keys()


async def test_house_rules_are_changed_saved_used_again_and_deleted(hub, visit):
    me = await visit(hub.http_url, {"options": {}, "settings": {"clock": 120}})
    label, note = me.page.get_by_label, me(".ranking-note")
    await me.button("Play with friends").click()
    await expect(note).to_have_text("These rules can be ranked.")
    await label("Public table").check()
    await expect(note).to_contain_text("at most 60 s")
    await label("Public table").uncheck()
    await me(".house-rules summary").click()
    await expect(me(".house-rules")).to_contain_text("Dealer must take")
    await me("dialog [value=coinche]").check()
    await expect(me(".house-rules")).not_to_contain_text(re.compile("Dealer must take|Capot"))
    await label("The bid alone", exact=True).check()
    await expect(label("1000", exact=True)).to_be_checked()
    await expect(note).to_contain_text("Unranked: ranked Coinche and Contrée are to 2000")
    await label("Deals", exact=True).check()
    await me.page.get_by_role("combobox", name="Number of deals").select_option("8")
    await label("Keep these rules").fill(" <b>Friday ")
    await me.page.keyboard.press("Enter")
    await expect(me(".saving p")).to_be_focused()

    await me.page.reload()
    await me.button("Play with friends").click()
    await me(".saved-set .button").click()
    await expect(me("[aria-pressed=true]")).to_have_text("<b>Friday")
    await me.button("Delete").click()
    await me.button("Delete").click()
    await expect(me(".saved-set")).to_have_count(0)
    await me.button("Open the table").click()
    await expect(me(".terms li")).to_have_text(["8 deals", "Only the bid scores", "120 s a turn"])
    wanted = Options.preset("coinche", scoring="bid_only", target=1000, deals=8)
    assert last_options(me, "create") == wanted


async def test_a_friend_sees_the_game_at_the_door_and_when_the_host_changes_it(hub, visit, connect):
    options = Options.preset("contree", no_and_all_trump=True).to_dict()
    host = await visit(hub.http_url, {"options": options})
    await host.button("Play with friends").click()
    await host.button("Open the table").click()
    await host(".terms").wait_for()
    friend = await visit(host.page.url)
    await expect(friend(".door .game")).to_have_text("Contrée · to 2000 · No-trump and all-trump")
    await friend.button("How to play").click()
    await expect(friend("dialog [value=contree]")).to_be_checked()
    await expect(friend("[data-topic=differences] dt")).to_have_text(["No-trump and all-trump"])
    await friend.page.keyboard.press("Escape")
    await friend.sit()

    async def change_to(game):
        await host.button("Change").click()
        await host(f"dialog [value={game}]").check()
        await host.button("Save").click()

    await change_to("belote")
    await expect(friend("#toast")).to_have_text("The game is now: Belote · to 1000")
    await expect(friend(".terms li")).to_have_text(["to 1000"])

    old_program = await connect(hub, rules=1)
    await old_program.ok("join", room=host.page.url.split("=")[-1])
    await change_to("coinche")
    await expect(host("#toast")).to_contain_text("older program")
    await expect(host(".terms > b")).to_have_text("Belote")


async def test_quick_play_and_another_table_keep_to_the_chosen_game(
    start_hub, visit, connect, monkeypatch
):
    use_quick_experts(monkeypatch)
    hub = await start_hub(timings=replace(BRISK, quick_wait=0))
    for name, game in ("Ana", "coinche"), ("Bo", "belote"):
        other = await connect(hub, name=name, rules=2)
        await other.ok("quick", options=PRESETS[game].to_dict())
        await other.until(lambda other=other: other.state and other.state["phase"] == "playing")

    me = await visit(hub.http_url, {"options": Options.preset("coinche", deals=2).to_dict()})
    await me.button("Quick play").click()
    await expect(me(".door .listing")).to_contain_text(re.compile("Ana.*Coinche · to 2000"))
    await me.page.evaluate("localStorage['belote.1.options'] = '{}'")
    await me.button("Play at a new table").click()
    await me(".table").wait_for()
    assert last_options(me, "quick") == PRESETS["coinche"]

    await me.page.goto(hub.http_url)
    await me("[value=contree]").check()
    await me.button("Quick play").click()
    await me(".table").wait_for()
    assert last_options(me, "quick") == PRESETS["contree"]


async def test_the_profile_has_a_draw_and_a_second_rating_with_its_board(
    hub, visit, connect, cleanup
):
    me = await visit(hub.http_url, {"name": "Ana"})
    own = await as_player(me, hub)
    cleanup.push_async_callback(own.close)
    players = [own.player, *[(await connect(hub)).player for _ in range(3)]]
    await store_game(hub, played_game(options=PRESETS["contree"]), players)
    short = Options.preset("contree", deals=2, scoring="bid_only")
    games = (played_game(seed, options=short) for seed in range(200))
    await store_game(hub, next(game for game in games if game.match.winner is None), players)

    await me.page.goto(f"{hub.http_url}#profile")
    draw = me(".games li:has(.draw)")
    await expect(draw).to_contain_text("Contrée · 2 deals · Only the bid scores")
    await expect(me(".games a")).to_have_count(2)
    rating = str((await own.ok("profile"))["rating_coinche"])
    assert (await me(".figures dd").all_text_contents())[-2:] == ["–", rating]

    await me.page.goto(f"{hub.http_url}#boards=rating")
    await expect(me(".boards")).to_contain_text("Nobody is on this board yet")
    await me.page.get_by_label("Coinche and Contrée").check()
    await me.page.reload()
    await expect(me(".ranking .mine td").last).to_have_text(rating)
