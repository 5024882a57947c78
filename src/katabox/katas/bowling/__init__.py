"""Score a game of ten-pin bowling."""

from .solution import running_totals, score

__all__ = ["running_totals", "score"]
