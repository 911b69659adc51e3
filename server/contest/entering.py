"""Coming into a contest and going out of it. A decision is a change, None, or a refusal."""

from hmac import compare_digest
from typing import NamedTuple

from msgspec.structs import replace

from belote_hub.protocol.contests import ContestEnter
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.contest.changes import Detailed, Entries, Names, ProgramMarked
from belote_hub.server.contest.roles import (
    require_entrant,
    require_organiser,
    require_unbarred,
    require_unfinished,
)
from belote_hub.server.contest.state import Contest, Details, Entrant, WhyWithdrawn

MAX_PEOPLE = 512
"""A pair takes two of these places, even before the partner comes."""
MAX_HELPERS = 32
_MAX_IDLE_ROWS = 64
"""Entrants that withdrew before any draw. Beyond this the oldest give up their rows, and last of
all those whom an organiser put out, since their row is what keeps them out."""


class Ticket(NamedTuple):
    """The randomness that a new entrant needs."""

    lot: int
    invite: str


def entries(
    contest: Contest, *put: Entrant, dropped: tuple[str, ...] = (), names: Names = ()
) -> Entries | None:
    """The change to these entrants, if it is one and they fit."""
    change = Entries(put, dropped, names)
    after = change.apply(contest, 0)
    if after == contest:
        return None
    drawn = contest.ever_drawn()
    by_worth = sorted(after.entrants, key=lambda each: each.withdrawn == "organiser")
    idle = [each.id for each in by_worth if each.withdrawn and each.id not in drawn]
    counted = (each for each in after.entrants if each.id not in idle)
    if sum(1 if contest.is_melee or each.alone else 2 for each in counted) > MAX_PEOPLE:
        most = f"{MAX_PEOPLE} people" if contest.is_melee else f"{MAX_PEOPLE // 2} pairs"
        raise Refusal(Code.CONTEST_FULL, f"A contest holds at most {most}")
    return replace(change, dropped=(*dropped, *idle[:-_MAX_IDLE_ROWS]))


def new_entrant(contest: Contest, player: str, ticket: Ticket, *, alone: bool) -> Entrant:
    entrant = Entrant(f"e{contest.entered + 1}", (player,), ticket.lot)
    return entrant if contest.is_melee else replace(entrant, invite=ticket.invite, alone=alone)


def enter(
    contest: Contest, player: str, name: str, request: ContestEnter, ticket: Ticket
) -> Entries | None:
    require_unbarred(contest, player)
    own, named = contest.entrant_of(player), (request.entrant or "").strip().lower()
    invite = (request.invite or "").strip().lower()
    if own is not None and (named == own.id or (not named and invite in ("", own.invite))):
        return _enter_again(contest, own, alone=request.alone)
    _require_a_round_to_come(contest)
    if named or invite:
        return _join_pair(contest, _inviting_pair(contest, named, invite), player, name)
    if contest.details.closed:
        raise Refusal(Code.CONTEST_FULL, "The organiser has closed the entries")
    entrant = new_entrant(contest, player, ticket, alone=request.alone)
    return entries(contest, entrant, names=((player, name),))


def _require_a_round_to_come(contest: Contest) -> None:
    require_unfinished(contest)
    if contest.rounds_drawn >= contest.programme.rounds:
        raise Refusal(Code.NOT_ALLOWED, "The last round has been drawn")


def _require_not_put_out(entrant: Entrant) -> None:
    if entrant.withdrawn == "organiser":
        raise Refusal(Code.NOT_ALLOWED, "An organiser withdrew you, and only one can undo that")


def _enter_again(contest: Contest, own: Entrant, *, alone: bool) -> Entries | None:
    """A repeat changes nothing. But it brings back an entrant that had withdrawn or never come."""
    _require_not_put_out(own)
    back = replace(own, withdrawn=None, alone=alone and not contest.is_complete(own))
    if back != own:
        require_unfinished(contest)
    return entries(contest, back)


def _inviting_pair(contest: Contest, named: str, invite: str) -> Entrant:
    for entrant in contest.entrants:
        known = entrant.invite and compare_digest(entrant.invite.encode(), invite.encode())
        if known and named in ("", entrant.id) and not entrant.withdrawn:
            if contest.is_complete(entrant):
                raise Refusal(Code.BAD_INVITE, "That pair already has two players")
            return entrant
    raise Refusal(Code.BAD_INVITE, "That invite is wrong, or its pair has withdrawn")


def _join_pair(contest: Contest, pair: Entrant, player: str, name: str) -> Entries | None:
    joined = replace(pair, players=(*pair.players, player), alone=False)
    if (own := contest.entrant_of(player)) is None:
        return entries(contest, joined, names=((player, name),))
    _require_not_put_out(own)
    if not contest.is_complete(own):
        return entries(contest, joined, dropped=(own.id,))
    if not own.withdrawn or own.id in contest.ever_drawn():
        raise Refusal(Code.NOT_ALLOWED, "You already have a partner in this contest")
    return entries(contest, joined, _without(own, player))


def _without(pair: Entrant, player: str) -> Entrant:
    return replace(pair, players=tuple(other for other in pair.players if other != player))


def withdraw(contest: Contest, player: str, named: str | None) -> Entries | None:
    entrant = contest.entrant_of(player) if named is None else require_entrant(contest, named)
    if entrant is None:
        return None
    why: WhyWithdrawn = "own" if player in entrant.players else "organiser"
    if why == "organiser":
        require_organiser(contest, player)
    if entrant.withdrawn in (why, "organiser") or (entrant.withdrawn and contest.ended):
        return None
    require_unfinished(contest)
    return entries(contest, replace(entrant, withdrawn=why))


def mark_program(contest: Contest, player: str) -> ProgramMarked | None:
    is_news = player in contest.names and player not in contest.programs
    return ProgramMarked(player) if is_news else None


def after_deletion(contest: Contest, player: str) -> Entries | Detailed | None:
    """The next step in taking out a deleted profile. A pair that has played goes on without it."""
    if contest.ended is not None:
        return None
    if player in contest.details.helpers:
        return offer_help(contest, player, "", on=False)
    if (own := contest.entrant_of(player)) is None:
        return None
    if len(own.players) == 1:
        return entries(contest, replace(own, withdrawn=own.withdrawn or "own"))
    return None if own.id in contest.ever_drawn() else entries(contest, _without(own, player))


def put_out(contest: Contest, player: str) -> Entries | Detailed | None:
    """The next step in removing a player for the operator. An organiser's notice goes with them."""
    if player not in (details := contest.details).barred:
        organisers = tuple(each for each in details.organisers if each != player)
        notice = details.notice if organisers == details.organisers else ""
        barred = (*details.barred, player)[-MAX_PEOPLE:]
        return Detailed(replace(details, organisers=organisers, notice=notice, barred=barred))
    if contest.ended is not None:
        return None
    if player in contest.details.helpers:
        return offer_help(contest, player, "", on=False)
    if (own := contest.entrant_of(player)) is None or own.withdrawn == "organiser":
        return None
    if len(own.players) > 1 and own.id not in contest.ever_drawn():
        return entries(contest, _without(own, player))
    return entries(contest, replace(own, withdrawn="organiser"))


def offer_help(contest: Contest, player: str, name: str, *, on: bool) -> Detailed | None:
    helpers = contest.details.helpers
    if on == (player in helpers):
        return None
    if not on:
        return Detailed(replace(contest.details, helpers=tuple(p for p in helpers if p != player)))
    require_unfinished(contest)
    require_unbarred(contest, player)
    # The oldest offer is dropped, so that a few patient strangers cannot keep a helper out.
    details = replace(contest.details, helpers=(*helpers, player)[-MAX_HELPERS:])
    return Detailed(details, ((player, name),))


def close_down(contest: Contest) -> Entries | Detailed | None:
    """The next step in closing a contest for the operator. All that people wrote in it goes."""
    if contest.details.name != contest.code or contest.details.organisers:
        barred = tuple(contest.names)
        return Detailed(Details(contest.code, contest.programme, (), closed=True, barred=barred))
    why: WhyWithdrawn | None = "organiser" if contest.ended is None else None
    out = (replace(e, title="", withdrawn=why or e.withdrawn) for e in contest.entrants)
    return entries(contest, *out)
