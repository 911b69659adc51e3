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


def test_the_examples_have_contests_coinche_and_chat_and_are_accepted():
    frames, records = TARGETS["json"], TARGETS["record"]
    wanted = ("contest_create", "contest_enter", "say", "create", "move")
    requests = [request for request in frames.examples() if request["type"] in wanted]

    assert {request["type"] for request in requests} == set(wanted)
    for target, examples in ((frames, requests), (records, records.examples()[:2])):
        assert all(target.read(target.encode(example)) for example in examples)
        assert any(each.get("options", {}).get("variant") == "coinche" for each in examples)
