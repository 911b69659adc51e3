"""The random values that a new game needs."""

import secrets

from belote_hub.server.table.starting import Randomness


def new_randomness() -> Randomness:
    return Randomness(secrets.token_hex(10), secrets.token_hex(32), secrets.token_hex(16))
