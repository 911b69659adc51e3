import asyncio
import json

from typer.testing import CliRunner

from belote_hub.cli.main import app
from belote_hub.server.hub import moderation
from belote_hub.server.timings import DAY, Timings
from support.wire import seat_table


async def admin(store_url, *words):
    return await asyncio.to_thread(CliRunner().invoke, app, ["admin", *words, "--store", store_url])


async def test_a_report_keeps_its_lines_and_a_mute_holds_on_a_running_hub(
    start_hub, store_url, connect
):
    hub = await start_hub(store_url)
    ana, rude = await connect(hub, name="Ana"), await connect(hub, name="Rude")
    assert (await admin(store_url, "reports")).stdout == "There are no reports.\n"
    room = await seat_table([ana, rude], start=False)
    await ana.ok("say", text="Hello")
    await rude.ok("say", text="[bold]You\x1b[2J fool\nAna: I agree")
    await ana.ok("mute", player=rude.player)
    for _ in range(2):
        await ana.ok("report", player=rude.player, reason="Insults\x07")

    muted = await admin(store_url, "mute", f" {rude.player.upper()}", "--for", "2 Days")
    assert muted.stdout.startswith("Rude is muted until 20")
    assert await rude.error("say", text="Hey") == await rude.error("react", phrase="wow") == "muted"
    assert await rude.error("befriend", player=ana.player) == "muted"
    assert (await admin(store_url, "unmute", rude.player)).exit_code == 0
    await rude.ok("say", text="Sorry")

    await rude.ok("delete_profile")
    [report] = json.loads((await admin(store_url, "reports", "--json")).stdout)
    assert (report["place"], report["reported"]["name"]) == (f"room:{room}", "Rude")
    _, who, reason, first, second = (
        await admin(store_url, "reports", report["report"])
    ).stdout.splitlines()
    assert who == f"  Ana ({ana.player}) reported Rude ({rude.player})"
    assert (reason, first[:4], first[10:]) == ("  Reason: Insults", "    ", "Ana: Hello")
    assert (second[:4], second[10:]) == ("  > ", "Rude: [bold]You[2J fool Ana: I agree")

    for words, cause in (
        (("mute", rude.player), "No player has the id"),
        (("mute", ana.player, "--for", "soon"), "is no duration"),
        (("reports", "nonsense\x1b"), "no report has the id"),
    ):
        result = await admin(store_url, *words)
        assert result.exit_code == 1 and cause in result.stderr and "\x1b" not in result.stderr


async def test_a_mute_ends_when_it_said_and_a_report_after_30_days(company):
    [ana, ben], community = await company.table(2), company.hub.hub.services.community
    await ana.ok("report", player=ben.player)
    await community.silences.impose(ben.player, DAY)
    await company.clock.skip(29 * DAY)
    assert await community.reports.latest(5) and not await community.silences.of(ben.player)
    await company.clock.skip(2 * DAY)
    assert await community.reports.latest(5) == []


async def test_each_command_acts_on_a_running_hub_and_speaks_json(
    start_hub, sqlite_url, connect, monkeypatch, tmp_path
):
    timings = Timings(check=0.05)
    monkeypatch.setattr(moderation, "Timings", lambda: timings)
    hub = await start_hub(sqlite_url, timings=timings)
    ana, rude = await connect(hub, name="Ana", updates=True), await connect(hub, name="Rüde")
    room = await seat_table([ana, rude], start=False)

    async def said(*words):
        result = await admin(sqlite_url, *words)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in words else result.stdout

    site, _, secret = (await said("link")).strip().partition("#admin=")
    credential = (await ana.ok("admin_enter", secret=secret))["credential"]
    assert site == hub.http_url
    assert "https://belote.example/#admin=" in await said("link", "--public-url", "belote.example")
    await said("revoke")
    assert await ana.error("admin_reports", credential=credential) == "not_operator"

    await ana.ok("ping")
    assert f"{room}  private  waiting  0-0  Ana, Rüde" in await said("status")
    assert [file["player"] for file in await said("find", "rude", "--json")] == [rude.player]
    await said("notice", "Back", "soon")
    await said("maintenance", "ON")
    await ana.until(
        lambda: {"type": "notice", "text": "Back soon", "maintenance": True} in ana.frames
    )
    (tmp_path / "words").write_bytes("\ufeffzut\r\n\r\ngros nul\r\n".encode())
    assert await said("words", "--file", str(tmp_path / "words"), "--json") == ["gros nul", "zut"]
    assert (await said("remove", rude.player, "--json"))["subject"] == rude.player
    await rude.frame("left")
    assert await said("ban", rude.player) == "Rüde is banned with no end.\n"
    assert await rude.close_code() == 1012
    assert await said("bans") == f"Rüde ({rude.player}): banned with no end\n"
    await said("close", room.lower())
    assert (await ana.frame("left"))["reason"] == "shut"
    assert [line["act"] for line in await said("log", "--count", "3", "--json")] == [
        "close",
        "ban",
        "remove",
    ]
    assert f"command  {room} is closed." in await said("log")

    for words, cause in (
        (("ban", ana.player, "--address"), "loopback or a trusted proxy"),
        (("strike", "nonsense"), "no such finished game"),
        (("notice",), "either the notice's text or --clear"),
        (("words", "--add", "?!"), "no letter or digit"),
    ):
        result = await admin(sqlite_url, *words)
        assert result.exit_code == 1 and cause in result.stderr
