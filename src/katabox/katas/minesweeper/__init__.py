"""Count the mines around each square."""

from .library import hints

__all__ = ["hints"]
