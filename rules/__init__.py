"""French Belote and Coinche as a pure library: immutable states, no I/O and no dependencies."""

from belote_hub.rules.cards import DECK, points, strength
from belote_hub.rules.deal import Deal
from belote_hub.rules.declarations import Declaration
from belote_hub.rules.errors import IllegalMove, Malformed
from belote_hub.rules.game import Game
from belote_hub.rules.notation import parse_move
from belote_hub.rules.options import Options
from belote_hub.rules.record import replay, score_sheet, to_record
from belote_hub.rules.score import Score
from belote_hub.rules.tricks import Trick, legal_cards, winning_card
from belote_hub.rules.view import View

__all__ = [
    "DECK",
    "Deal",
    "Declaration",
    "Game",
    "IllegalMove",
    "Malformed",
    "Options",
    "Score",
    "Trick",
    "View",
    "legal_cards",
    "parse_move",
    "points",
    "replay",
    "score_sheet",
    "strength",
    "to_record",
    "winning_card",
]
