"""Logs, expiring keys and sorted sets, in Redis or SQLite. Nothing here knows Belote."""
