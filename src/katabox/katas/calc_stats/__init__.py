"""Find the minimum, maximum, count and average."""

from .solution import Stats, calc_stats

__all__ = ["Stats", "calc_stats"]
