"""One function for each request. It returns the fields of the `ok`, or raises a `Refusal`."""
