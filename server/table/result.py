"""A game as it is remembered after its room is gone."""

from typing import Any

from msgspec.structs import replace

from belote_hub.rules import shuffle
from belote_hub.rules.record import build_record
from belote_hub.server.formats import Stored
from belote_hub.server.table import ranking
from belote_hub.server.table.changes import Settled
from belote_hub.server.table.policy import TableKind
from belote_hub.server.table.state import Match, TableState


class Result(Stored, frozen=True):
    """A game, stored twice: before its first deal, as its opening, and whole at its end."""

    room: str
    kind: TableKind
    day: str | None
    match: Match

    @classmethod
    def of(cls, table: TableState) -> "Result":
        return cls(table.code, table.kind, table.day, table.game)

    def abandoned(self, now: int) -> "Result | None":
        """The end of a game of which only this opening is left. None if it counts for nobody."""
        match = ranking.abandoned(self.match, now)
        return None if match is None else replace(self, match=match)

    def record(self, *, with_secret: bool) -> dict[str, Any]:
        """The finished deals, as `belote replay` and `belote verify` read them."""
        match, fairness = self.match, self.match.fairness
        deals = ((played.deck, played.moves) for played in match.played)
        record = build_record(match.options.for_rules(), _first_dealer(match), deals)
        for deal, played in zip(record["deals"], match.played, strict=True):
            if played.auto:
                deal["auto"] = played.auto
            if played.claimed is not None:
                deal["claimed"] = played.claimed
        if match.signals:
            record["signals"] = match.signals
        if match.stopped:
            record["stopped"] = {"why": match.stopped, "winner": match.winner}
        return record | {
            "game": match.id,
            "fairness": {
                "label": fairness.label,
                "commitment": fairness.commitment,
                "seats": fairness.seats,
                "promises": fairness.promises,
                "nonces": fairness.nonces,
                "secret": fairness.secret if with_secret else None,
            },
        }


def _first_dealer(match: Match) -> int:
    if match.played:
        return match.played[0].dealer
    seed = shuffle.game_seed(match.fairness.secret, match.fairness.nonces)
    return shuffle.first_dealer(seed) if match.stopped else 0


def settled(table: TableState) -> Settled:
    """The change that follows the storing of a result. It reveals a secret that is the game's."""
    fairness = table.game.fairness
    own = table.policy.secret == "game"
    return Settled(replace(fairness, stage="revealed") if own else fairness)
