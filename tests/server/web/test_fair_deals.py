"""The page's own check of the shuffle, against honest hubs and cheating ones."""

import asyncio
import json
import secrets
import shutil
from dataclasses import replace
from hashlib import sha256

import pytest
from playwright.async_api import expect

from belote_hub.client import Client
from belote_hub.rules import Options, dealing, shuffle
from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import serving
from belote_hub.server.table import ranking
from support.browser import BRISK
from support.community import use_quick_experts
from support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

SECRET, NONCE, OTHER = "00" * 32, "00112233445566778899aabbccddeeff", "ab" * 16
SEED = "baa07a8e01e46b270765f1c8e5adf5301dc34fd898aae4df46eabd5313a29eba"
SEATS = ["5f1c0a9e7b3d4c21", "bot", "bot", "bot"]
OPTIONS = Options().to_dict()


async def test_hashes_shuffles_and_hands_are_the_pinned_ones_and_the_hubs(call):
    texts = ["é♠" * 40, *("x" * length for length in range(130))]
    hashes = await call("fair/sha256.js", "args.map((text) => m.hex(m.sha256(text)))", *texts)
    assert hashes == [sha256(text.encode()).hexdigest() for text in texts]

    def run(name, *arguments):
        return call("fair/shuffle.js", f"m.{name}(...args)", *arguments)

    assert await run("commitment", "example", OPTIONS, SEATS, SECRET) == (
        "3822e9a86c0aa54798908ce1653405439bc1d83df04523e6b6048b995efa7f3a"
    )
    assert await run("promise", NONCE) == (
        "3e6abf1b0f14ab78f711e66a636671ecfa053c26e8fc06356d8e485866c49ac3"
    )
    assert await run("gameSeed", SECRET, [NONCE, None, None, None]) == SEED
    assert await run("firstDealer", SEED) == 0
    decks = await call(
        "fair/shuffle.js", "[...Array(200)].map((_, i) => m.shuffledDeck(args[0], i))", SEED
    )
    assert " ".join(decks[0]) == (
        "QC 8D 7D KS TD JH 8S 7S TS KD 9D TC TH JC 9C 9H "
        "JS 7C JD QS KC AD 8H 9S AS AH 7H KH 8C QH QD AC"
    )
    assert decks == [list(shuffle.shuffled_deck(SEED, index)) for index in range(200)]
    deck, deals = tuple(decks[0]), [(dealer, taker) for dealer in range(4) for taker in range(4)]
    hands = await call(
        "fair/shuffle.js", "args[1].map((d) => m.dealtHands(args[0], ...d))", deck, deals
    )
    assert hands == [list(map(list, dealing.full_hands(deck, *deal))) for deal in deals]


def game_of(label="example", seats=SEATS, nonces=(NONCE, None, None, None)):
    """An honest proof, what South noted of the first deal, and the record."""
    promises = [nonce and shuffle.promise(nonce) for nonce in nonces]
    commitment = shuffle.commitment(label, Options(), seats, SECRET)
    shown = {"commitment": commitment, "seats": seats, "promises": promises}
    seed = shuffle.game_seed(SECRET, nonces)
    deck, dealer = shuffle.shuffled_deck(seed, 0), shuffle.first_dealer(seed)
    cards = [dealing.first_hands(deck, dealer)[0], [], [], []]
    sight = {"index": 0, "dealer": dealer, "upcard": deck[20], "taker": None, "cards": cards}
    return (
        {**shown, "label": label, "nonces": nonces, "secret": SECRET},
        {**shown, "options": OPTIONS, "sights": [sight], "daily": label.startswith("daily-")},
        {"options": OPTIONS, "first_dealer": dealer, "deals": [{"deck": " ".join(deck)}]},
    )


async def test_each_flaw_in_a_proof_is_named(call):
    proof, note, record = game_of()
    [sight] = note["sights"]
    two_people = [SEATS[0], "0b7e22c4d91f6a35", "bot", "bot"]
    alone, late, _ = game_of(seats=two_people)
    ground, *_ = game_of(seats=two_people, nonces=(NONCE, OTHER, None, None))
    lacking = {"promises": ground["promises"]}
    daily = {"label": "daily-2030-05-15", "seats": ["player", "bot", "bot", "bot"]}
    day, seen, _ = game_of(**daily, nonces=(None,) * 4)
    reversed_deck = " ".join(reversed(record["deals"][0]["deck"].split()))
    for finding, *arguments in [
        ("yours", proof, note, record),
        ("record", proof, None, record),
        ("unseen", proof, None),
        ("daily", day, seen),
        ("dayOpen", day | {"secret": None}, seen),
        ("noSecret", proof | {"secret": None}, note),
        ("notYours", proof, note | {"promises": None, "seated": True}),
        ("notYours", proof, note | {"promises": None, "nonce": NONCE}),
        ("noPart", proof, note | {"promises": None}),
        ("begunAgain", proof, note | {"begunAgain": True}),
        ("missingNonce", alone | lacking, late | lacking),
        ("malformed", proof | {"secret": "a|b"}, note),
        ("malformed", proof | {"nonces": None}, note),
        ("otherCommitment", alone, note),
        ("otherSecret", proof | {"secret": OTHER}, note),
        ("otherSecret", proof, None, record | {"options": OPTIONS | {"target": 500}}),
        ("otherPromises", ground, late),
        ("otherNonce", proof | {"nonces": [OTHER, None, None, None]}, note),
        ("otherNonce", *game_of(nonces=(NONCE, OTHER, None, None))),
        ("otherNonce", *game_of(**daily)),
        ("otherCards", proof, note | {"sights": [sight | {"dealer": 1}]}),
        ("otherCards", proof, note | {"sights": [sight | {"upcard": "7S"}]}),
        ("otherCards", proof, note | {"sights": [sight | {"cards": sight["cards"][::-1]}]}),
        ("otherCards", proof, None, record | {"first_dealer": 1}),
        ("otherCards", proof, None, record | {"deals": [{"deck": reversed_deck}]}),
    ]:
        assert await call("fair/check.js", "m.check(...args).finding", *arguments) == finding


OFFERING_NONCES = """await (async () => {
  const { Notebook } = await import(new URL('fair/notebook.js', document.scripts[0].src));
  const sent = [], none = [null, null, null, null];
  const show = (game, stage, promises = none) => {
    const client = {ask: async (type, fields) => sent.push(fields), listen: ({snapshot}) =>
      snapshot({game, room: 'R', seat: 0, phase: 'playing', allows: ['own_secret'],
                fairness: {stage, promises, expected: [0]}})};
    m.followDeals(client, new Notebook());
  };
  show('a', 'promising');
  show('a', 'promising');
  show('a', 'revealing', none.with(1, sent[0].hash));
  show('a', 'revealing', none.with(0, sent[0].hash));
  show('b', 'promising');
  return sent;
})()"""


async def test_a_nonce_outlives_reloads_is_revealed_only_once_listed_and_is_never_reused(call):
    promised, repeated, revealed, next_game = await call("fair/deal_checker.js", OFFERING_NONCES)
    assert promised == repeated
    assert promised["hash"] == shuffle.promise(revealed["nonce"]) != next_game["hash"]


# Each script is what a hub shows and the player does. It gives the games that cannot be verified.
SCRIPTED_HUB = """await (async () => {
  const { Notebook } = await import(new URL('fair/notebook.js', document.scripts[0].src));
  return args.map((script) => {
    const notebook = new Notebook(), none = [null, null, null, null], sent = [], nonced = [];
    let listener, room = 'R';
    const client = {state: null, listen: (given) => (listener = given),
                    ask: async (type, fields) => sent.push(fields)};
    const show = (game, stage, promises = none, allows = ['own_secret']) => {
      const secret = stage === 'revealed' ? 'secret' : null;
      client.state = {game, room, seat: 0, phase: secret ? 'over' : 'playing', allows,
                      fairness: {stage, promises, secret, expected: [0]}};
      listener.snapshot(client.state);
    };
    const steps = {
      nonce: (game) => {
        show(game, 'promising');
        show(game, 'revealing', none.with(0, sent.at(-1).hash));
        nonced.push(game);
      },
      empty: (count) => { for (let n = 0; n < count; n++) show(`empty${n}`, 'dealt'); },
      play: (game) => show(game, 'dealt'),
      end: (game) => show(game, 'revealed'),
      daily: (stage) => show('day', stage, none, []),
      ask: (type) => listener.asked(type, {}),
      eject: (reason) => listener.ejected(reason),
      enter: (other) => { [client.state, room] = [null, other]; listener.asked('solo', {}); },
      reload: () => m.followDeals(client, new Notebook()),
    };
    notebook.clear();
    steps.reload();
    for (const [name, argument] of script.split(', ').map((step) => step.split(' ')))
      steps[name](argument);
    const doubted = nonced.filter((game) => notebook.read(game)?.begunAgain);
    return [doubted.join(' '), sent.filter((fields) => fields.secret).length];
  });
})()"""


async def test_only_the_player_can_excuse_a_game_that_had_their_nonce(call):
    doubted = {
        "nonce a, nonce b": "a b",
        "nonce a, empty 1, nonce b": "a b",
        "nonce a, empty 210, reload, nonce b": "b",
        "nonce a, end a, ask rematch, nonce b": "a b",
        "nonce a, eject gone, enter S, nonce b": "a b",
        "nonce a, ask leave, enter S, nonce b": "",
        "nonce a, enter S, nonce b": "",
    }
    found = await call("fair/deal_checker.js", SCRIPTED_HUB, *doubted)
    assert [games for games, _ in found] == list(doubted.values())


async def test_a_revealed_secret_is_shown_to_its_game_in_play_but_never_a_dailys(call):
    scripts = (
        "end a, reload, play a",
        "end a, play b",
        "daily dealt, daily revealed, daily dealt",
    )
    found = await call("fair/deal_checker.js", SCRIPTED_HUB, *scripts)
    assert [secrets_shown for _, secrets_shown in found] == [1, 0, 0]


NOTED_AS_DAILY = """await (async () => {
  const { Notebook } = await import(new URL('fair/notebook.js', document.scripts[0].src));
  return args.map(([allows, day, label], index) => {
    const game = `claimed${index}`;
    const state = {game, seat: null, phase: 'playing', allows, day, fairness: {label}};
    m.followDeals({listen: ({snapshot}) => snapshot(state)}, new Notebook());
    return new Notebook().read(game).daily;
  });
})()"""


async def test_a_hub_is_excused_our_nonce_only_in_a_game_shown_and_committed_as_a_daily(call):
    day, label = "2030-05-15", "daily-2030-05-15"
    claims = [[], day, label], [[], None, label], [[], day, "g"], [["own_secret"], day, label]
    noted = await call("fair/deal_checker.js", NOTED_AS_DAILY, *claims)
    assert noted == [True, False, False, False]


async def test_deals_are_verified_on_plain_http_after_a_reload_and_a_rematch(hub, visit):
    me = await visit(f"http://belote.test:{hub.port}/")
    assert await me.page.evaluate("crypto.subtle") is None
    await me.button("Play now").click()
    await me.asked()
    await me.page.reload()
    await me.play()
    await me.button("Deals verified").click()
    await me("dialog[open] summary").click()
    await expect(me("dialog[open]")).to_contain_text(me.requests("nonce")[0]["nonce"])
    await expect(me("dialog[open]")).to_contain_text("operator can still see the cards")
    await me.page.keyboard.press("Escape")
    await me.button("Rematch").click()
    await expect(me(".over")).to_have_count(0)
    await me.play()
    await expect(me(".fairness")).to_have_text("Deals verified")
    assert len({request["nonce"] for request in me.requests("nonce")}) == 2

    await me.button("Review").click()
    await expect(me(".review .fairness")).to_have_text("Deals verified")
    stranger = await visit(me.page.url)
    await stranger.button("Record consistent").click()
    await expect(stranger(".finding")).to_contain_text("only that the record agrees with itself")


async def verdict_of(me):
    await me.button("Play now").click()
    await me.play()
    await me(".fairness").click()
    return await me("dialog[open] h2").inner_text(), await me(".finding").inner_text()


async def test_a_hub_that_alters_a_deck_is_caught(hub, visit, monkeypatch):
    honest = shuffle.shuffled_deck
    monkeypatch.setattr(shuffle, "shuffled_deck", lambda *arguments: honest(*arguments)[::-1])
    assert await verdict_of(await visit(hub.http_url)) == (
        "Deal check failed",
        "The cards of deal 1 are not those that the shuffle gives.",
    )


async def meddled(visit, hub, *, up=json.dumps, down=json.dumps):
    def carry(page):
        server = page.connect_to_server()
        page.on_message(lambda text: server.send(up(json.loads(text))))
        server.on_message(lambda text: page.send(down(json.loads(text))))

    me = await visit(None)
    await me.page.route_web_socket("**/ws", carry)
    await me.page.goto(hub.http_url)
    return me


async def test_a_hub_that_grinds_a_nonce_is_caught(hub, visit, monkeypatch):
    """Once it has the player's nonce, it makes up East's until the turned card is a jack."""
    honest, ground = shuffle.game_seed, {}

    def grind(secret, nonces):
        while not ground or shuffle.shuffled_deck(ground["seed"], 0)[20][0] != "J":
            ground["nonce"] = secrets.token_hex(16)
            ground["seed"] = honest(secret, [nonces[0], ground["nonce"], None, None])
        return ground["seed"]

    def own_up(frame):
        for fairness in (part.get("fairness") for part in frame.get("events", [frame])):
            if fairness and fairness["secret"]:
                fairness["nonces"][1] = ground["nonce"]
                fairness["promises"][1] = shuffle.promise(ground["nonce"])
        return json.dumps(frame)

    monkeypatch.setattr(shuffle, "game_seed", grind)
    title, finding = await verdict_of(await meddled(visit, hub, down=own_up))
    assert title == "Deal check failed"
    assert "changed after you had given yours" in finding


async def test_a_hub_that_drops_a_nonce_is_not_verified(clock, start_hub, visit):
    hub = await start_hub(timings=replace(BRISK, lease=3600, silent_after=3600))
    lost = []

    def lose_nonce(request):
        if request["type"] == "nonce":
            lost.append(request)
            request = request | {"type": "ping"}
        return json.dumps(request)

    me = await meddled(visit, hub, up=lose_nonce)
    verdict = asyncio.create_task(verdict_of(me))
    await eventually(lambda: lost)
    await expect(me(".table")).to_contain_text("waiting a few seconds for a slow connection")
    await clock.skip(BRISK.nonce_wait + BRISK.slow_nonce_extra)
    title, finding = await verdict
    assert title == "Deals not verified"
    assert "left out, as happens on a slow connection" in finding


async def test_a_hub_that_drops_a_game_shows_an_empty_one_and_begins_again(hub, visit):
    """The page is shown a made-up game and an empty one, in the room of the real one."""
    made_up = []

    def carry(page):
        server = page.connect_to_server()

        def show(game, **fairness):
            real = made_up[0]
            shown = real | {"game": game, "fairness": real["fairness"] | fairness}
            page.send(json.dumps(shown))

        def up(text):
            request = json.loads(text)
            if request.get("game") == "dropped":
                if request["type"] == "promise":
                    show("dropped", stage="revealing", promises=[request["hash"], None, None, None])
                else:
                    show("empty", stage="dealt")
                    show(made_up[0]["game"])
                request |= {"type": "ping"}
            server.send(json.dumps(request))

        def down(text):
            frame = json.loads(text)
            if frame["type"] == "snapshot" and not made_up:
                made_up.append(frame)
                show("dropped")
            else:
                page.send(text)

        page.on_message(up)
        server.on_message(down)

    me = await visit(None)
    await me.page.route_web_socket("**/ws", carry)
    await me.page.goto(hub.http_url)
    title, finding = await verdict_of(me)
    assert title == "Deals not verified"
    assert "two shuffles to choose from" in finding


async def test_a_game_that_a_restored_store_brings_back_is_shown_its_secret(
    start_hub, cleanup, visit, tmp_path, monkeypatch
):
    monkeypatch.setattr(ranking, "RANKED_TARGETS", (1,))
    use_quick_experts(monkeypatch)
    live, backup = tmp_path / "live", tmp_path / "backup"
    live.mkdir()
    config = Config(store=f"sqlite:///{live / 'hub.db'}", port=0, timings=BRISK)
    async with serving(config) as hub:
        me = await visit(hub.http_url, {"settings": {"bots": ["expert"] * 4}})
        await me.button("Play now").click()
        await me.asked()
        await asyncio.to_thread(shutil.copytree, live, backup)
        await me.play()
        await expect(me(".fairness")).to_have_text("Deals verified")
        address = me.page.url
        await me.page.goto("about:blank")
    restored = await start_hub(store=f"sqlite:///{backup / 'hub.db'}", port=hub.port)
    await me.page.goto(address)
    await eventually(lambda: me.requests("show_secret"))
    watcher = await cleanup.enter_async_context(Client(restored.url))
    await watcher.watch(address)
    await watcher.wait_for(lambda table: table.snapshot["unranked"] == "secret")
    assert watcher.table.phase == "playing"
