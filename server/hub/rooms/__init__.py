"""Rooms: a table on a replicated log, with the people who are connected to it."""
