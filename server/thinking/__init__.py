"""Runs the bots' searches away from the event loop."""
