"""Who gets into the console, and what it shows."""

import json
import re

from belote_hub.protocol.answers import ANSWERS
from belote_hub.server.operating.access import CREDENTIAL_LIFE
from support.community import contents, open_short_daily
from support.contests import Concours
from support.wire import seat_table

FIELDS = {"admin_find": {"text": "a"}, "admin_act": {"act": {"act": "maintenance", "on": True}}}
TAGS = [kind.__struct_config__.tag for kind in ANSWERS]
OPERATORS = [tag for tag in TAGS if tag.startswith("admin_") and tag != "admin_enter"]


async def test_every_operators_request_is_refused_to_everybody_else(site):
    operator, host = site.services.operator, await site.guest()
    await host.ok("create")
    unspent = (await operator.offer_link()).secret
    left = await operator.enter((await operator.offer_link()).secret)
    await host.ok("admin_leave", credential=left.secret)
    stored = repr(await contents(site.services.store))
    hashes = re.findall(r"[0-9a-f]{64}", stored)
    assert hashes and not any(secret in stored for secret in (unspent, site.credential))

    assert len(OPERATORS) == 6
    for wire in host, await site.guest(hello=False), site.console:
        for request in OPERATORS:
            fields = FIELDS.get(request, {})
            assert await wire.error(request, **fields) == "bad_message"
            for wrong in "", host.token, host.player, unspent, left.secret, *hashes:
                assert await wire.error(request, credential=wrong, **fields) == "not_operator"
    assert await host.error("admin_enter", secret=site.credential) == "not_operator"
    assert await site.refused(token=site.credential) == "bad_token"
    assert not (await site.ask("overview"))["maintenance"]


async def test_a_link_works_once_for_ten_minutes_and_access_expires_or_is_withdrawn(company):
    operator, wire = company.hub.hub.services.operator, await company.guest()

    async def after(seconds, request, **fields):
        await company.clock.skip(seconds)
        return await (await company.guest(hello=False)).ask(request, **fields)

    first, second = [(await operator.offer_link()).secret for _ in range(2)]
    credential = (await after(599, "admin_enter", secret=first.upper()))["credential"]
    assert (await after(0, "admin_enter", secret=first))["code"] == "not_operator"
    assert (await after(2, "admin_enter", secret=second))["code"] == "not_operator"
    assert "reports" in await after(CREDENTIAL_LIFE - 5, "admin_reports", credential=credential)
    assert "code" in await after(5, "admin_reports", credential=credential)

    first, second = [(await operator.offer_link()).secret for _ in range(2)]
    wire = await company.guest(hello=False)
    credential = (await wire.ok("admin_enter", secret=first))["credential"]
    await company.clock.advance(15)
    await wire.ok("admin_reports", credential=credential)
    await operator.revoke()
    assert await wire.error("admin_reports", credential=credential) == "not_operator"
    assert await wire.error("admin_enter", secret=second) == "not_operator"


async def test_it_shows_every_hubs_tables_and_people_but_no_card_secret_or_daily(site, redis_url):
    await open_short_daily(redis_url, target=1)
    ana, ben = await site.guest(hub=site.near, name="Ana"), await site.guest(name="Ben")
    room = await seat_table([ana, ben], target=5000)
    dan, eve = await site.guest(name="Dan"), await site.guest(name="Eve")
    for wire in dan, eve:
        await wire.ok("daily")
        await wire.frame("snapshot")
    await eve.play()
    club = await Concours(lambda **fields: site.guest(rules=2, **fields)).open(1)
    await site.ask("overview")
    await site.clock.advance(2.1)

    census = (await site.ask("overview"))["census"]
    [table], [contest] = census["tables"], census["contests"]
    assert (table["room"], [p["name"] for p in table["people"]]) == (room, ["Ana", "Ben"])
    assert (contest["contest"], contest["entrants"]) == (club.code, 1)
    assert (len(census["hubs"]), census["tally"]["players"], census["tally"]["games"]) == (2, 7, 2)
    rooms = {player["name"]: player["room"] for player in census["players"]}
    assert (rooms["Ben"], rooms["Dan"]) == (room, None)
    [file] = (await site.ask("find", text=" ÉVE"))["players"]
    assert [(result["game"], bool(result["day"])) for result in file["results"]] == [(None, True)]
    for request in "reports", "rulings":
        await site.ask(request)

    shown = json.dumps(site.console.frames[1:])
    assert not re.search(r'"[789TJQKA][SHDC]["\s]|[0-9a-f]{32}', shown)
    for hidden in ana.token, dan.room, dan.state["game"], eve.room, eve.state["game"]:
        assert hidden not in shown


async def test_the_days_chart_adds_up_the_hubs_and_outlasts_them(site):
    site.clock.set("2030-05-16 11:59:55")
    await site.open()
    ana, _ = await site.guest(hub=site.near), await site.guest()
    await site.clock.advance(2.1)
    await ana.ok("solo")
    await site.clock.advance(6)
    await site.ask("overview")
    await site.clock.advance(2.1)
    await ana.close()
    await site.clock.advance(2.1)
    await site.far.stop()
    day = (await site.ask("overview"))["day"]
    assert len(day) == 288 and day[-1]["at"] - day[-2]["at"] == 300_000
    assert (day[-1]["players"], day[-1]["games"], day[0]["players"]) == (2, 1, 0)
