"""Making a contest, and changing its name, its programme, its notice and its organisers."""

from msgspec.structs import asdict, replace

from belote_hub.protocol import contests as requests
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.names import clean_name
from belote_hub.rules.options import PRESETS, Options
from belote_hub.server.contest.changes import Detailed
from belote_hub.server.contest.roles import require_known, require_organiser, require_unfinished
from belote_hub.server.contest.state import Contest, Details, Programme
from belote_hub.server.table.setup import patch_options
from belote_hub.server.table.stored_rules import StoredOptions

MAX_ORGANISERS = 4
_USUAL = PRESETS["concours"]


def _contest_name(typed: str) -> str:
    if not (name := clean_name(typed, requests.MAX_TITLE)):
        raise Refusal(Code.BAD_MESSAGE, "A contest needs a name")
    return name


def new_contest(player: str, name: str, request: requests.ContestCreate) -> Contest:
    """A contest that `player` has just made. It gets its code when it is stored."""
    options = _USUAL
    if request.options is not None:
        options = patch_options(Options(deals=_USUAL.deals), request.options)
    if not options.deals:
        raise Refusal(Code.BAD_MESSAGE, "A contest's games have a number of `deals`, so not 0")
    patch = asdict(request.format or requests.FormatPatch())
    programme = Programme(**{field: value for field, value in patch.items() if value is not None})
    details = Details(_contest_name(request.name), programme, (player,))
    return Contest("", StoredOptions.of(options), details, {player: name})


def _detailed(contest: Contest, details: Details) -> Detailed | None:
    return None if details == contest.details else Detailed(details)


def configure(contest: Contest, player: str, request: requests.ContestConfigure) -> Detailed | None:
    require_organiser(contest, player)
    details, programme = contest.details, contest.programme
    if request.name is not None:
        details = replace(details, name=_contest_name(request.name))
    if request.closed is not None:
        details = replace(details, closed=request.closed)
    if request.rest is not None:
        programme = replace(programme, rest=request.rest)
    if request.rounds not in (None, programme.rounds):
        programme = replace(programme, rounds=request.rounds)
        require_unfinished(contest)
        if contest.under_way:
            raise Refusal(Code.NOT_ALLOWED, "The number of rounds changes only between rounds")
        if programme.rounds < len(contest.rounds):
            raise Refusal(Code.NOT_ALLOWED, f"{len(contest.rounds)} rounds have been played")
    return _detailed(contest, replace(details, programme=programme))


def post_notice(contest: Contest, player: str, text: str) -> Detailed | None:
    require_organiser(contest, player)
    notice = clean_name(text, requests.MAX_NOTICE)
    return _detailed(contest, replace(contest.details, notice=notice))


def appoint(contest: Contest, player: str, other: str, on: bool) -> Detailed | None:
    organisers = contest.details.organisers
    if not on and other == player and player not in organisers:
        return None  # A repeat: they have stepped down.
    require_organiser(contest, player)
    if on == (other in organisers):
        return None
    if on:
        require_known(contest, other)
        if len(organisers) >= MAX_ORGANISERS:
            raise Refusal(Code.NOT_ALLOWED, f"A contest has at most {MAX_ORGANISERS} organisers")
    elif other == organisers[0]:
        raise Refusal(Code.NOT_ALLOWED, "Whoever made a contest stays its organiser")
    after = (*organisers, other) if on else tuple(each for each in organisers if each != other)
    return Detailed(replace(contest.details, organisers=after))
