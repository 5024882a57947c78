"""Find the minimum, maximum, count and average."""

from .library import Stats, calc_stats

__all__ = ["Stats", "calc_stats"]
