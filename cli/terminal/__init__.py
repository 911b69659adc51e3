"""The table that `belote play` shows, on top of the client library."""
