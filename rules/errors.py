"""The two errors: input that cannot be read, and a move that the rules forbid."""


class Malformed(ValueError):
    """Not a card, a move, a deck, a set of options or a record."""


class IllegalMove(ValueError):
    """A move that the rules forbid. `rule` is a stable name; `str()` is a sentence for people."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule
        self.message = message

    def __str__(self) -> str:
        return self.message


def quoted(value: object) -> str:
    """Somebody's input, made short and printable for an error message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if value is None or isinstance(value, bool):
        return "nothing" if value is None else str(value).lower()
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
