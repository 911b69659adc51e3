"""Room codes: short, easy to say, hard to guess."""

import re
import secrets
import unicodedata

# No 0, O, 1, I or L, which are mistaken for each other. Six of these make 887 million codes.
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
LENGTH = 6
_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
_IN_LINK = re.compile(r"room=([0-9a-z-]+)", re.IGNORECASE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def parse_code(text: str) -> str | None:
    """The code in what somebody typed or pasted, with digits of any script."""
    if link := _IN_LINK.search(text):
        text = link[1]
    if len(text) > 64:
        return None
    letters = (str(unicodedata.decimal(c, c)) for c in unicodedata.normalize("NFKC", text))
    code = "".join(letter for letter in letters if letter.isalnum()).upper()
    return code if _CODE.fullmatch(code) else None
