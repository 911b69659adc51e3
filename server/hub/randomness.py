"""The random values that a table needs."""

import secrets

from belote_hub.server.table.starting import Randomness


def new_randomness() -> Randomness:
    return Randomness(secrets.token_hex(10), secrets.token_hex(32), secrets.token_hex(16))


def new_lot() -> int:
    """For a draw among a few choices."""
    return int(secrets.token_hex(8), 16)
