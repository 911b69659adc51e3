import asyncio
import json

from typer.testing import CliRunner

from belote_hub.cli.main import app
from belote_hub.server.timings import DAY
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
        await admin(store_url, "reports", report["id"])
    ).stdout.splitlines()
    assert who == f"  Ana ({ana.player}) reported Rude ({rude.player})"
    assert (reason, first[:4], first[10:]) == ("  Reason: Insults", "    ", "Ana: Hello")
    assert (second[:4], second[10:]) == ("  > ", "Rude: [bold]You[2J fool Ana: I agree")

    for words, cause in (
        (("mute", rude.player), "no player has the id"),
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
