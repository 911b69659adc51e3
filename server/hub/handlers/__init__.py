"""One function for each request. It returns its reply (None for a bare `ok`) or refuses."""
