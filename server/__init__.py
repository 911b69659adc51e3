"""The hub, its stores, its clients and the command line."""
