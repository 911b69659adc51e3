"""Forbidden words. One matches whole words, through case, accents and gaps."""

import unicodedata
from collections.abc import Iterable

import regex

# Letters that no decomposition relates to those for which people write them.
_ALIKE = str.maketrans(
    {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "œ": "oe", "æ": "ae", "ي": "ی", "ى": "ی", "ك": "ک"}
)
_UNSEEN = regex.compile(r"[\p{M}\p{Cf}\u0640]")
_RUN = regex.compile(r"\p{L}+|\p{N}+")


def _runs(text: str) -> list[str]:
    """Each run of letters, or of digits, in its plainest form."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    runs: list[str] = _RUN.findall(_UNSEEN.sub("", folded).translate(_ALIKE))
    return runs


def plainest(word: str) -> str:
    """Two words are the same if this is. It is empty for one with no letter or digit."""
    return "".join(_runs(word))


class WordFilter:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = set(map(plainest, words)) - {""}
        self._longest = max(map(len, self._words), default=0)

    def forbids(self, text: str) -> bool:
        """Whether some of its words in a row, joined up, are a forbidden one."""
        runs = _runs(text) if self._words else []
        for first in range(len(runs)):
            joined = ""
            for run in runs[first:]:
                if len(joined := joined + run) > self._longest:
                    break
                if joined in self._words:
                    return True
        return False
