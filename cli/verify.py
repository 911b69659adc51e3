"""`belote verify`: check that a record's decks follow from the hub's commitment."""

import typer

from belote_hub import rules
from belote_hub.cli.failure import fail
from belote_hub.cli.record_file import RecordFile, opened_record
from belote_hub.rules.fairness import Unproven, verify_decks
from belote_hub.rules.record import dealt_only
from belote_hub.rules.seats import SEAT_NAMES


def verify(file: RecordFile = None) -> None:
    """Check that a finished game's deals were fair."""
    with opened_record(file) as record:
        # Decks come first: an altered one usually makes a move illegal, which would hide the cause.
        options, first_dealer, decks = dealt_only(record)
        try:
            proof = verify_decks(options, first_dealer, decks, record.get("fairness"))
        except Unproven as error:
            fail(f"not verified: {error}")
        rules.replay(record)
    names = [name for name, nonce in zip(SEAT_NAMES, proof.nonces, strict=True) if nonce]
    counted = "1 deck follows" if len(decks) == 1 else f"{len(decks)} decks follow"
    typer.echo(f"Deals verified: {counted} from the commitment.")
    typer.echo(f"Commitment: {proof.commitment}")
    if names:
        typer.echo(f"Nonces: {', '.join(names)}")
    else:
        typer.echo("Nonces: none, so the decks were fixed before play, but by the hub alone.")
    typer.echo("This holds for you if that commitment is the one you saw before the game.")
