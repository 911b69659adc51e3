"""Whether what we get today still holds all that the release gave."""

ANY_TEXT = "<any text>"
"""Stands in a fixture for what is drawn at random, or worded for people."""

_TESTED_FOR_PRESENCE = {"auto", "forbidden", "id", "legal", "rule"}
"""A released client acts on these being there, so they must not appear where they were absent."""


def differences(released, today, path=""):
    """One line for each thing that is missing or changed. A new field is no difference."""
    if released == ANY_TEXT and isinstance(today, str) and today:
        return
    if type(released) is not type(today):
        yield f"{path}: was {released!r}, is {today!r}"
    elif isinstance(released, dict):
        for name, value in released.items():
            if name in today:
                yield from differences(value, today[name], f"{path}.{name}")
            else:
                yield f"{path}.{name}: is missing"
        for name in today.keys() - released.keys():
            if name in _TESTED_FOR_PRESENCE or _takes_no_new_field(path):
                yield f"{path}.{name}: was absent, is {today[name]!r}"
    elif isinstance(released, list) and len(released) == len(today):
        for index, (old, new) in enumerate(zip(released, today, strict=True)):
            yield from differences(old, new, f"{path}[{index}]")
    elif released != today:
        yield f"{path}: was {released!r}, is {today!r}"


def _takes_no_new_field(path):
    # The keys of the first two are moves, and the released `replay` refuses an unknown option.
    return path.endswith((".forbidden", ".values", ".record.options"))
