"""The tokens that this user holds, so that a seat can be taken back: a private file for each."""

import hashlib
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import platformdirs

_FORMAT = 1


def _path(site: str, name: str | None) -> Path:
    # One file each: two terminals can then start at once without losing each other's token.
    key = hashlib.sha256(repr((site, name and name.strip().casefold())).encode()).hexdigest()[:24]
    return platformdirs.user_data_path("belote-hub", appauthor=False) / "tokens" / f"{key}.json"


def recall(site: str, name: str | None) -> list[str]:
    """The tokens for that name on that hub, oldest first; without a name, the last player's.

    There are several if the hub once did not know one, as when it was started on the wrong store.
    """
    try:
        kept = json.loads(_path(site, name).read_bytes())
        tokens = kept.get("tokens", [kept["token"]]) if kept["format"] == _FORMAT else []
        return [token for token in tokens if isinstance(token, str)]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return []


def remember(site: str, name: str, tokens: Sequence[str], ended: Sequence[str], used: str) -> None:
    """Save a player's tokens under that name, and as the last player's. Raises `OSError`.

    Only those that have `ended` for good are dropped from the name's file.
    """
    named = [token for token in recall(site, name) if token not in ended]
    # A profile that was renamed elsewhere must not take the file of somebody else of that name.
    files = [name, None] if set(named) <= set(tokens) else [None]
    for path in (_path(site, each) for each in files):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Made readable by its owner alone, and put in place whole.
        handle, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            # The first release reads only `token`.
            kept = {"hub": site, "name": name, "token": used, "tokens": list(tokens)}
            json.dump({"format": _FORMAT, **kept}, file)
        os.replace(draft, path)
