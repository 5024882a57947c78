"""Simulate the game show: stay or switch."""

from .solution import Results, goat_doors, simulate, wins

__all__ = ["Results", "goat_doors", "simulate", "wins"]
