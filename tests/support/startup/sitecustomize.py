"""Python runs this first in every process that a test starts, as its folder is on PYTHONPATH."""

import importlib.util
import os
import random
import sys


def _load(name):
    # By path, so that the tests' folders do not become importable for the program under test.
    path = os.path.join(os.path.dirname(os.path.dirname(__file__)), f"{name}.py")
    spec = importlib.util.spec_from_file_location(f"_test_{name}", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


class _AfterImport:
    """Changes a module when the program imports it, and imports nothing that it would not."""

    def __init__(self, changes):
        self._changes = dict(changes)

    def find_spec(self, name, path, target=None):
        if not (change := self._changes.pop(name, None)):
            return None
        if spec := importlib.util.find_spec(name):
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), change(module))
        return spec


_seeds = _load("seeds")
if _seeds.SEED in os.environ:
    _seeds.take_over_random()
    random.seed(os.environ[_seeds.SEED])
    _changes = _load("patience").AFTER_IMPORT | {"secrets": _seeds.take_over_secrets}
    sys.meta_path.insert(0, _AfterImport(_changes))
