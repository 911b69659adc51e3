"""A typed asyncio client for a Belote hub. It needs only the protocol and the rules."""

from belote_hub.client.client import Client
from belote_hub.client.errors import Disconnected, HubError
from belote_hub.client.fair_deals import Verification
from belote_hub.client.table import Table

__all__ = ["Client", "Disconnected", "HubError", "Table", "Verification"]
