"""Giving a game up, which takes the yes of every person on the team."""

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import partner_of, team_of
from belote_hub.server.table import ranking
from belote_hub.server.table.changes import Conceding, Stopped
from belote_hub.server.table.seating import require_seat
from belote_hub.server.table.state import TableState


def concede(table: TableState, player: str, game: str, on: bool) -> Conceding | Stopped | None:
    seat = require_seat(table, player)
    if not table.policy.may_concede:
        raise Refusal(Code.NOT_ALLOWED, "The Daily, practice and a contest cannot be conceded")
    if table.match is None or table.match.id != game or table.phase != "playing":
        return None
    if table.deal is None:
        # The shuffle is unfinished, and a game that ended now could not be proved.
        raise Refusal(Code.NOT_ALLOWED, "Wait for the first deal")
    team, partner = team_of(seat), partner_of(seat)
    if not on:
        others = tuple(each for each in table.conceding if team_of(each) != team)
        return None if others == table.conceding else Conceding(others)
    sitter = table.sitter(partner)
    # Somebody who has left takes the loss whatever happens, and cannot be asked.
    if sitter.player is None or sitter.left or partner in table.conceding:
        return Stopped("conceded", 1 - team, ranking.gone_when_conceded(table, team))
    return None if seat in table.conceding else Conceding((*table.conceding, seat))
