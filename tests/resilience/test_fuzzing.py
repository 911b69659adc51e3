import random
from collections import Counter

import pytest

from support.fuzzing.mutations import near_miss
from support.fuzzing.targets import TARGETS


@pytest.mark.parametrize(("name", "count"), [("json", 8000), ("msgpack", 8000), ("record", 1000)])
def test_only_documented_errors_come_out(name, count):
    target, rng = TARGETS[name], random.Random(0)
    examples = target.examples()

    accepted = Counter(target.read(near_miss(target, examples, rng)) for _ in range(count))

    assert min(accepted[True], accepted[False]) > count / 10
