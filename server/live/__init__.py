"""A hub's copy of a log that several hubs share. It knows nothing of tables."""
