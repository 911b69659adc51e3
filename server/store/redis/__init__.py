"""The store in Redis: one server, a primary found through Sentinel, or a cluster."""
