"""Benchmarks. `python -m benchmarks` runs the quick ones."""
