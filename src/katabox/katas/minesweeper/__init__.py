"""Count the mines around each square."""

from .solution import hints

__all__ = ["hints"]
