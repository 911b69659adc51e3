"""How the engine is compiled and cached."""

import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_dir

F = TypeVar("F", bound=Callable[..., Any])


def _cache_folder() -> str | None:
    """A folder for this exact source and install, or None if there is nowhere to write.

    Numba checks a cached function against its own file only, and would go on running old code
    that it had inlined from another. It compiles again in another place or version, which
    `is_cached` must foresee.
    """
    here = Path(__file__).parent
    sources = [*sorted(here.glob("*.py")), here.parent / "convention.py"]
    install = os.fsencode(f"{here} {sys.version} {numba.__version__}")
    digest = sha256(install + b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("belote-hub", appauthor=False)
    folder = Path(base, f"engine-{digest}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


_CACHE = _cache_folder()
_numba: Any = numba
# Nothing compiled allocates, and counting references to arrays would double a search's cost.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def is_cached(module: str) -> bool:
    """Whether a module of the engine has been compiled, from this source."""
    return _CACHE is not None and any(Path(_CACHE).glob(f"*/{module}.*.nbc"))


int64: Callable[[int], int] = _numba.int64
"""Wrap a literal argument in this, or Numba compiles the callee again for that one value."""


def compiled(signature: str) -> Callable[[F], F]:
    """For what Python calls, or what calls itself. It is compiled, or loaded, at import.

    A cached recursive function without a signature crashes the second process that loads it.
    """

    def decorate(function: F) -> F:
        before, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, _CACHE or ""
        try:
            return cast(F, _numba.njit(signature, cache=_CACHE is not None, **_OPTIONS)(function))
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):
            # A full disk, a part of the folder that is read-only, or a damaged file.
            return cast(F, _numba.njit(signature, **_OPTIONS)(function))
        finally:
            _numba.config.CACHE_DIR = before

    return decorate


def inlined(function: F) -> F:
    """For what only compiled code calls. It becomes part of its callers, and of their cache."""
    return cast(F, _numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def called(function: F) -> F:
    """As `inlined`, for a function that is too long to copy into each place that calls it."""
    return cast(F, _numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))
