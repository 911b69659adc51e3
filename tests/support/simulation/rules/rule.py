"""The base of the oracle's checks of what players are promised."""


class Rule:
    """It judges by the ledger and the table's past, and never asks the hub's own rules."""

    def __init__(self, oracle):
        self.oracle, self.ledger, self.require = oracle, oracle.ledger, oracle.require

    def stored(self, step):
        """An entry was appended."""

    def shown(self, socket):
        """The socket's state has taken in a frame."""

    def answered(self, socket, request, reply):
        """A reply has reached the socket."""

    def told(self, socket, frame):
        """Any other frame has."""

    def watch(self, table, past):
        """Called every second, for each table in the store."""

    def at_rest(self):
        """The faults have stopped, and every game has ended."""

    def audit(self, profile, tables):
        """One person's replies to `profile` and `tables` at rest, and the tables in the store."""
