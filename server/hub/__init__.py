"""Live rooms and sessions: joins the table and the store to clients and to time."""
