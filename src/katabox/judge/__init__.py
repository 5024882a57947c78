"""Decides and words the verdicts. It has no processes, threads, clocks or pytest."""
