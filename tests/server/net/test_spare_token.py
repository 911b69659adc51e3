"""The cookie that keeps a spare token, and the GET that says why a WebSocket is refused."""

import asyncio
import re
from http.client import HTTPConnection

import pytest

TOKEN = "t" * 43
SAVE = {"X-Belote-Spare": f"save {TOKEN}"}


async def get(hub, path, headers=None, method="GET"):
    def ask():
        connection = HTTPConnection("127.0.0.1", hub.port, timeout=30)
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()

    return await asyncio.to_thread(ask)


@pytest.fixture
async def hub(start_hub, sqlite_url):
    return await start_hub(sqlite_url, max_per_address=1)


async def test_a_token_is_saved_fetched_and_cleared(hub):
    _, headers, _ = await get(hub, "/spare", SAVE)
    cookie, *attributes = headers["Set-Cookie"].split("; ")
    assert attributes == ["Max-Age=34560000", "HttpOnly", "SameSite=Strict"]
    sent = {"X-Belote-Spare": "fetch", "Cookie": f"belote-other={'x' * 43}; {cookie}"}
    _, headers, body = await get(hub, "/spare", sent)
    assert (body, headers["Cache-Control"]) == (TOKEN, "no-store")
    _, headers, _ = await get(hub, "/spare", {"X-Belote-Spare": "clear"})
    assert headers["Set-Cookie"].startswith(f"{cookie.partition('=')[0]}=; Max-Age=0;")


@pytest.mark.parametrize(
    "proxied", [{"X-Forwarded-Proto": "https"}, {"Forwarded": "for=192.0.2.1;proto=https"}]
)
async def test_the_cookie_is_secure_on_https(hub, proxied):
    assert (await get(hub, "/spare", SAVE | proxied))[1]["Set-Cookie"].endswith("; Secure")


async def test_the_cookie_is_named_for_its_store(start_hub, hub, redis_url):
    hubs = [hub, await start_hub(redis_url), await start_hub(redis_url)]
    names = [(await get(h, "/spare", SAVE))[1]["Set-Cookie"].partition("=")[0] for h in hubs]
    assert names[0] != names[1] == names[2]


async def test_only_the_hubs_own_page_reaches_the_cookie(hub, connect):
    ana = await connect(hub)
    await ana.close()
    saved = await get(hub, "/spare", {"X-Belote-Spare": f"save {ana.token}"})
    cookie = {"Cookie": saved[1]["Set-Cookie"].partition(";")[0]}
    for method, headers, refusal in (
        ("GET", {}, 403),
        ("GET", {"X-Belote-Spare": "fetch", "Sec-Fetch-Site": "same-site"}, 403),
        ("OPTIONS", {"Access-Control-Request-Headers": "x-belote-spare"}, 405),
        ("GET", {"X-Belote-Spare": f"save {TOKEN}; Domain=example.com"}, 400),
    ):
        status, answer, body = await get(hub, "/spare", cookie | headers, method)
        assert status == refusal
        assert not re.search(f"Set-Cookie|Access-Control|{ana.token}", f"{answer}{body}")
    assert (await connect(hub, headers=cookie)).player != ana.player


async def test_a_plain_get_says_why_a_socket_would_be_refused(hub, connect):
    async def why(origin):
        return (await get(hub, f"/why?origin={origin}"))[2]

    own = hub.http_url.rstrip("/")
    assert [await why(own), await why("https://elsewhere.example")] == ["", "origin"]
    await connect(hub)
    assert await why(own) == "connections"


async def test_a_link_whose_hash_was_escaped_leads_to_the_page(hub):
    status, headers, _ = await get(hub, "/%2523room%253DK7MQ2X%0D%0Ax?fbclid=y")
    assert (status, headers["Location"]) == (303, "./#room=K7MQ2X")
    assert (await get(hub, "/%23elsewhere=x"))[0] == 404
