"""The hub's log: one line for each record, as JSON or as `key=value` pairs."""

import atexit
import json
import logging
import re
import traceback
from datetime import UTC, datetime
from enum import StrEnum
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

MAX_UNWRITTEN = 10_000
"""Lines that may wait for a log that takes none. Later ones are dropped."""


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


class _Formatter(logging.Formatter):
    def __init__(self, log_format: LogFormat, worker: int | None) -> None:
        super().__init__()
        self._format, self._worker = log_format, worker

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name == "asyncio":
            # The rest quotes a callback's arguments or a task, which could name hidden cards.
            message = re.split(r"[(<\n]", message, maxsplit=1)[0].strip()
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "worker": getattr(record, "worker", self._worker),
            "room": getattr(record, "room", None),
            "message": message,
        }
        if record.exc_info and (error := record.exc_info[1]):
            # Where it happened and of what kind, but not its text, which could name hidden cards.
            frames = traceback.extract_tb(error.__traceback__)
            fields["error"] = type(error).__name__
            fields["at"] = " < ".join(f"{f.filename}:{f.lineno}" for f in reversed(frames))
        present = {name: value for name, value in fields.items() if value is not None}
        if self._format is LogFormat.JSON:
            return json.dumps(present)
        return " ".join(
            f"{name}={value if name in ('time', 'level') else json.dumps(value)}"
            for name, value in present.items()
        )


class _Handler(QueueHandler):
    """Leaves the writing to a thread, so that a full pipe or a slow disk holds up no table."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[logging.LogRecord] = SimpleQueue()
        super().__init__(self._lines)
        writer = QueueListener(self._lines, logging.StreamHandler())
        writer.start()
        atexit.register(writer.stop)

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() < MAX_UNWRITTEN:
            self._lines.put(record)


def configure_logging(log_format: LogFormat, worker: int | None = None) -> None:
    handler = _Handler()
    handler.setFormatter(_Formatter(log_format, worker))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("belote_hub").setLevel(logging.INFO)
