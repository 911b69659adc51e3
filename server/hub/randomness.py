"""The random values that a table or a contest needs."""

import random
import secrets

from belote_hub.server.contest.entering import Ticket
from belote_hub.server.table.starting import Randomness


def new_randomness() -> Randomness:
    return Randomness(secrets.token_hex(10), secrets.token_hex(32), secrets.token_hex(16))


def new_lot() -> int:
    """For a draw among a few choices."""
    return int(secrets.token_hex(8), 16)


def new_ticket() -> Ticket:
    return Ticket(int(secrets.token_hex(6), 16), secrets.token_hex(8))


def new_urn() -> random.Random:
    """For the lots of one round."""
    return random.Random(secrets.token_bytes(32))
