"""Reviews and their links, the turn of the day, and how people are named and drawn."""

import re
import time

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from belote_hub.server.community import analysis
from belote_hub.server.community.boards import Board, sort_key
from belote_hub.server.table.state import Latecomer
from support.browser_community import play_daily
from support.community import opening_of, played_game, recast, use_quick_experts

pytestmark = pytest.mark.asyncio(loop_scope="session")

ISOLATES = {0x2068: None, 0x2069: None}


@pytest.fixture(autouse=True)
def strict_coach(monkeypatch):
    """A coach who is quick, and finds fault with every decision."""

    def judge(decision):
        deal, index, position, _, played, _ = decision
        better = next(move for move in position.legal if move != played)
        return analysis.Mark(deal, index, played, better, 30, {played: 0, better: 30}, (), None)

    use_quick_experts(monkeypatch)
    monkeypatch.setattr(analysis, "judge", judge)


async def guests(hub, *names):
    """The ids of new players with these names, and the preferences that make a browser each."""
    made = [await hub.hub.services.community.guests.create(name) for name in names]
    return [guest.player for guest, _ in made], [{"token": token} for _, token in made]


async def store(hub, game, players, **changes):
    """Counts a game as these players', and gives the address of its review."""
    result = recast(game, players, int(1000 * time.time()), **changes)
    await hub.hub.services.community.results.close(result)
    return f"{hub.http_url}#review={result.match.id}"


async def words(locator):
    return [text.translate(ISOLATES) for text in await locator.all_text_contents()]


async def place(visitor):
    """The name at the bottom of the replay, the deal, and how many moves are made."""
    await visitor(".at-south .name-label").wait_for()
    return (
        await visitor(".at-south .name-label").text_content(),
        await visitor(".transport select").input_value(),
        await visitor("[type=range]").input_value(),
    )


async def reopen(visitor, address):
    await visitor.page.evaluate("document.querySelector('#screen').replaceChildren()")
    await visitor.page.goto(address)


async def move_clock(visitor, seconds):
    """Moves the device's clock, and fires no timer, as sleep does."""
    await visitor.page.evaluate(
        "(by) => { const before = Date.now; Date.now = () => before() + by; }", 1000 * seconds
    )


async def test_a_shared_review_opens_on_the_senders_seat_deal_and_move(start_hub, visit):
    hub = await start_hub(public_url="https://belote.example")
    ids, prefs = await guests(hub, "Ana", "Bo", "Cy", "Di")
    address = await store(hub, played_game(target=200), ids)
    sender, friend = await visit(address, prefs[1]), await visit(None, prefs[3])
    assert await place(sender) == ("Bo", "Deal 1", "0")
    await sender(".transport select").select_option(index=1)
    await sender("[type=range]").fill("7")
    await sender.button("Share").click()
    link = await sender("dialog[open] input").input_value()
    link = link.replace("https://belote.example/", hub.http_url)
    assert link == f"{address}&seat=1&deal=2&move=7"
    await expect(sender.page).to_have_url(link)

    await friend.page.goto(link)
    assert await place(friend) == ("Bo", "Deal 2", "7")
    assert await friend.cards(".open-table .card") == await sender.cards(".open-table .card")
    await friend(".decisions .verdict").wait_for()
    assert [request["seat"] for request in friend.requests("review")] == [1]

    for extras, expected in {
        "&seat=4&deal=0&move=3": ("Di", "Deal 1", "0"),
        "&seat=0&deal=2&move=99": ("Ana", "Deal 2", "0"),
        "&seat=-1&deal=two&move=1e1": ("Di", "Deal 1", "0"),
        "&seat=2&deal=2&move=5?fbclid=x": ("Cy", "Deal 2", "5"),
    }.items():
        await reopen(friend, address + extras)
        assert await place(friend) == expected


async def test_the_reviews_arrow_leads_back_to_the_table_that_it_was_opened_from(start_rigged):
    me = await start_rigged()
    await me.play()
    table = me.page.url
    await me(".result").get_by_text("Review").click()
    await me.button("Next move").click()
    await expect(me.page).to_have_url(re.compile("&seat=0&deal=1&move=1$"))
    await me.button("Back to the table").click()
    await me(".result .over").wait_for()
    assert me.page.url == table
    assert me.requests("leave") == []


async def test_a_stand_ins_moves_are_marked_and_not_charged_to_the_player(hub, visit):
    ids, prefs = await guests(hub, "Ana")
    game = played_game(target=1)
    [deal] = game.match.played
    seat, whole = (deal.dealer + 1) % 4, await store(hub, game, [None] * 4)
    players = [ids[0] if other == seat else None for other in range(4)]
    address = await store(hub, game, players, played=(replace(deal, auto=(0,)),))
    me = await visit(f"{whole}&seat={seat}", prefs[0])
    judged = int(re.search(r"\d+", await me(".decisions .verdict").text_content())[0])

    await reopen(me, address)
    await expect(me(".decisions .verdict")).to_contain_text(f"Decisions judged: {judged - 1},")
    await expect(me(".decisions .remark")).to_have_text(
        ["Moves that a bot made instead, which are not judged: 1."]
    )
    await expect(me(".caption")).to_contain_text("deals and turns up")
    await me.button("Next move").click()
    await expect(me(".caption .stand-in")).to_have_text("A bot made this move.")
    await me.button("Next move").click()
    await expect(me(".caption .stand-in")).to_have_count(0)


async def test_a_latecomer_is_named_from_the_move_at_which_the_seat_was_theirs(hub, visit):
    (ana, bo, late), prefs = await guests(hub, "Ana", "Bo", "Lea")
    address = await store(
        hub,
        played_game(target=200),
        [ana, bo, None, None],
        latecomers=(Latecomer(1, late, "Lea", 2, 6),),
        gone=(1,),
    )
    me = await visit(address, prefs[2])
    assert await place(me) == ("Bo", "Deal 1", "0")
    await expect(me(".decisions option:checked")).to_have_text("Lea")
    await expect(me(".decisions .remark")).to_contain_text("somebody else made in this seat")
    assert await words(me(".overview .remark")) == [
        "Bo left or stopped playing before the end.",
        "Lea took over a seat in deal 2.",
    ]
    await me(".transport select").select_option(index=1)
    await me("[type=range]").fill("5")
    assert await place(me) == ("Bo", "Deal 2", "5")
    await me("[type=range]").fill("7")
    assert await place(me) == ("Lea", "Deal 2", "7")

    game = played_game(target=200)
    taker = game.match.played[1].score.taker
    address = await store(hub, game, [None] * 4, latecomers=(Latecomer(taker, late, "Lea", 2, 0),))
    await reopen(me, address)
    await me.button("Score").click()
    assert [name == "Lea" for name in await words(me("dialog .contract"))] == [False, True]


async def test_a_game_that_was_left_or_is_void_says_so(hub, visit):
    ids, prefs = await guests(hub, "Ana", "Bo", "Cy", "Di")
    game = played_game(target=1)
    winner, loser = game.match.winner, 1 - game.match.winner
    left = await store(hub, game, ids, gone=(winner,), spared=(loser,))
    abandoned = await store(hub, opening_of(game), ids, gone=(winner,), spared=(loser,))
    for seat, word, reason in (
        (winner, "Lost", "You left or stopped playing, so it counts as a loss."),
        (loser, "Void", "This game counts for nothing for you."),
    ):
        me = await visit(left, prefs[seat])
        await expect(me(".overview .remark").first).to_have_text(reason)
        await reopen(me, abandoned)
        await expect(me(".overview h2")).to_have_text("No deal of this game was finished")
        await expect(me(".overview .remark").first).to_have_text(reason)
        await me.page.goto(f"{hub.http_url}#profile")
        await expect(me(".games .outcome").first).to_have_text(word)
        await expect(me(".games li").first).to_contain_text(reason)


async def test_namesakes_read_the_same_on_every_device_and_the_unnamed_reader_is_you(hub, visit):
    ids, prefs = await guests(hub, "Sam", "SAM", "", "Gaston")
    game = played_game(target=1)
    first = (game.match.played[0].dealer + 1) % 4
    address = await store(hub, game, [*ids[:3], None])
    reseated = await store(hub, game, [ids[1], ids[0], ids[3], None])
    sam, unnamed = await visit(address, prefs[0]), await visit(address, prefs[2])
    options = ".decisions option"
    await expect(sam(options)).to_have_text(
        [re.compile(r"Sam #\w+"), re.compile(r"SAM #\w+"), re.compile("Guest "), "Gaston"]
    )
    one, other, *_ = await words(sam(options))
    assert one.upper() != other
    await expect(unnamed(options)).to_have_text([one, other, "You", "Gaston"])
    await reopen(sam, reseated)
    await expect(sam(options)).to_have_text([other, one, re.compile(r"Gaston #\w+"), "Gaston"])

    bidding = await store(hub, game, [ids[2] if seat == first else None for seat in range(4)])
    await reopen(unnamed, f"{bidding}&deal=1&move=1")
    await unnamed(".decisions .verdict").wait_for()
    await expect(unnamed(".caption")).to_have_text(re.compile(r"^You (pass\.|take,)"))
    await expect(unnamed("main")).not_to_contain_text("Guest")


async def test_namesakes_whose_ids_begin_alike_are_still_told_apart(call):
    seats = [{"name": "Sam", "player": "3fa1"}, {"name": "s\u200bam", "player": "3fb2"}]
    names = await call(
        "core/wording.js", "args.map((person) => m.nameOf({seats: args}, person))", *seats
    )
    assert names == ["Sam #3FA", "s\u200bam #3FB"]


async def test_a_player_has_one_face_and_is_you_everywhere(hub, visit, connect, monkeypatch):
    community = hub.hub.services.community
    # Ids that end alike give the same animal, which must not change either player's face.
    with monkeypatch.context() as patch:
        made = iter(["aaaa00000000c0de", "bbbb00000000c0de"])
        patch.setattr("secrets.token_hex", lambda _: next(made))
        (host, player), prefs = await guests(hub, "Ana", "")
    await community.boards.put(Board("wins"), player, sort_key(5, int(1000 * time.time())))
    review = await store(hub, played_game(target=1), [host, player, None, None])
    ana = await connect(hub, **prefs[0])
    room = (await ana.ok("create"))["room"]
    await (await connect(hub, **prefs[1])).ok("join", room=room, seat=1)
    me, faces = await visit(None, prefs[1]), set()

    async def look(region):
        await expect(me(region)).to_contain_text("You")
        await expect(me(region)).not_to_contain_text("Guest")
        faces.add(await me(f"{region} .avatar").evaluate("(face) => face.outerHTML"))

    for address, region in (
        (review, ".at-south"),
        (f"{hub.http_url}#boards=wins", ".ranking .mine"),
        (f"{hub.http_url}#profile", ".who"),
        (f"{hub.http_url}#room={room}", "[data-seat='1']"),
    ):
        await me.page.goto(address)
        await look(region)
    await ana.ok("start", bots="basic")
    await look(".seat.south")
    assert len(faces) == 1


async def test_the_daily_and_its_board_turn_at_midnight_by_the_hubs_clock(
    clock, hub, visit, connect
):
    hub.hub.services.community.days.target = 1
    _, [prefs] = await guests(hub, "Ana")
    await play_daily(await connect(hub, **prefs), seed=1)
    clock.set("2030-05-15 23:59")
    me, board = [await visit(f"{hub.http_url}#{page}", prefs) for page in ("daily", "boards")]
    await me(".day .margin").wait_for()
    await expect(board(".ranking .mine")).to_contain_text("Ana")

    clock.set("2030-05-16 00:00")
    for visitor in (me, board):
        await move_clock(visitor, 60)
    for visitor in (me, board):
        await expect(visitor(".day-picker option:checked")).to_contain_text("May 16")
        await expect(visitor("main")).to_contain_text("Nobody is on this board yet")
    await expect(me(".day .primary")).to_have_text("Play")

    # A past day that was chosen stays. This device saw none of its cards.
    await me.button("The day before").click()
    await expect(me(".day .fairness")).to_have_text("Proof after closing")
    clock.set("2030-05-17 07:00")
    for visitor in (me, board):
        await move_clock(visitor, 31 * 3600)
    await expect(me(".day .fairness")).to_have_text("Record consistent")
    await expect(me(".day-picker option:checked")).to_contain_text("May 15")
    await expect(board(".day-picker option:checked")).to_contain_text("May 17")


@pytest.mark.parametrize("moment", ["2030-05-16 00:01", "2030-05-16 09:00"])
async def test_play_on_a_page_that_has_not_turned_yet_begins_todays_ranked_attempt(
    clock, hub, visit, moment
):
    me = await visit(f"{hub.http_url}#daily=2030-05-15")
    await me(".day .primary").wait_for()
    clock.set(moment)
    await me(".day .primary").click()
    await expect(me(".bar .tags")).to_contain_text("Ranked")
    [room] = hub.hub.rooms
    assert room.table.day == "2030-05-16"


async def test_home_turns_to_the_new_daily_at_midnight(clock, hub, visit, connect):
    hub.hub.services.community.days.target = 1
    _, [prefs] = await guests(hub, "Ana")
    await play_daily(await connect(hub, **prefs), seed=1)
    clock.set("2030-05-15 23:59")
    me = await visit(hub.http_url, prefs)
    await expect(me(".daily-tile button")).to_have_text("Your result")

    clock.set("2030-05-16 00:00")
    await move_clock(me, 60)

    await expect(me(".daily-tile button")).to_have_text("Play")
