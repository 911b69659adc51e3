"""The two reasons why stored data cannot be read."""


class NewerFormat(Exception):
    """A later release wrote this. It must be left untouched, for a newer hub to serve."""


class Unreadable(Exception):
    """The data is damaged. The message names a kind of fault, never the cards."""
