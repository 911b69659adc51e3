"""Opens the database file: whose it is, its format, its tables and the one-hub lock."""

import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from belote_hub.server.store.interface import CannotOpen

APPLICATION_ID = int.from_bytes(b"Belo")
FORMAT = 1

# `expires` is Unix time, and infinite for what is kept for ever.
_TABLES = """
CREATE TABLE logs (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, head BLOB NOT NULL,
    note BLOB NOT NULL, expires REAL NOT NULL);
CREATE INDEX logs_by_expiry ON logs (expires);
CREATE TABLE entries (log INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    seq INTEGER NOT NULL, id BLOB NOT NULL, after BLOB NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (log, seq)) WITHOUT ROWID;
CREATE TABLE keys (name TEXT PRIMARY KEY, value BLOB NOT NULL, expires REAL NOT NULL);
CREATE INDEX keys_by_expiry ON keys (expires);
CREATE TABLE sets (id INTEGER PRIMARY KEY, name TEXT UNIQUE, size INTEGER NOT NULL,
    expires REAL NOT NULL);
CREATE INDEX sets_by_expiry ON sets (expires);
CREATE TABLE members (owner INTEGER NOT NULL, member TEXT NOT NULL, score REAL NOT NULL,
    PRIMARY KEY (owner, member)) WITHOUT ROWID;
CREATE INDEX members_in_order ON members (owner, score, member);
CREATE TABLE spans (owner INTEGER NOT NULL, level INTEGER NOT NULL, score REAL NOT NULL,
    member TEXT NOT NULL, size INTEGER NOT NULL,
    PRIMARY KEY (owner, level, score, member)) WITHOUT ROWID;
CREATE TABLE marks (name TEXT NOT NULL, once TEXT NOT NULL, expires REAL NOT NULL,
    PRIMARY KEY (name, once));
CREATE INDEX marks_by_expiry ON marks (expires)
"""


def open_file(
    name: str, *, synchronous: str, create: bool, wait: float
) -> tuple[Path, sqlite3.Connection]:
    """`wait` is the seconds for which somebody else may keep the file locked meanwhile."""
    try:
        with ExitStack() as on_error:
            path = Path(name).expanduser().resolve()
            _find(path, create)
            db = on_error.enter_context(closing(connect(path, wait)))
            if is_blank(db) and not create:
                raise CannotOpen("the file holds no Belote data")
            _prepare(db, synchronous or "full")
            if create:  # The mode is kept in the file, and reading a backup must not change that.
                db.execute("PRAGMA journal_mode = WAL")
            on_error.pop_all()
            return path, db
    except OSError as error:
        raise CannotOpen(error.strerror or str(error)) from None
    except (sqlite3.Error, RuntimeError, ValueError) as error:
        raise CannotOpen(str(error)) from None


def connect(path: Path | str, wait: float) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)


def _find(path: Path, create: bool) -> None:
    if path.is_dir():
        raise CannotOpen("that is a folder, not a file")
    if path.exists():
        return
    if not create:
        raise CannotOpen("there is no such file")
    # It will hold hidden cards. SQLite gives its side files the same permissions.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))


def is_blank(db: sqlite3.Connection) -> bool:
    """Whether the file is empty. One that is not ours to read is refused, and left unchanged."""
    owner, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (owner, version, tables) == (0, 0, 0):
        return True
    if owner != APPLICATION_ID:
        raise CannotOpen("the file is another program's database")
    if version > FORMAT:
        raise CannotOpen(
            f"its data is in format {version} and this version reads {FORMAT}; upgrade belote-hub"
        )
    return False


def keep_other_hubs_out(path: str) -> sqlite3.Connection:
    """Take the one-hub lock, which lasts until the connection returned is closed."""
    # SQLite's own lock, on an empty file: it works on every system and dies with the process.
    try:
        with ExitStack() as on_error:
            lock = on_error.enter_context(closing(connect(f"{path}-hub", 0)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            on_error.pop_all()
            return lock
    except sqlite3.Error as error:
        taken = "another hub is using this file; stop it, name another file, or share a Redis"
        raise CannotOpen(taken if error.sqlite_errorname == "SQLITE_BUSY" else str(error)) from None


def _prepare(db: sqlite3.Connection, synchronous: str) -> None:
    # On macOS a plain fsync stops at the drive's cache. Other systems ignore this.
    db.execute("PRAGMA fullfsync = ON")
    if is_blank(db):
        db.execute("BEGIN IMMEDIATE")
        if is_blank(db):  # Another process may have been quicker.
            for statement in _TABLES.split(";"):
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT}")
        db.execute("COMMIT")
    db.execute(f"PRAGMA synchronous = {synchronous}")
    db.execute("PRAGMA foreign_keys = ON")
    db.execute(f"PRAGMA journal_size_limit = {16 << 20}")
