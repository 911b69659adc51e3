"""What `belote serve` runs: a hub process, its log, and several workers on one port."""
