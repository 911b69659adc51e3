"""A contest: who has entered, the draws, the results and the standings. It does no I/O."""
