"""Fair dealing at a table: collecting the players' promises and nonces, and making each deck."""

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules import shuffle
from belote_hub.rules.seats import Seat
from belote_hub.server.table import ranking
from belote_hub.server.table.changes import Dealt, FairnessChanged, Unranked
from belote_hub.server.table.seating import require_seat
from belote_hub.server.table.state import Fairness, Match, TableState


def _with_value(values: tuple[str | None, ...], seat: Seat, value: str) -> tuple[str | None, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _too_late() -> Refusal:
    return Refusal(Code.TOO_LATE, "The deal is not waiting for that")


def _fairness(table: TableState, game: str) -> Fairness:
    if table.match is None or table.match.id != game:
        raise _too_late()
    return table.match.fairness


def next_stage(fairness: Fairness) -> FairnessChanged:
    """Close the list of promises, or stop waiting for nonces."""
    nonces_due = fairness.stage == "promising" and any(fairness.promises)
    return FairnessChanged(replace(fairness, stage="revealing" if nonces_due else "dealt"))


def promise(table: TableState, player: str, game: str, digest: str) -> FairnessChanged | None:
    seat, fairness = require_seat(table, player), _fairness(table, game)
    if fairness.promises[seat] == digest:
        return None
    if fairness.stage != "promising" or seat not in fairness.expected:
        raise _too_late()
    if fairness.promises[seat] is not None:
        raise Refusal(Code.BAD_NONCE, "This seat has already promised another nonce")
    fairness = replace(fairness, promises=_with_value(fairness.promises, seat, digest))
    complete = all(fairness.promises[seat] for seat in fairness.expected)
    return next_stage(fairness) if complete else FairnessChanged(fairness)


def reveal(table: TableState, player: str, game: str, nonce: str) -> FairnessChanged | None:
    seat, fairness = require_seat(table, player), _fairness(table, game)
    if fairness.nonces[seat] == nonce:
        return None
    if fairness.stage == "promising":
        raise Refusal(Code.NOT_ALLOWED, "Keep the nonce until the list of promises is closed")
    if fairness.stage != "revealing":
        raise _too_late()
    if fairness.promises[seat] != shuffle.promise(nonce):
        raise Refusal(Code.BAD_NONCE, "That is not the nonce that this seat promised")
    fairness = replace(fairness, nonces=_with_value(fairness.nonces, seat, nonce))
    complete = fairness.nonces.count(None) == fairness.promises.count(None)
    return next_stage(fairness) if complete else FairnessChanged(fairness)


def owing(fairness: Fairness) -> list[Seat]:
    """The seats whose promise, or whose nonce, is still awaited."""
    if fairness.stage == "promising":
        return [seat for seat in fairness.expected if not fairness.promises[seat]]
    return [s for s in fairness.expected if fairness.promises[s] and not fairness.nonces[s]]


def show_secret(table: TableState, game: str, secret: str) -> Unranked | None:
    """Somebody knows the secret of the game in play, as when the store has gone back in time."""
    if table.policy.secret == "day":
        # Else every request would test a guess at the secret that the whole day shares.
        raise Refusal(Code.NOT_ALLOWED, "A Daily's secret is the day's, and is not shown")
    match = table.match
    if match is None or match.id != game:
        return None
    label, seats = match.fairness.label, match.fairness.seats
    shown = shuffle.commitment(label, match.options.for_rules(), seats, secret)
    if shown != match.fairness.commitment:
        raise Refusal(Code.BAD_NONCE, "That is not this game's secret")
    return ranking.after_secret_shown(table)


def next_deal(match: Match) -> Dealt:
    seed = shuffle.game_seed(match.fairness.secret, match.fairness.nonces)
    dealer = match.sheet().next_dealer(shuffle.first_dealer(seed))
    return Dealt(dealer, " ".join(shuffle.shuffled_deck(seed, len(match.played))))
