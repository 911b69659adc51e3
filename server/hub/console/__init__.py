"""A hub's side of what the operator sees and decides."""
