"""The key in an invite link. It shows that a code was given by somebody inside, and not guessed.

It follows from the code and the store's secret, so every hub knows it and nothing is stored.
"""

import hmac
from typing import Literal, TypeAlias

from belote_hub.protocol.codes import KEY_LENGTH, key_in
from belote_hub.server.community.store_secret import StoreSecret

Venue: TypeAlias = Literal["room", "contest"]


def link_key(secret: StoreSecret, venue: Venue, code: str) -> str:
    return secret.keyed_hash(f"{venue} link", code, KEY_LENGTH)


def has_key(secret: StoreSecret, venue: Venue, code: str | None, link: str) -> bool:
    if code is None or (given := key_in(link)) is None:
        return False
    return hmac.compare_digest(given, link_key(secret, venue, code))
