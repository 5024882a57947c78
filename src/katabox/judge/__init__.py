"""Decides the verdicts, as facts. It has no words, processes, threads, clocks or pytest."""
