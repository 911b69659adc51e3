"""The tokens that this user holds, so that a seat can be taken back: a private file for each."""

import hashlib
import json
import os
import tempfile
from pathlib import Path

import platformdirs

_FORMAT = 1


def _path(site: str, name: str | None) -> Path:
    # One file each: two terminals can then start at once without losing each other's token.
    key = hashlib.sha256(repr((site, name and name.strip().casefold())).encode()).hexdigest()[:24]
    return platformdirs.user_data_path("belote-hub", appauthor=False) / "tokens" / f"{key}.json"


def recall(site: str, name: str | None) -> str | None:
    """The token for that name on that hub; without a name, the one last used there."""
    try:
        kept = json.loads(_path(site, name).read_bytes())
        token = kept["token"] if kept["format"] == _FORMAT else None
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return token if isinstance(token, str) else None


def remember(site: str, name: str, token: str) -> None:
    """Save the token for that name, and as the last one used on that hub. Raises `OSError`."""
    for path in _path(site, name), _path(site, None):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Made readable by its owner alone, and put in place whole.
        handle, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            json.dump({"format": _FORMAT, "hub": site, "name": name, "token": token}, file)
        os.replace(draft, path)
