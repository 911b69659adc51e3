"""The pytest plugin behind `--quick`: a cross-section of every layer, which needs no marks.

Of the files that start other programs or a browser, each folder gives its first test. Every other
file gives all its plain tests, and one case of each of its first three `async` tests, which are the
ones with a hub or a store. So put a file's broadest tests at its top.
"""

import functools
import inspect
import re
from collections import defaultdict

_ASYNC_TESTS = 3
_STARTS_PROGRAMS = re.compile(
    r"\bsubprocess\b|\bsupport\.(browser|caddy|chaos|hub_process|redis_cluster|redis_sentinel)"
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run a cross-section of the tests")


def pytest_collection_modifyitems(config, items):
    if not config.option.quick:
        return
    starts_programs = functools.cache(lambda path: _STARTS_PROGRAMS.search(path.read_text()))
    taken = defaultdict(set)

    def is_among_first(count, group, item):
        names, name = taken[group], (item.path, item.originalname)
        if name in names or len(names) == count:
            return False
        names.add(name)
        return True

    def is_quick(item):
        if "browser" in item.fixturenames or starts_programs(item.path):
            return is_among_first(1, item.path.parent, item)
        if inspect.iscoroutinefunction(item.function):
            return is_among_first(_ASYNC_TESTS, item.path, item)
        return True

    verdicts = [(item, is_quick(item)) for item in items]
    config.hook.pytest_deselected(items=[item for item, quick in verdicts if not quick])
    items[:] = [item for item, quick in verdicts if quick]
