"""Players' names: any script, and nothing that could move or hide other text."""

import unicodedata

MAX_NAME = 24
# Persian spelling and compound emoji need the two joiners; every other format character goes.
_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_MAX_MARKS = 3


def clean_name(text: str) -> str:
    """The name as it is shown to others; empty if nothing visible is left."""
    kept: list[str] = []
    marks = 0
    for char in unicodedata.normalize("NFC", text[: 16 * MAX_NAME]):
        category = unicodedata.category(char)
        marks = marks + 1 if category[0] == "M" else 0
        if char.isspace() or char in _BLANK_LETTERS:
            kept.append(" ")
        elif char in _JOINERS or (category not in ("Cc", "Cf", "Cs", "Co") and marks <= _MAX_MARKS):
            kept.append(char)
    name = " ".join("".join(kept).split())[:MAX_NAME].strip(" " + _JOINERS)
    return name if any(unicodedata.category(char)[0] in "LNPS" for char in name) else ""
