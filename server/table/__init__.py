"""A room without I/O: state and a command give a change, and a change gives events."""
