"""The parts in which Coinche and Contrée differ from the classic game."""
