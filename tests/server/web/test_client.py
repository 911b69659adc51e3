"""The page's client alone, on a socket that the test answers for and a clock that it moves."""

from unittest.mock import ANY

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCRIPTED_HUB = """async (answers) => {
  const load = (path) => import(new URL(path, document.scripts[0].src));
  const [{Client}, {Prefs}] = await Promise.all(['net/client.js', 'core/prefs.js'].map(load));
  Object.assign(window, {answers, dials: 0, sent: [], ejections: []});
  Math.random = () => 0.5;
  window.fetch = async () => ({status: 404});
  window.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    constructor() {
      Object.assign(window, {socket: this, dials: dials + 1});
      queueMicrotask(() => this.onopen());
    }
    close() {}
    async send(text) {
      const {id, ...request} = JSON.parse(text);
      sent.push(request);
      const script = window.answers[request.token] ?? window.answers[request.type];
      for (const answer of script ?? [{type: 'ok'}]) {
        await null;
        if (typeof answer === 'number') this.onclose?.({code: answer});
        else this.onmessage?.({data: JSON.stringify({id, ...answer})});
      }
    }
  };
  window.client = new Client(new Prefs());
  client.listen({ejected: (why) => ejections.push(why)});
  client.listen({switched: () => ejections.push('switched')});
}"""
WELCOME = {"type": "ok", "player": "ana", "name": "Ana", "token": "mine", "now": 0}
SEATED = [{"type": "ok"}, {"type": "snapshot", "room": "K7MQ2X", "seq": 1, "claim": 4}]
TOO_OLD = [{"type": "error", "code": "unavailable"}, 1012]
JOIN = "client.enter('join', {room: 'K7MQ2X'})"


async def scripted(hub, visit, **answers):
    me = await visit(None, {"token": "mine", "name": "Ana"})
    await me.page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))
    await me.page.clock.install(time=0)
    await me.page.goto(hub.http_url)
    await me.page.clock.pause_at(3600)
    await me.page.evaluate(SCRIPTED_HUB, {"hello": [WELCOME], "join": SEATED, **answers})
    return me.page


async def cut(page, **answers):
    """Drops the connection, after which the hub answers differently."""
    await page.evaluate("(next) => Object.assign(answers, next)", answers)
    await page.evaluate("sent.length = 0; socket.onclose({code: 1006})")


@pytest.mark.parametrize(
    "answers", [{"hello": TOO_OLD}, {"join": TOO_OLD}, {"join": [{"type": "ok"}, 1012]}]
)
async def test_a_hub_that_is_too_old_is_dialled_ever_more_slowly_with_the_same_token(
    hub, visit, answers
):
    page = await scripted(hub, visit, **answers)
    await page.evaluate(f"void {JOIN}")
    await page.clock.run_for(30_000)
    # The first five waits come to 4 s, and each later one is 2.5 s. At full speed it would be 240.
    assert 10 <= await page.evaluate("dials") <= 17
    hellos = await page.evaluate("sent.filter(({type}) => type === 'hello')")
    assert {hello.get("token") for hello in hellos} == {"mine"}

    await page.evaluate("(next) => { answers = next }", {"hello": [WELCOME], "join": SEATED})
    await page.clock.run_for(10_000)
    assert await page.evaluate("client.state.room") == "K7MQ2X"


async def test_a_reconnection_resumes_the_claim_and_sends_no_name(hub, visit):
    page = await scripted(hub, visit)
    await page.evaluate(JOIN)
    assert await page.evaluate("sent[0].name") is None
    await cut(page)
    await page.clock.run_for(250)
    assert await page.evaluate("sent") == [
        {
            "type": "hello",
            "token": "mine",
            "nonces": True,
            "updates": True,
            "rules": 2,
            "device": ANY,
        },
        {"type": "join", "room": "K7MQ2X", "resume": 4, "returning": True},
    ]


async def test_a_line_that_keeps_dropping_comes_back_quickly_each_time(hub, visit):
    page = await scripted(hub, visit)
    await page.evaluate(JOIN)
    for _ in range(5):
        await cut(page)
        await page.clock.run_for(250)
        assert await page.evaluate("client.online")


async def test_a_request_is_tried_again_soon_however_long_the_store_was_away(hub, visit):
    page = await scripted(hub, visit, ready=[{"type": "error", "code": "unavailable"}])
    await page.evaluate(JOIN)
    await page.evaluate("Math.random = () => 0.999; void client.ask('ready', {deal: 1})")
    await page.clock.run_for(4000)
    for _ in range(4):
        await page.evaluate("sent.length = 0")
        await page.clock.run_for(1600)
        assert "ready" in await page.evaluate("sent.map(({type}) => type)")


async def test_a_new_guest_does_not_claim_the_seat_of_a_dead_token(hub, visit):
    page = await scripted(hub, visit)
    await page.evaluate(JOIN)
    newcomer = WELCOME | {"player": "other", "token": "new"}
    await cut(page, mine=[{"type": "error", "code": "bad_token"}], hello=[newcomer])
    await page.clock.run_for(1000)
    told = await page.evaluate("[client.me.token, ejections, sent.map(({type}) => type)]")
    assert told == ["new", ["switched"], ["hello", "hello"]]


async def test_a_hub_that_answers_pings_but_sends_no_snapshot_is_given_up(hub, visit):
    page = await scripted(hub, visit)
    await page.evaluate(JOIN)
    await cut(page, join=[{"type": "ok"}])
    await page.clock.run_for(7000)
    assert await page.evaluate("[dials, client.online]") == [2, False]
    await page.evaluate("(seated) => { answers.join = seated }", SEATED)
    await page.clock.run_for(20_000)
    assert await page.evaluate("[dials, client.online]") == [3, True]
