"""One hub: its connections, the handlers of their requests, its rooms and its limits."""
