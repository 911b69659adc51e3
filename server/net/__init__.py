"""Sockets and HTTP: the thin shell around the hub."""
