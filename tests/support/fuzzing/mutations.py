"""Inputs that are nearly right, which random bytes seldom are."""

ODD_VALUES = [
    *(None, True, 0, -1, 4, 2**31, 2**63, -(2**63), 2**64 - 1, 10**30, 0.5, 1e308),
    *(float("nan"), float("inf"), [], {}, [[]], [None] * 4, {"": {}}, ["pass"], {"target": []}),
    *("", " ", "\x00", "\ud800", "\u202e", "٣", "²", "take:", "10", "pass", "ß" * 70, "7S " * 40),
]


def with_odd_value(value, rng):
    """The same, with one part at any depth replaced, dropped or renamed."""
    if isinstance(value, dict) and value and rng.random() < 0.95:
        name, chance = rng.choice(list(value)), rng.random()
        rest = {key: item for key, item in value.items() if key != name}
        if chance < 0.1:
            return rest
        if chance < 0.2:
            return {**rest, rng.choice(["id", "options", "room", "\ud800", "é"]): value[name]}
        return {**value, name: with_odd_value(value[name], rng)}
    if isinstance(value, list) and value and rng.random() < 0.8:
        place = rng.randrange(len(value))
        return [*value[:place], with_odd_value(value[place], rng), *value[place + 1 :]]
    if isinstance(value, str) and " " in value.strip() and rng.random() < 0.7:
        words = value.split()
        words[rng.randrange(len(words))] = rng.choice([*words, str(rng.choice(ODD_VALUES))])
        return " ".join(words)
    return rng.choice(ODD_VALUES)


def with_odd_bytes(data, rng):
    start = rng.randrange(len(data) + 1)
    pieces = [b"", rng.randbytes(1), rng.randbytes(4), data[: rng.randrange(16)] * 200]
    return data[:start] + rng.choice(pieces) + data[start + rng.choice([0, 1, 1, 4, len(data)]) :]


def near_miss(target, examples, rng):
    value = rng.choice(examples)
    for _ in range(rng.randrange(3)):
        value = with_odd_value(value, rng)
    data = target.encode(value)
    return with_odd_bytes(data, rng) if rng.random() < 0.4 else data
