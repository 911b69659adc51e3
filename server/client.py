"""A second name for `belote_hub.client`, which released programs import."""

from belote_hub.client import Client, Disconnected, HubError, Table, Verification

__all__ = ["Client", "Disconnected", "HubError", "Table", "Verification"]
