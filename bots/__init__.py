"""Bots: each is given a seat's view and a seeded random source, and nothing else."""
