"""What the benchmarks share: servers on their own cores, loads, and how figures are kept."""
