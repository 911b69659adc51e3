"""What people type or paste: codes, recovery keys, and the ids in links."""

import re
import secrets
import unicodedata
from typing import Literal
from urllib.parse import unquote

# No 0, O, 1, I or L, which are mistaken for each other. Six of these make 887 million codes.
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
LENGTH = 6
RECOVERY_LENGTH = 24
"""118 bits."""
KEY_LENGTH = 20
"""Hex digits of the key in an invite link: 80 bits."""
_IN_LINK = re.compile(r"(?:room|watch)=([0-9a-z-]+)", re.IGNORECASE)
_CONTEST_IN_LINK = re.compile(r"(?:contest|desk|projector)=([0-9a-z-]+)", re.IGNORECASE)
_INVITE_IN_LINK = re.compile(r"invite=([0-9a-f]+)", re.IGNORECASE)
_KEY_IN_LINK = re.compile(rf"[&;]key=([0-9a-f]{{{KEY_LENGTH}}})", re.IGNORECASE)
_MAX_ESCAPES = 4


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def parse_code(text: str) -> str | None:
    """The room's code in what somebody typed or pasted, with digits of any script."""
    link = _IN_LINK.search(_unescaped(text))
    return _spelt(link[1] if link else text, LENGTH)


def parse_contest(text: str) -> str | None:
    """As `parse_code`, for a contest."""
    link = _CONTEST_IN_LINK.search(_unescaped(text))
    return _spelt(link[1] if link else text, LENGTH)


def invite_in(link: str) -> str | None:
    """The invite in the link that a player sends their partner."""
    found = _INVITE_IN_LINK.search(_unescaped(link))
    return found[1] if found else None


def key_in(link: str) -> str | None:
    """The key in a link to a room or a contest."""
    found = _KEY_IN_LINK.search(_unescaped(link))
    return found[1].lower() if found else None


def parse_player(text: str) -> str | None:
    found = re.fullmatch(r"[0-9a-f]{16}", text.strip().lower())
    return found[0] if found else None


def parse_recovery(text: str) -> str | None:
    return _spelt(text, RECOVERY_LENGTH)


def parse_id(text: str, label: Literal["review", "transfer"]) -> str | None:
    """A game's id or a transfer code, alone or in its link, as somebody pasted it."""
    plain = _unescaped(text).strip().lower()
    found = re.search(rf"(?:\A|{label}=)([0-9a-f]{{20}})(?![0-9a-z])", plain)
    return found[1] if found else None


def _unescaped(link: str) -> str:
    """Each mailer or chat app on a link's way may have escaped it once more."""
    for _ in range(_MAX_ESCAPES):
        link = unquote(link)
    return link


def _spelt(text: str, length: int) -> str | None:
    if len(text) > length + 58:
        return None
    letters = (str(unicodedata.decimal(c, c)) for c in unicodedata.normalize("NFKC", text))
    code = "".join(letter for letter in letters if letter.isalnum()).upper()
    return code if len(code) == length and set(code) <= set(ALPHABET) else None
