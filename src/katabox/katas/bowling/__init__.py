"""Score a game of ten-pin bowling."""

from .library import running_totals, score

__all__ = ["running_totals", "score"]
