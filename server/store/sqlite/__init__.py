"""The store in one SQLite file, for one hub process."""
