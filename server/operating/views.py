"""Reports, players' files and rulings, as the console and `belote admin` show them."""

from collections.abc import Collection, Sequence

from msgspec import UNSET
from msgspec.structs import asdict

from belote_hub.protocol import operator_shapes as shapes
from belote_hub.protocol.shapes import Person
from belote_hub.server.community.acts import LoggedAct
from belote_hub.server.community.community import Community
from belote_hub.server.community.guests import Guest, plain_name
from belote_hub.server.community.reports import Named, Report
from belote_hub.server.operating.bans import Ban, Bans
from belote_hub.server.store.futures import together

_LATEST_GAMES = 20


async def report_facts(community: Community, reports: Sequence[Report]) -> list[shapes.ReportFacts]:
    parties = {each.player for report in reports for each in (report.reporter, report.reported)}
    programs = await community.guests.programs(parties)
    return [_report_facts(report, programs) for report in reports]


def _report_facts(report: Report, programs: Collection[str]) -> shapes.ReportFacts:
    def person(named: Named) -> Person:
        return Person(named.player, named.name, program=named.player in programs or UNSET)

    lines = [
        shapes.QuotedLineFacts(x.writer.player, x.writer.name, x.at, x.text) for x in report.lines
    ]
    reporter, reported = person(report.reporter), person(report.reported)
    return shapes.ReportFacts(
        report.id, report.at, reporter, reported, report.reason, report.place, lines
    )


def act_facts(act: LoggedAct) -> shapes.ActFacts:
    return shapes.ActFacts(**asdict(act))


def _ban_facts(ban: Ban) -> shapes.SanctionFacts:
    return shapes.SanctionFacts(ban.until, ban.address_until)


async def banned(community: Community, bans: Bans) -> list[shapes.BanFacts]:
    held = await bans.latest()
    found = await community.guests.people(held)
    people = (found.get(player, Person(player, plain_name(player))) for player in held)
    return [shapes.BanFacts(**asdict(each), ban=_ban_facts(held[each.player])) for each in people]


async def player_files(
    community: Community, bans: Bans, players: Sequence[str]
) -> list[shapes.PlayerFile]:
    held = await bans.of_many(players)
    guests = await together(*map(community.guests.find, players))
    return [await _file(community, guest, held.get(guest.player)) for guest in guests if guest]


async def _file(community: Community, guest: Guest, ban: Ban | None) -> shapes.PlayerFile:
    player = guest.player
    silence = await community.silences.of(player)
    games = await community.results.find_many(await community.history.page(player, _LATEST_GAMES))
    results = [
        shapes.RankedResult(
            game=None if game.result.day else game.id,
            day=game.result.day,
            ended=game.ended,
            won=game.won(seat),
            struck=game.id in guest.career.struck,
        )
        for game in games
        if game.ranked and (seat := game.seat_of(player)) is not None
    ]
    return shapes.PlayerFile(
        player=player,
        name=guest.name,
        program=guest.program_field,
        hidden_name=guest.hidden,
        played=guest.career.played,
        mute=shapes.SanctionFacts(silence.until) if silence else None,
        ban=_ban_facts(ban) if ban else None,
        results=results,
    )
