"""Simulate the game show: stay or switch."""

from .library import Results, goat_doors, simulate, wins

__all__ = ["Results", "goat_doors", "simulate", "wins"]
