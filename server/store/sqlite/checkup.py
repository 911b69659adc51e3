"""Whether a SQLite store is whole, private, on a disk that keeps it, and backed up.

Nothing here makes or changes a file.
"""

import os
import shlex
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import psutil

from belote_hub.server.store.findings import Finding, Verdict
from belote_hub.server.store.interface import CannotOpen
from belote_hub.server.store.sqlite import backup_schedule, backups
from belote_hub.server.store.sqlite.file import is_blank
from belote_hub.server.store.sqlite.location import Location

_IN_MEMORY = ("tmpfs", "ramfs")
_OVER_A_NETWORK = ("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "fuse.sshfs", "9p", "ceph")
_MOVE = "Stop the hub, move it with `belote store copy`, and name the new file in --store."


def examine(location: Location) -> list[Finding]:
    try:
        path = Path(location.name).expanduser().resolve()
        if not path.exists():
            return [_yet_to_be_made(path), _persistence(path, location)]
        if path.is_dir():
            raise CannotOpen("that is a folder, not a file")
        with closing(backups.open_to_read(path)) as db:
            is_blank(db)
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return [_damaged(path)]
            return [_access(path), _persistence(path, location), _backups(path, location, db)]
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return [_damaged(path)]
        raise CannotOpen(str(error)) from None
    except OSError as error:
        raise CannotOpen(error.strerror or str(error)) from None
    except (RuntimeError, ValueError) as error:
        raise CannotOpen(str(error)) from None


def _restoring(path: Path, day: date) -> str:
    return f"belote store copy {shlex.join(map(str, (backups.path_for(path, day), path)))}"


def _damaged(path: Path) -> Finding:
    fix = "Correct --store, or put it aside and begin afresh: it has no backup."
    if days := backups.days_kept(path):
        fix = f"Stop the hub, move the file away, and run: {_restoring(path, days[-1])}"
    return Finding("store", Verdict.CHANGE, f"{path} is damaged, or is not a SQLite file.", fix)


def _yet_to_be_made(path: Path) -> Finding:
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        found = f"{path} does not exist, and this user cannot make it in {folder}."
        return Finding("store", Verdict.CHANGE, found, "Name another file in --store.")
    found = f"{path} does not exist, so a hub would begin with no players."
    if days := backups.days_kept(path):
        fix = f"To restore it, run: {_restoring(path, days[-1])}"
        return Finding("store", Verdict.CHANGE, found, fix)
    return Finding("store", Verdict.ADVICE, found, "If it should have some, correct --store.")


def _access(path: Path) -> Finding:
    if closed := [str(each) for each in (path, path.parent) if not os.access(each, os.W_OK)]:
        found = f"This user cannot write to {' or '.join(closed)}."
        return Finding("store", Verdict.CHANGE, found, "Give the hub's user that right.")
    free = psutil.disk_usage(str(path.parent)).free
    if free < backups.SPARE_ROOM:
        found = f"The disk under {path} has only {free / 2**20:,.0f} MB free."
        return Finding("store", Verdict.CHANGE, found, "Free some: a full disk stops every game.")
    if sys.platform != "win32" and path.stat().st_mode & 0o007:
        found = f"{path} holds hidden cards, and is open to every user."
        return Finding("store", Verdict.CHANGE, found, f"Run: chmod o= {shlex.quote(str(path))}*")
    size = path.stat().st_size / 2**20
    return Finding("store", Verdict.OK, f"{path} is whole ({size:,.1f} MB).")


def _file_system(path: Path) -> str:
    mounts = [m for m in psutil.disk_partitions(all=True) if path.is_relative_to(m.mountpoint)]
    # Of two mounts at one place, the later hides the earlier.
    return max(reversed(mounts), key=lambda mount: len(mount.mountpoint)).fstype if mounts else ""


def _persistence(path: Path, location: Location) -> Finding:
    kind = _file_system(path)
    if kind in _IN_MEMORY:
        found = f"The file is in memory ({kind}): a reboot loses every player and game."
        return Finding("persistence", Verdict.CHANGE, found, _MOVE)
    if kind in _OVER_A_NETWORK:
        found = f"The file is on a network disk ({kind}), where SQLite's locks are not safe."
        return Finding("persistence", Verdict.CHANGE, found, _MOVE)
    if path.is_relative_to(Path(tempfile.gettempdir()).resolve()):
        found = "The file is in the temporary folder, which the system may empty."
        return Finding("persistence", Verdict.ADVICE, found, _MOVE)
    if kind == "overlay":
        found = "The file is inside a container, and is lost when that is replaced."
        return Finding("persistence", Verdict.ADVICE, found, f"Mount a volume at {path.parent}.")
    if location.synchronous == "normal":
        found = "A power cut may lose the latest moves."
        return Finding(
            "persistence", Verdict.ADVICE, found, "Remove synchronous=normal from --store."
        )
    return Finding("persistence", Verdict.OK, "Each move is on the disk before it is acknowledged.")


def _backups(path: Path, location: Location, db: sqlite3.Connection) -> Finding:
    if not location.backups:
        found = "Daily backups are off."
        return Finding("backups", Verdict.ADVICE, found, "Remove backups=off from --store.")
    folder, days = backups.folder_of(path), backups.days_kept(path)
    if folder.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        found = f"{folder} is not a folder that this user can write to."
        return Finding("backups", Verdict.CHANGE, found, "Make it one, or move it away.")
    if missing := backups.missing_room(path, db):
        fix = f"Free {missing // 2**20 + 1:,} MB more."
        return Finding("backups", Verdict.CHANGE, "The disk has no room for the next backup.", fix)
    if earlier := backups.days_of_another_store(path):
        copy, restore = backups.path_for(path, earlier[-1]), _restoring(path, earlier[-1])
        found = f"{copy} is of an earlier store, and is never deleted."
        fix = f"Delete it; or stop the hub, move the file away, and run: {restore}"
        return Finding("backups", Verdict.ADVICE, found, fix)
    latest = f"The latest is {backups.path_for(path, days[-1])}." if days else "There is none yet."
    if backup_schedule.is_due(path, time.time()) and not (
        days and (date.today() - days[-1]).days == 1
    ):
        fix = "A hub makes one when it starts. If one is running, its log says why it could not."
        return Finding("backups", Verdict.ADVICE, latest, fix)
    return Finding("backups", Verdict.OK, latest if days else f"They will be kept in {folder}.")
