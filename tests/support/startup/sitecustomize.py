"""Python runs this first in every process that a test starts, as its folder is on PYTHONPATH."""

import importlib.util
import os
import random


def _load(name):
    # By path, so that the tests' folders do not become importable for the program under test.
    path = os.path.join(os.path.dirname(os.path.dirname(__file__)), f"{name}.py")
    spec = importlib.util.spec_from_file_location(f"_test_{name}", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


_seeds = _load("seeds")
if _seeds.SEED in os.environ:
    _seeds.install()
    random.seed(os.environ[_seeds.SEED])
