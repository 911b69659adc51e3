"""Players' names: any script, and nothing that could move or hide other text."""

import unicodedata

import regex

MAX_NAME = 24
"""In code points."""

_BLANK = regex.compile(r"[\s\x1c-\x1f\u115f\u1160\u3164\uffa0\u2800]+")
_INVISIBLE = regex.compile(
    r"""
    ( \U0001f3f4 [\U000e0030-\U000e007a]{4,6} \U000e007f  # A flag such as Scotland's.
    | [\u200c\u200d]                                      # Spelling and emoji need the joiners.
    | (?<=\p{Mongolian}) \u180e
    ) | [\p{Cc}\p{Cf}\p{Cs}\p{Co}]
    """,
    regex.VERBOSE,
)
_IDLE_JOINERS = regex.compile(r"(?<=^| )[\u200c\u200d]+|(?<=[\u200c\u200d]{2})[\u200c\u200d]+")
_MARKS = regex.compile(r"[\p{M}\u200c\u200d]{4,}")
_ABOVE_OR_BELOW = regex.compile(r"[\p{Mn}\p{Me}]")
_STACKING = regex.compile(r"[\p{Tibetan}\p{Myanmar}\p{Khmer}\p{Hebrew}]")
_MAX_MARKS = 3
_MAX_STACKED = 6
"""For the scripts that spell with more, though never with the same mark twice."""
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
_GRAPHEME = regex.compile(r"\X")


def clean_name(text: str, most: int = MAX_NAME) -> str:
    """A name, or another short line, as it is shown to others. Empty if nothing visible is left."""
    name = _INVISIBLE.sub(r"\1", _BLANK.sub(" ", text[: 16 * most]))
    name = _MARKS.sub(lambda marks: _without_pile(marks[0]), unicodedata.normalize("NFC", name))
    name = " ".join(_IDLE_JOINERS.sub("", name).split())
    ends = [found.end() for found in _GRAPHEME.finditer(name) if found.end() <= most]
    name = name[: max(ends, default=0)].strip()
    return name if _VISIBLE.search(name) else ""


def _without_pile(marks: str) -> str:
    """The marks of one letter, less those that would climb over the text around it."""
    kept, height = "", 0
    for mark in marks:
        if _ABOVE_OR_BELOW.match(mark):
            spelling = _STACKING.match(mark) and mark not in kept
            if height >= (_MAX_STACKED if spelling else _MAX_MARKS):
                continue
            height += 1
        kept += mark
    return kept
