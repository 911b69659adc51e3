"""Claiming the tricks that are left."""

from functools import reduce

from belote_hub.bots.claims import may_claim, played_out
from belote_hub.protocol.errors import Code, FinalRefusal
from belote_hub.rules.deal import advance
from belote_hub.server.table import playing, ranking
from belote_hub.server.table.changes import Claimed
from belote_hub.server.table.state import TableState


def is_offered(table: TableState) -> bool:
    """Whether the person whose turn it is may claim."""
    deal = table.deal
    if deal is None or deal.trick or deal.turn is None:
        return False
    return table.player_at(deal.turn) is not None and may_claim(deal)


def claim(table: TableState, player: str, turn: int, paced: bool) -> Claimed:
    deal, seat = playing.require_turn(table, player, turn)
    if not may_claim(deal):
        raise FinalRefusal(
            Code.NOT_ALLOWED, "You can claim only on lead, when every trick is surely yours"
        )
    cards, seats = tuple(played_out(deal)), playing.seats_after_own_move(table, seat)
    ending = playing.ending(table, reduce(advance, cards, deal), seats or table.seats, paced)
    return Claimed(cards, ending, seats, ranking.arrives_by_moving(table.game, seat, player))
